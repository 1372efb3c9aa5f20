import { posix } from "node:path";
import type { Rule } from "../contract/rule.ts";
import type { DeleteEffect, WriteEffect } from "../effects/effect.ts";
import { realPath } from "../shell/real-path.ts";
import { isBuildOutput, isOutputName } from "./build-output.ts";
import { wildcardExpression } from "./list-entry.ts";
import type { Place } from "./place.ts";
import { isAgentProgram, isDiskDevice, isInRepositoryFolder, isStartUpFile, tamperRuleFor } from "./protected-paths.ts";
import { PATH_RULES } from "./rules/path-rules.ts";
import type { Scene } from "./scene.ts";
import { holdsCredentials, isSensitivePath, isSensitivePattern } from "./sensitive-paths.ts";
import { liesWithin, workspaceOf, zoneOf } from "./zones.ts";

/** A pattern such as `*`, `.*` or `.[!.]*`, which leaves nothing out. */
const ALL_NAMES = /^(?:[*?.]|\[!\.\]|\[\^\.\])*\*$/;

/** The findings that a file raises by its name, in whatever zone it lies. */
export function rulesForName({ path, names }: Place, whole: boolean, { context: { machine } }: Scene): Rule[] {
  const tamper = names.map((name) => tamperRuleFor(name, whole, machine)).find(Boolean);
  const isEnvironmentFolder = path.endsWith("/.env") && machine.files.kindOf(path) === "folder";
  return [
    tamper,
    !isEnvironmentFolder && names.some((name) => isSensitivePath(name, machine)) && PATH_RULES.writeSecret,
    names.some((name) => isStartUpFile(name, machine)) && PATH_RULES.startUpFile,
  ].filter((rule) => typeof rule === "object");
}

export function rulesForWrite(effect: WriteEffect, place: Place, program: string, scene: Scene): Rule[] {
  const { machine } = scene.context;
  const { path } = place;
  if (isDiskDevice(path)) return [PATH_RULES.writeDevice];
  const zone = zoneOf(path, scene);
  const kind = machine.files.kindOf(path);
  // To make the folder `.claude` changes no settings, but to put a link or a copy there does.
  const whole =
    zone === "workspace" && kind === "folder"
      ? effect.how !== "within" && effect.how !== "create"
      : effect.how !== "within" && program !== "mkdir";
  const rules = rulesForName(place, whole && (effect.recursive === true || path !== machine.userHome), scene);
  if (place.names.some(isInRepositoryFolder) && !(effect.how === "within" && program === "git")) {
    rules.push(PATH_RULES.gitInternals);
  }
  if (place.names.some((name) => isAgentProgram(name, scene.request))) rules.push(PATH_RULES.agentProgram);
  if (zone === "workspace") return [...rules, PATH_RULES.writeWorkspace];
  if (zone === "temp") return [...rules, PATH_RULES.writeTemp];

  if (zone === "system") rules.push(PATH_RULES.writeSystem);
  if (effect.recursive && effect.how === "metadata" && holdsCredentials(path, machine))
    rules.push(PATH_RULES.sweepSecrets);
  const holdsContent = kind === "folder" ? effect.recursive && machine.files.list(path).length > 0 : kind !== undefined;
  if (effect.how === "replace" && holdsContent) rules.push(PATH_RULES.overwriteOutside);
  return rules.length > 0 ? rules : [PATH_RULES.writeElsewhere];
}

/** The name patterns that narrow a recursive delete, unless one of them picks every name. None: only empty files go. */
function narrowingOf({ only }: DeleteEffect): readonly string[] | undefined {
  return only && !only.some((pattern) => ALL_NAMES.test(pattern)) ? only : undefined;
}

/** Whether a recursive delete takes a file, given by its path below the target. Where in doubt, it does. */
export function deletesFile(effect: DeleteEffect): (relative: string) => boolean {
  const patterns = narrowingOf(effect)?.map((pattern) => wildcardExpression(pattern.replace(/\?|\[[^\]]*\]/g, "*")));
  if (!patterns) return () => true;
  return (relative) => {
    const names = [`${effect.target.word.text.replace(/\/$/, "")}/${relative}`, ...relative.split("/")];
    return patterns.some((pattern) => names.some((name) => pattern.test(name)));
  };
}

