import * as z from "zod/mini";
import { AGENT_IDS } from "../agent.ts";
import type { ConsoleInput, ConsoleMethod } from "../console-api.ts";
import { grantDraftSchema, grantSchema, grantScopeSchema, timestampSchema } from "./grant.ts";
import { reviewSettingsSchema, settingsPatchSchema } from "./settings.ts";
import { absolutePathText } from "./validate.ts";

const MAX_PAGE_ROWS = 10_000;

/** JSON has no `undefined`, so a method without input takes whatever stands for none. */
const none = z.transform(() => undefined);
const text = z.string();
const optionalText = z.optional(text);
const optionalTime = z.optional(timestampSchema);
const byId = z.object({ id: text });
const byAgent = z.object({ agent: z.enum(AGENT_IDS) });
const period = { since: timestampSchema, until: optionalTime };
const filter = z.object({
  search: optionalText,
  agent: optionalText,
  workspace: optionalText,
  session: optionalText,
  outcome: z.optional(z.enum(["allow", "ask", "deny", "error", "withdrawn"])),
  rule: optionalText,
});

export const CONSOLE_INPUTS: { [Method in ConsoleMethod]: z.ZodMiniType<ConsoleInput<Method>> } = {
  getStatus: none,
  updateSettings: settingsPatchSchema,
  setStartAtLogin: z.object({ enabled: z.boolean() }),
  testReview: reviewSettingsSchema,

  listWaiting: none,
  answer: z.object({
    ids: z.array(text),
    verdict: z.enum(["approve", "decline"]),
    scope: z.union([z.literal("once"), grantScopeSchema], "must be once, session, project, always or everywhere"),
    width: z.optional(z.enum(["exact", "subcommand", "program", "file", "folder", "host", "tool"])),
    expiresAt: optionalTime,
    feedback: z.optional(z.string().check(z.maxLength(100_000))),
  }),
  preview: byId,

  startAway: z.prefault(z.object({ until: optionalTime }), {}),
  endAway: none,
  dismissFinishedAway: none,
  getReport: z.object(period),
  replayGrants: z.object({ grants: z.array(grantDraftSchema), ...period }),

  listGrants: none,
  addGrants: z.object({ grants: z.array(grantDraftSchema) }),
  changeGrant: z.object({
    id: text,
    scope: z.optional(grantScopeSchema),
    workspace: z.optional(absolutePathText()),
    expiresAt: z.nullish(timestampSchema),
    disabled: z.optional(z.boolean()),
  }),
  revokeGrants: z.object({ ids: z.array(text) }),
  restoreGrants: z.object({ grants: z.array(grantSchema) }),
  exportGrants: none,
  importGrants: z.object({ text }),

  queryLog: z.object({
    filter,
    offset: z.int().check(z.gte(0)),
    limit: z.int().check(z.gte(0), z.lte(MAX_PAGE_ROWS)),
  }),
  getLogFacets: none,
  getLogEntry: byId,
  exportLog: z.object({ filter }),

  tryCommand: z.object({ command: text, cwd: z.optional(absolutePathText()) }),

  listWorkspaces: none,
  listProjectPolicies: none,
  trustProjectPolicy: z.object({ workspace: absolutePathText(), digest: text }),

  listAgents: none,
  connectAgent: byAgent,
  disconnectAgent: byAgent,
};
