import { createScanner, type Node } from "jsonc-parser";

/*
 * jsonc-parser's own `modify` reformats the lines around a change and drops comments beside what it removes.
 * These edits touch nothing but the entry and its comma, so that removing an entry undoes adding it.
 */

const endOf = (node: Node): number => node.offset + node.length;

/** The last of several equal keys, as in JSON.parse. */
export function valueAt(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function lineStartAt(text: string, offset: number): string {
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0];
  return `${text.includes("\r\n") ? "\r\n" : "\n"}${indent}`;
}

const indentStepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

function written(text: string, value: unknown, lineStart: string): string {
  return JSON.stringify(value, null, indentStepOf(text)).replaceAll("\n", lineStart);
}

/** Adds to the end of a list, or of an object if there is a `key`. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const outer = lineStartAt(text, container.offset);
  const inner = outer + indentStepOf(text);
  const entry = `${inner}${key === undefined ? "" : `${JSON.stringify(key)}: `}${written(text, value, inner)}`;
  const at = text.slice(0, endOf(container) - 1).trimEnd().length;
  const last = container.children?.at(-1);
  const rest = (last || at < endOf(container) - 1 ? "" : outer) + text.slice(at);
  if (!last) return text.slice(0, at) + entry + rest;
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${entry},${rest}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${entry}${rest}`;
}

export function replace(text: string, node: Node, value: unknown): string {
  return text.slice(0, node.offset) + written(text, value, lineStartAt(text, node.offset)) + text.slice(endOf(node));
}

/** Removes an item of a list, or a value with its key. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const comma = commaAfter(text, node) ?? commaAfter(text, siblings[siblings.indexOf(node) - 1]);
  const before = text.slice(0, node.offset).trimEnd();
  // The line break before the entry must stay if it ends a comment and the entry's own line goes on.
  const keepsBreak = /\/\/[^\n"]*$/.test(before) && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(node)));
  const start = keepsBreak ? node.offset : before.length;
  if (comma === undefined) return text.slice(0, start) + text.slice(endOf(node));
  if (comma < start) return text.slice(0, comma) + text.slice(comma + 1, start) + text.slice(endOf(node));
  return text.slice(0, start) + text.slice(endOf(node), comma) + text.slice(comma + 1);
}
