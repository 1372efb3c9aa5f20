export type EntryKind = "file" | "folder" | "link" | "other";

/** The only way in which the pure layers see the disk. No method throws for a missing or unreadable path. */
export interface FileSystem {
  /** Does not follow a link in the last segment. */
  kindOf(path: string): EntryKind | undefined;
  readLink(path: string): string | undefined;
  /** Empty for anything but a readable folder. */
  list(folder: string): readonly { name: string; kind: EntryKind }[];
  /** The text of a regular file, less its byte order mark. Never opens a pipe or a device. */
  readText(path: string, maxBytes: number): { text: string } | "missing" | "too-large" | "unreadable";
}

/** What the pure layers know of the machine that would run a request. Paths are real and absolute. */
export interface Machine {
  platform: "linux" | "darwin" | "win32";
  userHome: string;
  gatehouseHome: string;
  tempFolders: readonly string[];
  /** The process that holds the gate, if one runs. */
  gatePid?: number;
  files: FileSystem;
}