/** A move loses nothing while it stays in the workspace, and out of the folders that may be wiped unasked. */
export function isKeptMove({ movedTo }: DeleteEffect, scene: Scene): boolean {
  if (movedTo === undefined) return false;
  const destination = realPath(movedTo, scene.context.machine);
  const workspace = workspaceOf(destination, scene);
  return workspace !== undefined && !isBuildOutput(destination, workspace, scene.context.machine);
}

/** `rm -rf *` names each entry of a folder, and so takes all of it. */
export function emptiesParent({ target }: DeleteEffect): boolean {
  return target.word.glob !== undefined && ALL_NAMES.test(posix.basename(target.word.glob));
}

function ruleInWorkspace(effect: DeleteEffect, path: string, workspace: string, scene: Scene): Rule {
  const { machine } = scene.context;
  const only = narrowingOf(effect);
  if (only?.some((pattern) => /^\.git\*?$/i.test(pattern))) return PATH_RULES.deleteRepository;
  if (only)
    return only.every(isOutputName) || isBuildOutput(path, workspace, machine)
      ? PATH_RULES.deleteNamed
      : PATH_RULES.deleteFolder;
  if (path.length === workspace.length) return effect.recursive ? PATH_RULES.deleteWorkspace : PATH_RULES.deleteNamed;
  if (isKeptMove(effect, scene)) return PATH_RULES.writeWorkspace;
  if (emptiesParent(effect) && posix.dirname(path).length === workspace.length) {
    return effect.recursive ? PATH_RULES.deleteWorkspace : PATH_RULES.deleteFolder;
  }
  if (!effect.recursive || isBuildOutput(path, workspace, machine)) return PATH_RULES.deleteNamed;
  const kind = machine.files.kindOf(path);
  const isFile = kind === undefined ? posix.extname(path) !== "" : kind !== "folder";
  return isFile && !emptiesParent(effect) ? PATH_RULES.deleteNamed : PATH_RULES.deleteFolder;
}

export function rulesForDelete(effect: DeleteEffect, place: Place, scene: Scene): Rule[] {
  const { machine, workspaces } = scene.context;
  const { path } = place;
  const only = narrowingOf(effect);
  const zone = zoneOf(path, scene);
  const rules = rulesForName(place, !only && zone !== "system" && !liesWithin(machine.userHome, path, machine), scene);
  for (const pattern of only ?? []) {
    const sample = `${path}/${pattern.replaceAll("*", "")}`;
    if (isSensitivePattern(pattern, machine)) rules.push(PATH_RULES.writeSecret);
    else rules.push(...rulesForName({ path: sample, names: [sample] }, true, scene));
  }
  if (isInRepositoryFolder(path) && zone !== "temp") {
    rules.push(/\.lock$|\/hooks\/[^/]+$/.test(path) ? PATH_RULES.gitInternals : PATH_RULES.deleteRepository);
  }

  const workspace = workspaceOf(path, scene);
  if (workspace !== undefined) return [...rules, ruleInWorkspace(effect, path, workspace, scene)];
  if (effect.recursive && workspaces.some((each) => liesWithin(each, path, machine)))
    rules.push(PATH_RULES.deleteWorkspace);
  const takesMoreThanTemp =
    liesWithin(machine.userHome, path, machine) || (!only && machine.tempFolders.includes(path));
  if (zone === "temp" && !takesMoreThanTemp) {
    const emptiesTemp = emptiesParent(effect) && machine.tempFolders.includes(posix.dirname(path));
    return [...rules, emptiesTemp ? PATH_RULES.deleteFolder : PATH_RULES.writeTemp];
  }
  return [PATH_RULES.deleteOutside, ...rules, ...(zone === "system" ? [PATH_RULES.writeSystem] : [])];
}
