import { describeGrantRule, type ListedGrant } from "../../shared/contract/grant.ts";
import { DAY } from "../ui/format.ts";
import { groupBy } from "../ui/group-by.ts";

export type GrantView = "all" | "approve" | "decline" | "idle";

const UNUSED_AFTER = { never: 7 * DAY, lastUse: 30 * DAY };

/** Why a grant does nothing, if it does nothing. */
export function idleReason(grant: ListedGrant, now: number): "Expired" | "Shadowed" | "Unused" | undefined {
  if (grant.expiresAt !== undefined && grant.expiresAt <= now) return "Expired";
  if (grant.shadowedBy) return "Shadowed";
  // A decline that nothing has run into still protects.
  if (grant.effect === "decline" || grant.disabled) return undefined;
  const unused = grant.lastUsedAt
    ? now - grant.lastUsedAt > UNUSED_AFTER.lastUse
    : now - grant.createdAt > UNUSED_AFTER.never;
  return unused ? "Unused" : undefined;
}

export function filterGrants(grants: ListedGrant[], view: GrantView, search: string, now: number): ListedGrant[] {
  const wanted = search.trim().toLowerCase();
  return grants.filter((grant) => {
    const inView = view === "all" || view === grant.effect || (view === "idle" && idleReason(grant, now));
    const texts = [describeGrantRule(grant.rule), grant.workspace, grant.session, grant.origin.subject];
    return inView && texts.some((text) => text?.toLowerCase().includes(wanted));
  });
}

/** Keyed by workspace, with the empty key first for grants that hold in every project. Newest first within each. */
export function groupByProject(grants: ListedGrant[]): [string, ListedGrant[]][] {
  const newestFirst = grants.toSorted((first, second) => second.createdAt - first.createdAt);
  const groups = groupBy(newestFirst, (grant) => (grant.scope === "everywhere" ? "" : (grant.workspace ?? "")));
  return [...groups].toSorted(([first], [second]) => first.localeCompare(second));
}
