import type { Machine } from "../contract/machine.ts";
import { GateError } from "../contract/result.ts";
import { isAbsolutePath, withForwardSlashes } from "./paths.ts";

/** As many as Linux follows. */
const MAX_LINKS = 40;

function splitRoot(path: string): { root: string; segments: string[] } {
  const [first = "", ...segments] = path.split("/");
  return { root: first.toUpperCase(), segments };
}

/**
 * Where an absolute path really leads, even if its last segments do not exist yet.
 * With `followLast` off, a link in the last segment stays itself, as it does for `rm`.
 */
export function realPath(path: string, machine: Machine, followLast = true): string {
  const { root, segments } = splitRoot(path);
  const pending = segments.reverse();
  let current = root;
  let links = 0;
  /** The segments past one that does not exist. None of them can be a link, so they are not looked up. */
  const missing: string[] = [];
  for (let segment = pending.pop(); segment !== undefined; segment = pending.pop()) {
    if (segment === "" || segment === ".") continue;
    if (segment === "..") {
      if (missing.pop() === undefined && current.includes("/")) current = current.slice(0, current.lastIndexOf("/"));
      continue;
    }
    if (missing.length > 0) {
      missing.push(segment);
      continue;
    }
    const next = `${current}/${segment}`;
    // `/proc/self/cwd` would lead to the gate's own folder, not the command's.
    const isLookedUp = (followLast || pending.length > 0) && !(segment === "cwd" && current.startsWith("/proc/"));
    const kind = isLookedUp ? machine.files.kindOf(next) : undefined;
    if (kind === undefined) {
      missing.push(segment);
      continue;
    }
    const target = kind === "link" ? machine.files.readLink(next) : undefined;
    if (target === undefined) {
      current = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new GateError("limit", `${path} leads through more than ${MAX_LINKS} links.`);
    const slashed = withForwardSlashes(target, machine.platform);
    if (isAbsolutePath(slashed, machine.platform)) {
      const absolute = splitRoot(slashed);
      current = absolute.root;
      pending.push(...absolute.segments.reverse());
    } else {
      pending.push(...slashed.split("/").reverse());
    }
  }
  const real = [current, ...missing].join("/");
  return real.includes("/") ? real : `${real}/`;
}
