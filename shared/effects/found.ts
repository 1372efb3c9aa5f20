import type { Machine } from "../contract/machine.ts";
import type { Part, Word } from "../shell/part.ts";
import { isAmong } from "./table.ts";
import { programOf } from "./words.ts";

const MAX_GROUP_DEPTH = 32;

/** Name patterns, one of which each file must match. Empty: only empty files. Absent: it could be any file. */
type Picked = readonly string[] | undefined;

/** Reads a find expression up to its closing bracket. */
function pick(words: Iterator<Word, undefined>, depth: number): Picked {
  const branches: Picked[] = [];
  let branch: Picked;
  let negated = false;
  let pruned = false;
  let acted = false;
  const endBranch = (): void => {
    if (acted || !pruned) branches.push(branch);
    [branch, pruned, acted] = [undefined, false, false];
  };
  for (let word = words.next().value; word && word.text !== ")"; word = words.next().value) {
    let test: Picked;
    if (word.text === "!" || word.text === "-not") {
      negated = !negated;
      continue;
    }
    if (isAmong(word.text, "-o -or ,")) endBranch();
    else if (word.text === "(") test = depth < MAX_GROUP_DEPTH ? pick(words, depth + 1) : undefined;
    else if (word.text === "-prune") pruned = true;
    else if (isAmong(word.text, "-delete -exec -execdir")) acted = true;
    else if (word.text === "-empty") test = [];
    else if (isAmong(word.text, "-name -iname -path -ipath -wholename")) {
      const pattern = words.next().value;
      test = pattern && !pattern.unknown ? [pattern.text] : undefined;
    }
    // A test after the action comes too late to spare anything.
    if (!negated && !acted) branch ??= test;
    negated = false;
  }
  branches.push(branch);
  if (!branches.every((names) => names !== undefined)) return undefined;
  const names = branches.flat();
  return names.some((name) => /^[*?./]+$/.test(name)) ? undefined : names;
}

/** The name patterns that a find expression limits itself to. */
export function namesPicked(expression: readonly Word[]): Picked {
  return pick(expression.values(), 0);
}

function makesTemporaryPath(part: Part): boolean {
  const words = part.invocations[0]?.words.slice(1) ?? [];
  const staysInTemp = words.some(({ text }) => /^-[dqu]*t$/.test(text));
  const isPlain = ({ text }: Word): boolean =>
    /^(?:-[dqut]+|--directory|--suffix=[\w.]+|\/tmp\/[\w.-]+)$/.test(text) || (staysInTemp && /^\w[\w.-]*$/.test(text));
  return programOf(part) === "mktemp" && words.every(isPlain);
}

/** The folders that an unknown path is certain to lie in. */
export function foldersHolding(word: Word, machine: Machine): readonly Word[] {
  if (word.text.includes("..") && !word.foundUnder) return [];
  if (word.unknown?.suffix.includes("..")) return [];
  if (word.foundUnder) {
    const prefix = word.unknown?.prefix ?? "";
    return word.foundUnder.roots.map((root) => (prefix ? { ...root, text: prefix + root.text } : root));
  }
  const [temp] = machine.tempFolders;
  const isTemporary = !word.unknown?.prefix && !word.variables?.length && word.fedBy?.every(makesTemporaryPath);
  return temp && isTemporary && word.fedBy?.length ? [{ text: `${temp}/tmp.XXXXXXXXXX` }] : [];
}
