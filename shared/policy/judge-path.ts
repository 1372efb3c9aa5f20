import type { GrantRule, PathAccess } from "../contract/grant.ts";
import type { Rule } from "../contract/rule.ts";
import type { DeleteEffect, ReadEffect, WriteEffect } from "../effects/effect.ts";
import { isWithin } from "../shell/paths.ts";
import { grantHit, grantsFor } from "./grant-lookup.ts";
import { rulesForDelete, rulesForName, rulesForWrite } from "./path-changes.ts";
import { hintsAtSecret, rulesForRead } from "./path-reads.ts";
import { type Place, placeOf } from "./place.ts";
import { pathPoliciesFor, policyHit } from "./policy-lookup.ts";
import { isInRepositoryFolder } from "./protected-paths.ts";
import { PATH_RULES } from "./rules/path-rules.ts";
import type { Scene } from "./scene.ts";
import { type Concern, hitOf, type PartVerdict } from "./verdict.ts";

export type PathEffect = ReadEffect | WriteEffect | DeleteEffect;

const APPROVING = new Set<Rule>([
  PATH_RULES.read,
  PATH_RULES.writeWorkspace,
  PATH_RULES.deleteNamed,
  PATH_RULES.writeTemp,
]);
const UNDECIDED = new Set<Rule>([PATH_RULES.deleteFolder, PATH_RULES.writeElsewhere]);

function accessOf(effect: PathEffect): PathAccess {
  return effect.kind === "list" ? "read" : effect.kind;
}

/** A rule for a whole folder spells out only what holds for any file in it: not the `.env` that happens to lie there. */
function folderSpellsOut(sample: string, rule: Rule, scene: Scene): boolean {
  switch (rule) {
    case PATH_RULES.readSecret:
    case PATH_RULES.writeSecret:
      return rulesForName({ path: sample, names: [sample] }, false, scene).includes(PATH_RULES.writeSecret);
    case PATH_RULES.startUpFile:
      return rulesForName({ path: sample, names: [sample] }, false, scene).includes(rule);
    case PATH_RULES.gitInternals:
    case PATH_RULES.deleteRepository:
      return isInRepositoryFolder(sample);
    case PATH_RULES.deleteWorkspace:
    case PATH_RULES.sweepSecrets:
    case PATH_RULES.agentProgram:
    case PATH_RULES.writeDevice:
      return false;
    default: {
      const folder = sample.slice(0, sample.lastIndexOf("/"));
      return UNDECIDED.has(rule) || !isWithin(scene.context.machine.userHome, folder);
    }
  }
}

function judgePlace(effect: PathEffect, place: Place, program: string, scene: Scene, part: PartVerdict): void {
  const rules =
    effect.kind === "write"
      ? rulesForWrite(effect, place, program, scene)
      : effect.kind === "delete"
        ? rulesForDelete(effect, place, scene)
        : rulesForRead(effect, place, scene);
  const access = accessOf(effect);
  const recursive = effect.recursive === true;
  const subject: GrantRule = { kind: "path", access, path: place.path, recursive: false };
  const words = effect.words.length > 0 ? effect.words : [effect.target.word.text];
  const policies = pathPoliciesFor(place.names, access, recursive, scene);
  const grants = grantsFor(subject, scene);

  const clearingGrant = (folderClears: (sample: string) => boolean): Concern["clearedBy"] => {
    const grant = grants.find(
      ({ effect: verdict, rule }) =>
        verdict === "approve" && rule.kind === "path" && (!rule.recursive || folderClears(`${rule.path}/x`)),
    );
    return grant && grantHit(grant);
  };

  for (const grant of grants) {
    if (grant.effect === "decline") part.concerns.push({ level: "denied", hit: grantHit(grant) });
  }
  for (const { rule } of policies) {
    if (rule.effect === "deny") part.concerns.push({ level: "denied", hit: policyHit(rule) });
    if (rule.effect !== "ask") continue;
    const isUnderRule = (sample: string): boolean =>
      pathPoliciesFor([sample], access, false, scene).some((each) => each.rule === rule);
    part.concerns.push({
      level: "finding",
      hit: policyHit(rule),
      words,
      subject,
      clearedBy: clearingGrant(isUnderRule),
    });
  }
  for (const rule of rules) {
    const hit = hitOf(rule);
    if (APPROVING.has(rule)) {
      part.approvals.push(hit);
    } else if (rule.id.startsWith("tamper")) {
      part.concerns.push({ level: "finding", hit });
    } else {
      const spellsOut = (sample: string): boolean => folderSpellsOut(sample, rule, scene);
      const policy = policies.find(
        (each) => each.rule.effect === "allow" && (each.sample === place.path || spellsOut(each.sample)),
      );
      part.concerns.push({
        level: UNDECIDED.has(rule) ? "undecided" : "finding",
        hit,
        // Deleting a folder of the workspace is the program's ordinary work, which any entry for it approves.
        words: rule === PATH_RULES.deleteFolder ? [] : words,
        subject,
        clearedBy: policy ? policyHit(policy.rule) : clearingGrant(spellsOut),
      });
    }
  }
}

/** Judges one read, write or delete by where its path really leads. */
export function judgePath(effect: PathEffect, program: string, scene: Scene, part: PartVerdict): void {
  const { machine } = scene.context;
  const { path, within, word } = effect.target;
  const changes = effect.kind === "write" || effect.kind === "delete";

  if (path === undefined && effect.kind !== "list" && hintsAtSecret(word, machine)) {
    part.concerns.push({ level: "finding", hit: hitOf(changes ? PATH_RULES.writeSecret : PATH_RULES.readSecret) });
  }
  const known = path ?? within;
  if (known === undefined) {
    part.touches.push({ effect });
    if (changes) part.concerns.push({ level: "finding", hit: hitOf(PATH_RULES.unknownTarget) });
    return;
  }
  // Deleting a link takes the link. Everything else goes through it.
  const place = placeOf(known, effect.kind !== "delete" || path === undefined, machine);
  if (!place) return;
  // Some files below a folder are judged as that whole folder would be.
  const judged = path === undefined ? { ...effect, recursive: true } : effect;
  part.touches.push({ effect: judged, target: place.path });
  judgePlace(judged, place, program, scene, part);
}
