import { isPayload, type Payload } from "../hook/payload.ts";
import { allowProblem, emptyLists, entriesOf, entryProblem, type ImportedLists, overlaps } from "./imported-lists.ts";

/** An exported settings file, or the editor's own settings.json, in which each key has the extension's prefix. */
const LIST_KEY = /^(?:(?:zoo|roo)-(?:code|cline)(?:-nightly)?\.)?(allowed|denied)Commands$/;

/** Zoo Code and Roo Code match by prefix, and the longer entry wins, as in Gatehouse. */
export function importZooCode(settings: Payload): ImportedLists | undefined {
  const found = [settings, settings.globalSettings]
    .filter(isPayload)
    .flatMap((section) => Object.entries(section))
    .filter(([key]) => LIST_KEY.test(key));
  if (found.length === 0) return undefined;
  const lists = emptyLists();
  const entries = (kind: string): string[] =>
    found.flatMap(([key, list]) => (LIST_KEY.exec(key)?.[1] === kind ? entriesOf(list, key, lists) : []));

  const lost: string[] = [];
  for (const entry of entries("denied")) {
    const why = entryProblem(entry);
    (why ? lost : lists.denied).push(entry);
    if (why) lists.skipped.push({ entry, why });
  }
  for (const entry of entries("allowed")) {
    const exception = lost.find((denied) => overlaps(entry.toLowerCase(), denied.toLowerCase()));
    const problem = entry === "*" ? undefined : allowProblem(entry);
    const why = problem ?? (exception && `its exception "${exception}" could not be carried over`);
    if (why) lists.skipped.push({ entry, why });
    else lists.allowed.push(entry);
  }
  if (lists.denied.length > 0) {
    lists.notes.push('Gatehouse matches whole words: a denied "npm run deploy" does not cover "npm run deploy:prod".');
  }
  return lists;
}
