import { lstatSync } from "node:fs";
import type { Machine } from "../contract/machine.ts";
import { GateError } from "../contract/result.ts";
import type { Rule } from "../contract/rule.ts";
import type { DeleteEffect } from "../effects/effect.ts";
import { isOutputName } from "../policy/build-output.ts";
import { deletesFile, isKeptMove } from "../policy/path-changes.ts";
import { GUARD_RULES } from "../policy/rules/guard-rules.ts";
import type { Scene } from "../policy/scene.ts";
import { hitOf, isOfFamily, type PartVerdict } from "../policy/verdict.ts";
import { workspaceOf } from "../policy/zones.ts";
import type { GuardBlock } from "./block.ts";
import { isOutsideRepository, readGit } from "./read-git.ts";

const FORCED_PUSH = "D4.git-push-force";
const GIT_MILLISECONDS = 10_000;

/** Outside a repository nothing is ignored but build output. */
function* filesBelow(folder: string, machine: Machine, prefix = ""): Generator<string> {
  for (const { name, kind } of machine.files.list(`${folder}/${prefix}`)) {
    if (isOutputName(name)) continue;
    if (kind === "folder") yield* filesBelow(folder, machine, `${prefix}${name}/`);
    else yield prefix + name;
  }
}

/** Relative to the folder. Undefined outside a repository. */
async function gitFiles(folder: string, ...which: string[]): Promise<string[] | undefined> {
  const run = await readGit(folder, ["ls-files", "-z", ...which], GIT_MILLISECONDS);
  if (isOutsideRepository(run)) return undefined;
  if (run.ended === "exit" && run.exitCode === 0) return run.stdout.split("\0").filter(Boolean);
  const cause = run.ended === "exit" ? run.stderr.split("\n", 1)[0] : run.ended;
  throw new GateError(
    "guard_error",
    `The guard could not list the files that git tracks (${cause}), so nothing ran. Try again.`,
  );
}

function predates(path: string, time: number): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  // A file that the agent has just edited is still the user's, so its birth counts where the disk records one.
  return stats !== undefined && Math.min(stats.birthtimeMs || Infinity, stats.mtimeMs) < time;
}

async function ruleForFolder(
  folder: string,
  effect: DeleteEffect,
  scene: Scene,
  sessionStartedAt?: number,
): Promise<Rule | undefined> {
  const wouldGo = deletesFile(effect);
  const tracked = await gitFiles(folder, "--cached");
  if (tracked?.some(wouldGo)) return GUARD_RULES.trackedFolder;
  if (sessionStartedAt === undefined) return undefined;
  const isOutput = isOutputName(folder.slice(folder.lastIndexOf("/") + 1));
  const unignored = tracked
    ? await gitFiles(folder, "--others", "--exclude-standard")
    : isOutput
      ? []
      : filesBelow(folder, scene.context.machine);
  for (const file of unignored ?? []) {
    if (wouldGo(file) && predates(`${folder}/${file}`, sessionStartedAt)) return GUARD_RULES.olderFiles;
  }
  return undefined;
}

async function blockOf(part: PartVerdict, scene: Scene, sessionStartedAt?: number): Promise<GuardBlock | undefined> {
  // Cleared findings count too: a block is final for lists and grants.
  const finding = part.concerns.find((concern) => isOfFamily(concern, "D1") || concern.hit.id === FORCED_PUSH);
  if (finding) return { hit: finding.hit, part };
  for (const { effect, target } of part.touches) {
    if (effect.kind !== "delete" || !effect.recursive || target === undefined || isKeptMove(effect, scene)) continue;
    if (workspaceOf(target, scene) === undefined || scene.context.machine.files.kindOf(target) !== "folder") continue;
    const rule = await ruleForFolder(target, effect, scene, sessionStartedAt);
    if (rule) return { hit: hitOf(rule), part };
  }
  return undefined;
}

/** Blocks D1, forced pushes, and deleting folders that hold tracked files or files older than the session. */
export async function builtinBlocks(
  parts: readonly PartVerdict[],
  scene: Scene,
  sessionStartedAt?: number,
): Promise<GuardBlock[]> {
  const blocks: GuardBlock[] = [];
  for (const part of parts) {
    const block = await blockOf(part, scene, sessionStartedAt);
    if (block) blocks.push(block);
  }
  return blocks;
}
