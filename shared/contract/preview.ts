export interface LossPreview {
  files: number;
  bytes: number;
  /** Files whose present content git cannot bring back. The list is capped, the count is not. */
  unrecoverableCount: number;
  unrecoverable: { path: string; bytes: number; state: "modified" | "untracked" | "ignored" | "outside-git" }[];
}

export interface DiffHunk {
  oldStart: number;
  newStart: number;
  /** Each begins with a space, `+` or `-`. Redacted. */
  lines: string[];
}

export interface FileDiff {
  path: string;
  isNew: boolean;
  hunks: DiffHunk[];
  /** Why there are no hunks to show. */
  withheld?: "secret" | "binary" | "too-large" | "edit-does-not-apply";
}

/** What a waiting request would destroy or change. */
export interface Preview {
  loss?: LossPreview;
  diffs: FileDiff[];
  /** A bound on time or size was reached, so the figures are a lower limit. */
  cutShort: boolean;
}
