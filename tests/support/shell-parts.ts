import { findParts } from "../../shared/shell/find-parts.ts";
import type { Invocation, Part, ShellContext, Word } from "../../shared/shell/part.ts";
import { memoryMachine, PROJECT } from "./memory-machine.ts";

const machine = memoryMachine({
  ".git/": "",
  ".env": "",
  "README.md": "",
  "src/a.ts": "",
  "src/b.ts": "",
  "src/deep/c.ts": "",
  "scripts/vars.sh": "target=/etc\n",
  "scripts/move.sh": "cd ..\n",
  linked: { link: "/home/dev/photos" },
  "/home/dev/photos/cat.jpg": "",
  "/home/ann/": "",
  "/etc/hosts": "",
});

export function partsOf(command: string, context: Partial<ShellContext> = {}): Part[] {
  return findParts(command, { machine, cwd: PROJECT, dialect: "bash", workspaces: [PROJECT], ...context });
}

function showWord({ text, unknown }: Word): string {
  if (unknown) return `${unknown.prefix}…${unknown.suffix}`;
  return /\s|^$/.test(text) ? `'${text}'` : text;
}

function show({ cwd, wrappers, words, redirections }: Invocation): string {
  const operators = { read: "<", write: ">", append: ">>" };
  return [
    ...(cwd === PROJECT ? [] : [`@${cwd?.replace(`${PROJECT}/`, "") ?? "…"}`]),
    ...wrappers.map(({ name }) => `[${name}]`),
    ...words.map(showWord),
    ...redirections.map(({ mode, target }) => operators[mode] + showWord(target)),
  ].join(" ");
}

/** Each invocation as `@folder [wrapper] words >file`, with `…` for what is unknown. */
export function runsOf(command: string, context?: Partial<ShellContext>): string[] {
  return partsOf(command, context).flatMap(({ invocations }) => invocations.map(show));
}

/** The invocations of the program `x`, sorted. */
export function runsOfX(command: string, context?: Partial<ShellContext>): string[] {
  const invocations = partsOf(command, context).flatMap((part) => part.invocations);
  return invocations
    .filter(({ words }) => words[0]?.text === "x")
    .map(show)
    .sort();
}

export function opaqueKindsOf(command: string, context?: Partial<ShellContext>): string[] {
  return partsOf(command, context).flatMap(({ opaque }) => opaque?.kind ?? []);
}
