import type { GateRequest } from "../../contract/request.ts";
import { access, type Call, inFolder, pathsOf, type Tool } from "./actions.ts";
import { text, unreadable } from "./payload.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s;

/** Codex trims a line before it looks for a header, and Rust counts U+0085 as white space. */
function trim(line: string): string {
  const spaced = line.replaceAll("\u0085", " ");
  return line.slice(spaced.length - spaced.trimStart().length, spaced.trimEnd().length);
}

function patchRequests(call: Call, patch: string): GateRequest[] {
  const written: string[] = [];
  const deleted: string[] = [];
  let updated: string | undefined;
  for (const line of patch.split("\n")) {
    const [, verb, rest] = HEADER.exec(trim(line)) ?? [];
    if (rest === undefined) continue;
    const path = trim(rest);
    if (verb === "Move to" && updated !== undefined) deleted.push(...written.splice(-1));
    (verb === "Delete File" ? deleted : written).push(path);
    updated = verb === "Update File" ? path : undefined;
  }
  if (written.length + deleted.length === 0) throw unreadable("the patch names no file");
  if (written.length === 0) return access(call, "delete", deleted);
  const deletes = deleted.length > 0 ? pathsOf(call, deleted) : undefined;
  return [{ ...call.context, kind: "write", paths: pathsOf(call, written), deletes, content: patch }];
}

/** The patch format that Codex, OpenCode and Copilot share. One patch is one request. */
export const applyPatch: Tool = (call) =>
  patchRequests(call, text(call.input, "patchText", "input", "patch", "command"));

const SHELL_PATCH = /^(?:cd +(?<folder>[\w./][\w./-]*) *&& *)?apply_?patch +(?<rest>.*)$/s;
const HEREDOC_START = /^<< *(['"]?)(\w+)\1 *$/;

function literalArgument(rest: string): string | undefined {
  if (/^'[^']*'$/.test(rest)) return rest.slice(1, -1);
  const [first = "", ...lines] = rest.split("\n");
  const [, quote, delimiter] = HEREDOC_START.exec(first) ?? [];
  if (delimiter === undefined || lines.length === 0 || lines.indexOf(delimiter) !== lines.length - 1) return undefined;
  const body = lines.slice(0, -1).join("\n");
  return quote || !/[$`\\]/.test(body) ? body : undefined;
}

/** A command that is `apply_patch` with a literal patch and nothing else. Anything more is judged as a command. */
export function patchThroughShell(call: Call, command: string): GateRequest[] | undefined {
  const { folder, rest } = SHELL_PATCH.exec(command.trim())?.groups ?? {};
  const patch = rest === undefined ? undefined : literalArgument(rest);
  return patch === undefined ? undefined : patchRequests(inFolder(call, folder), patch);
}
