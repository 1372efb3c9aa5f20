import type { Machine } from "../contract/machine.ts";
import { GateError } from "../contract/result.ts";
import { isAbsolutePath, withForwardSlashes } from "./paths.ts";

/** As many as Linux follows. */
const MAX_LINKS = 40;

/** Where the segment that begins at `start` ends. */
function endOfSegment(path: string, start: number): number {
  const slash = path.indexOf("/", start);
  return slash < 0 ? path.length : slash;
}

/**
 * Where an absolute path really leads, even if its last segments do not exist yet.
 * With `followLast` off, a link in the last segment stays itself, as it does for `rm`.
 */
export function realPath(path: string, machine: Machine, followLast = true): string {
  /** What follows `end` in it is still to be walked. */
  let route = path;
  let end = endOfSegment(route, 0);
  let current = route.slice(0, end).toUpperCase();
  let links = 0;
  /** How many of the last segments do not exist. None of them can be a link, so they are not looked up. */
  let missing = 0;
  while (end < route.length) {
    const start = end + 1;
    end = endOfSegment(route, start);
    const segment = route.slice(start, end);
    if (segment === "" || segment === ".") continue;
    if (segment === "..") {
      if (current.includes("/")) current = current.slice(0, current.lastIndexOf("/"));
      if (missing > 0) missing--;
      continue;
    }
    const next = `${current}/${segment}`;
    // `/proc/self/cwd` would lead to the gate's own folder, not the command's.
    const isLookedUp =
      missing === 0 && (followLast || end < route.length) && !(segment === "cwd" && current.startsWith("/proc/"));
    const kind = isLookedUp ? machine.files.kindOf(next) : undefined;
    const target = kind === "link" ? machine.files.readLink(next) : undefined;
    if (target === undefined) {
      if (kind === undefined) missing++;
      current = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new GateError("limit", `${path} leads through more than ${MAX_LINKS} links.`);
    const slashed = withForwardSlashes(target, machine.platform);
    route = slashed + route.slice(end);
    end = -1;
    if (isAbsolutePath(slashed, machine.platform)) {
      end = endOfSegment(route, 0);
      current = route.slice(0, end).toUpperCase();
    }
  }
  return current.includes("/") ? current : `${current}/`;
}
