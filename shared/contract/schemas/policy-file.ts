import * as z from "zod/mini";
import { nonEmptyText } from "./validate.ts";

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

const common = {
  id: described(nonEmptyText(), "Names the rule in explanations and in the log, as policy.ID."),
  effect: described(z.enum(["allow", "ask", "deny"]), "The strictest effect of all matching rules wins."),
  reason: z.optional(described(z.string(), "Shown to the person, and to the model in a denial.")),
};

// Strict throughout: a misspelt key would silently switch a deny rule off.
const pathRule = z.strictObject({
  ...common,
  glob: described(nonEmptyText(), "A relative glob starts at the workspace, and ~ is the home folder."),
  access: z.optional(
    described(
      z.array(z.enum(["read", "write"])).check(z.minLength(1)),
      "Both, if absent. A listing is a read and a delete is a write.",
    ),
  ),
});
const commandRule = z.strictObject({
  ...common,
  pattern: described(nonEmptyText(), "Shell words, in which * is one word and ** any number."),
});
const hostRule = z.strictObject({
  ...common,
  host: described(
    z.string().check(z.regex(/^[^\s/]+$/, "must be a host such as example.com or localhost:3000, not a whole address")),
    "A host name, with or without a port.",
  ),
});
const toolRule = z.strictObject({
  ...common,
  name: described(nonEmptyText(), "A tool's name, in which * is any text."),
});

/** A key with nothing after it is `null` in YAML, as it is when its rules are commented out. */
export const policyFileSchema = z.strictObject({
  policy: z.nullable(
    z.strictObject({
      version: z.optional(z.literal(1)),
      paths: z.nullish(z.array(pathRule)),
      commands: z.nullish(z.array(commandRule)),
      hosts: z.nullish(z.array(hostRule)),
      tools: z.nullish(z.array(toolRule)),
    }),
  ),
});
