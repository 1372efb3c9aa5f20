import type { PartExplanation } from "./explanation.ts";
import type { GateRequest } from "./request.ts";
import type { ReviewSettings } from "./settings.ts";

/** A script that a request would run. */
export interface ScriptText {
  source: string;
  text: string;
}

/** What a reviewing model is asked about, before redaction. */
export interface ReviewCase {
  settings: ReviewSettings;
  request: GateRequest;
  workspace?: string;
  parts: readonly PartExplanation[];
  userPrompts: readonly string[];
  scripts: readonly ScriptText[];
}
