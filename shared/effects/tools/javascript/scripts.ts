import type { Call } from "../../call.ts";
import type { AnalysedPart } from "../../effect.ts";
import { OPAQUE } from "../../opaque.ts";
import type { Names } from "../../row.ts";
import { splitNames } from "../../table.ts";
import { type Argument, literal } from "../../words.ts";
import { continueWith } from "../rows.ts";
import { judgeTask } from "../tasks.ts";
import { type Manifest, memberPackages, nearestPackage, rootPackage } from "./manifests.ts";

/** A `prepare` script that only sets up the project's own tracked hooks must not stop every install. */
const SETS_UP_HOOKS =
  /^(?:is-ci \|\| )?(?:npx )?(?:husky(?: install)?|simple-git-hooks|lefthook install)(?: \|\| true)?$/;

/** The packages that a package manager's options select. */
export function selectedPackages(call: Call): Manifest[] {
  const filters = call.values("--workspace -w --filter -F --scope").map(({ text }) => text);
  const isMany = filters.length > 0 || call.has("--workspaces -ws --ws -r --recursive");
  const toRoot = call.has("--workspace-root --include-workspace-root") || (call.has("-w") && !call.value("-w"));
  const members = isMany ? memberPackages(call, filters) : [];
  const own = toRoot ? (rootPackage(call) ?? nearestPackage(call)) : members.length === 0 && nearestPackage(call);
  return own ? [own, ...members] : members;
}

function runScript(call: Call, manifest: Manifest, name: string, words: readonly Argument[] = []): AnalysedPart[] {
  const script = manifest.scripts.get(name);
  if (script === undefined || (name === "prepare" && SETS_UP_HOOKS.test(script))) return [];
  const parts = call.runShell(literal(words.length > 0 ? `${script} "$@"` : script), {
    source: `the "${name}" script of ${manifest.name ?? "package.json"}`,
    origin: "script",
    cwd: manifest.folder,
    positional: [literal("sh"), ...words],
  });
  return [...parts];
}

/** Searches the scripts that a package manager runs of its own accord. */
export function runLifecycle(names: Names): (call: Call) => void {
  return (call) => {
    const option = call.option("--ignore-scripts");
    if (option && option.value?.text !== "false") return;
    for (const manifest of selectedPackages(call)) {
      for (const name of splitNames(names)) runScript(call, manifest, name);
    }
  };
}

/** Runs a script, with its pre and post scripts, in each package that has it. */
export function runTask(
  call: Call,
  packages: readonly Manifest[],
  task: Argument,
  words: readonly Argument[] = [],
): void {
  if (task.unknown) return call.danger(OPAQUE["computed-program"], task);
  const parts = packages.flatMap((manifest) => [
    ...runScript(call, manifest, `pre${task.text}`),
    ...runScript(call, manifest, task.text, words),
    ...runScript(call, manifest, `post${task.text}`),
  ]);
  judgeTask(call, task, parts);
}

/** `npm-run-all 'lint:*'` and `pnpm run '/^lint/'` name scripts by a pattern, whose fixed start is what counts here. */
export function runMatchingTasks(
  call: Call,
  packages: readonly Manifest[],
  pattern: Argument,
  words: readonly Argument[] = [],
): void {
  const start = /^\/(?:\^([\w:-]*)(?![^/]*\|))?.*\/$|^([^*]*)\*/.exec(pattern.text);
  if (!start || pattern.unknown) return runTask(call, packages, pattern, words);
  const names = new Set(packages.flatMap(({ scripts }) => [...scripts.keys()]));
  for (const name of names) {
    if (name.startsWith(start[1] ?? start[2] ?? "")) runTask(call, packages, literal(name, pattern), words);
  }
}

/** `npm run NAME ARGUMENTS` */
export function runNamedScript(call: Call): void {
  const [task, ...words] = call.operands;
  if (!task) return;
  call.workInFolder();
  call.stand("undecided");
  runMatchingTasks(call, selectedPackages(call), task, words[0]?.text === "--" ? words.slice(1) : words);
  if (call.has("--script-shell --node-options")) call.doubted = true;
}

/** yarn, pnpm and bun take a name for a script if there is one, and else for a program. */
export function runScriptOrProgram(call: Call): void {
  const [task] = call.operands;
  if (!task) return;
  const isScript = selectedPackages(call).some(({ scripts }) => scripts.has(task.text));
  const isProgram = !isScript && !task.unknown && !/[:*/]|^(?:test|build|lint|format|typecheck|check)$/.test(task.text);
  if (isProgram) continueWith(call, call.operands);
  else runNamedScript(call);
}
