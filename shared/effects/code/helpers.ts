import type { Language, Token } from "./tokens.ts";
import { HOLE, originsOf, UNKNOWN, type Value } from "./values.ts";

/** Helpers such as `def run(command)` are short. Of a longer function only the start is followed. */
const MAX_TOKENS = 600;

/** A function that the code defines. */
export interface Helper {
  /** `gathers`: `*names` or `...names`. */
  parameters: { name: string; gathers: boolean }[];
  body: readonly Token[];
}

function depthChange({ text }: Token): number {
  if (text === "(" || text === "[" || text === "{") return 1;
  return text === ")" || text === "]" || text === "}" ? -1 : 0;
}

/** The tokens before the first that `ends` outside all brackets, or that closes a bracket opened earlier. */
function upTo(tokens: readonly Token[], ends: (token: Token, next: Token | undefined) => boolean): readonly Token[] {
  let depth = 0;
  const length = tokens.findIndex(
    (token, at) => (depth === 0 && ends(token, tokens[at + 1])) || (depth += depthChange(token)) < 0,
  );
  return length < 0 ? tokens : tokens.slice(0, length);
}

function parametersIn(list: readonly Token[]): Helper["parameters"] {
  const parameters: Helper["parameters"] = [];
  for (let rest = list; rest.length > 0;) {
    const one = upTo(rest, ({ text }) => text === ",");
    const [first] = one.filter(({ text }) => text !== "\n");
    const name = one.find(({ kind }) => kind === "name")?.text;
    if (name && name !== "self" && name !== "cls") parameters.push({ name, gathers: /^[*.]$/.test(first?.text ?? "") });
    rest = rest.slice(one.length + 1);
  }
  return parameters;
}

function indentedHelper(tokens: readonly Token[], indent: number): Helper | undefined {
  if (tokens[0]?.text !== "(") return undefined;
  const list = upTo(tokens.slice(1), () => false);
  const isOutdented = (token: Token, next: Token | undefined): boolean =>
    token.kind === "mark" && token.indent !== undefined && token.indent <= indent && next?.text !== "\n";
  return { parameters: parametersIn(list), body: upTo(tokens.slice(list.length + 2), isOutdented) };
}

/** `(a, b) {...}`, `(a, b) => ...` or `a => ...`, perhaps with a return type. */
function bracedHelper(tokens: readonly Token[]): Helper | undefined {
  const isBracketed = tokens[0]?.text === "(";
  const list = isBracketed ? upTo(tokens.slice(1), () => false) : tokens.slice(0, 1);
  const after = tokens.slice(isBracketed ? list.length + 2 : 1);
  const type = after[0]?.text === ":" ? upTo(after, ({ text }) => text === "{" || text === "=>") : [];
  const opener = after[type.length]?.text;
  if (opener !== "=>" && !(isBracketed && opener === "{")) return undefined;
  const start = after.findIndex(({ text }, at) => at >= type.length && text !== "=>" && text !== "\n");
  const body =
    after[start]?.text === "{"
      ? upTo(after.slice(start + 1), () => false)
      : upTo(after.slice(start), ({ text }) => text === "\n" || text === ";");
  return { parameters: parametersIn(list), body };
}

/** The functions that some code defines, by name. Each is cut out when it is first asked for. */
export function findHelpers(tokens: readonly Token[], language: Language): Map<string, () => Helper | undefined> {
  const helpers = new Map<string, () => Helper | undefined>();
  const add = (name: Token | undefined, start: number, cut: (from: readonly Token[]) => Helper | undefined): void => {
    let found: [Helper | undefined] | undefined;
    if (name?.kind === "name")
      helpers.set(name.text, () => (found ??= [cut(tokens.slice(start, start + MAX_TOKENS))])[0]);
  };
  let indent = 0;
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "mark") indent = token.indent ?? indent;
    if (token.text === "def") {
      const own = indent;
      add(tokens[at + 1], at + 2, (from) => indentedHelper(from, own));
    } else if (token.text === "function" && tokens[at + 1]?.kind === "name") {
      add(tokens[at + 1], at + 2, bracedHelper);
    } else if (language === "javascript" && tokens[at + 2]?.text === "=" && /^(?:const|let|var)$/.test(token.text)) {
      const keywords = tokens.slice(at + 3, at + 5).filter(({ text }) => text === "async" || text === "function");
      add(tokens[at + 1], at + 3 + keywords.length, bracedHelper);
    }
  }
  return helpers;
}

/** What each parameter holds in one call. */
export function bindParameters({ parameters }: Helper, values: readonly Value[]): [string, Value][] {
  const positional = values.filter(({ key }) => key === undefined);
  return parameters.map(({ name, gathers }, at) => {
    const items = positional.slice(at);
    if (gathers) return [name, { text: HOLE, items, from: originsOf(items) }];
    return [name, { ...(values.find(({ key }) => key === name) ?? items[0] ?? UNKNOWN), key: undefined }];
  });
}
