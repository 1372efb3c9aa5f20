import { posix } from "node:path";
import type { EntryKind, Machine } from "../../shared/contract/machine.ts";
import { realPath } from "../../shared/shell/real-path.ts";

export const HOME = "/home/dev";
export const PROJECT = "/home/dev/project";

/** A string is a file's text. A path that ends in a slash is an empty folder. Relative paths start at PROJECT. */
export type Tree = Record<string, string | { link: string }>;

/** A made-up Linux machine for the pure layers. */
export function memoryMachine(tree: Tree = {}, overrides: Partial<Machine> = {}): Machine {
  const entries = new Map<string, Tree[string]>();
  const kinds = new Map<string, EntryKind>([["/", "folder"]]);
  for (const [name, value] of Object.entries({ [`${PROJECT}/`]: "", "/tmp/": "", ...tree })) {
    const path = /^[A-Z]:/.test(name) ? name.replace(/\/$/, "") : posix.resolve(PROJECT, name);
    entries.set(path, value);
    kinds.set(path, name.endsWith("/") ? "folder" : typeof value === "string" ? "file" : "link");
    for (let folder = posix.dirname(path); !kinds.has(folder); folder = posix.dirname(folder)) {
      kinds.set(folder, "folder");
    }
  }
  const linkAt = (path: string) => (entries.get(path) as { link?: string } | undefined)?.link;
  const literal = { platform: overrides.platform, files: { kindOf: kinds.get.bind(kinds), readLink: linkAt } };
  const resolve = (path: string, followLast: boolean) => realPath(path, literal as Machine, followLast);

  return {
    platform: "linux",
    userHome: HOME,
    gatehouseHome: `${HOME}/.config/gatehouse`,
    tempFolders: ["/tmp", "/var/tmp"],
    files: {
      kindOf: (path) => kinds.get(resolve(path, false)),
      readLink: (path) => linkAt(resolve(path, false)),
      list(path) {
        const folder = resolve(path, true);
        return [...kinds]
          .filter(([child]) => child !== folder && posix.dirname(child) === folder)
          .map(([child, kind]) => ({ name: posix.basename(child), kind }));
      },
      readText(path, maxBytes) {
        const file = resolve(path, true);
        if (!kinds.has(file)) return "missing";
        if (kinds.get(file) !== "file") return "unreadable";
        const text = entries.get(file) as string;
        return Buffer.byteLength(text) > maxBytes ? "too-large" : { text: text.replace(/^\uFEFF/, "") };
      },
    },
    ...overrides,
  };
}
