import { lstatSync, readFileSync, statSync } from "node:fs";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { GateError, messageOf } from "../contract/result.ts";
import type { Payload } from "./hook/payload.ts";

const MAX_BYTES = 8 * 1024 * 1024;

export function cannotRead(file: string, cause: string): GateError {
  return new GateError("config_error", `Cannot read ${file}: ${cause}. Nothing was changed.`);
}

/** Another program's settings, byte order mark and all, so that they can be written back as they were. */
export function readSettingsText(file: string): string | undefined {
  try {
    if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_BYTES) throw new Error("it is larger than 8 MiB");
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    throw cannotRead(file, error instanceof TypeError ? "it is not UTF-8 text, so save it as UTF-8" : messageOf(error));
  }
}

/** The tree of a JSON object that may hold comments. Nothing, for a text with no value in it. */
export function settingsTree(text: string, file: string): Node | undefined {
  const errors: ParseError[] = [];
  // A space for the byte order mark keeps every offset true.
  const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    const problem = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw cannotRead(file, `line ${line} is not valid JSON (${problem.toLowerCase()})`);
  }
  if (tree && tree.type !== "object") throw cannotRead(file, "it does not hold a JSON object");
  return tree;
}

export function readSettings(file: string): Payload | undefined {
  const tree = settingsTree(readSettingsText(file) ?? "", file);
  return tree && getNodeValue(tree);
}
