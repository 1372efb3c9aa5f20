import { unreadable } from "./payload.ts";

const MAX_ALTERNATIVES = 256;
const MAX_GLOB_LENGTH = 4096;
const SECRET_NAMES = [".env", ".env.local", ".env.production", ".npmrc", ".pypirc", ".netrc", "id_rsa", "id_ed25519"];
const SECRET_ENDINGS = ["_.pem", "_.key"];
const ORDINARY_NAMES = ["index.js", "main.py", "Makefile", "app.yml", "go.mod"];

/** `*.{ts,tsx}` as `*.ts` and `*.tsx`. */
export function alternativesOf(glob: string): string[] {
  if (glob.length > MAX_GLOB_LENGTH) throw unreadable(`its glob is longer than ${MAX_GLOB_LENGTH} characters`);
  const alternatives = [glob];
  for (let index = 0; index < alternatives.length;) {
    const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(alternatives[index] ?? "") ?? [];
    if (choices === undefined) index++;
    else alternatives.splice(index, 1, ...choices.split(",").map((choice) => `${before}${choice}${after}`));
    if (alternatives.length > MAX_ALTERNATIVES) throw unreadable(`its glob has over ${MAX_ALTERNATIVES} alternatives`);
  }
  return [...new Set(alternatives)];
}

/** The folder that a glob starts in: its segments before the first wildcard. */
export function fixedStartOf(glob: string): string {
  const wildcard = glob.search(/[*?[]/);
  return wildcard < 0 ? glob : glob.slice(0, glob.lastIndexOf("/", wildcard) + 1) || ".";
}

/** Errs towards a match: a class stands for any character, and case is ignored. */
function matcherOf(namePattern: string): (name: string) => boolean {
  const simple = namePattern
    .replace(/\[.[^\]]*\]/g, "?")
    .replace(/\*+/g, "*")
    .replaceAll("\\", "");
  const source = simple
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("?", ".")
    .replaceAll("*", ".*");
  const pattern = new RegExp(`^${source}$`, "i");
  return (name) => pattern.test(name);
}

/**
 * The secret files that a glob singles out, as paths that the gate knows to be sensitive: `.e*` gives `.env`.
 * A glob that takes in ordinary files as well, such as `*`, is an ordinary search.
 */
export function secretsAimedAt(glob: string): string[] {
  const folder = glob.slice(0, glob.lastIndexOf("/") + 1);
  const matches = matcherOf(glob.slice(folder.length));
  if (ORDINARY_NAMES.some(matches)) return [];
  return [...SECRET_NAMES, ...SECRET_ENDINGS]
    .filter(matches)
    .slice(0, 1)
    .map((name) => folder + name);
}
