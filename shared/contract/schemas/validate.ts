import * as z from "zod/mini";
// Not through `z.core`, which as a value makes the bundler keep all of zod.
import { toDotPath } from "zod/v4/core";
import { visibleLine } from "../visible-text.ts";

type Issue = z.core.$ZodIssue;

export interface Problem {
  /** The keys that lead to the faulty value. */
  path: PropertyKey[];
  /** Names the value and says what it must be. */
  message: string;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

// Building a schema costs a hook's process time, so those that it loads are built only when they are used.
export function nonEmptyText(): z.ZodMiniString<string> {
  return z.string().check(z.regex(/\S/, "must not be empty"));
}

export function absolutePathText(): z.ZodMiniString<string> {
  return z.string().check(z.regex(/^(?:\/|[a-zA-Z]:[\\/]|\\\\)[^\0]*$/, "must be an absolute path"));
}

function quote(value: unknown): string {
  return visibleLine(JSON.stringify(typeof value === "string" ? value.slice(0, 60) : value));
}

function oneOf(values: readonly unknown[]): string {
  return `must be ${values.length > 1 ? "one of " : ""}${values.map(quote).join(", ")}`;
}

/** zod/mini ships without messages. A schema's own message takes precedence over these. */
function complaintOf(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return oneOf(issue.values) + (typeof issue.input === "string" ? `, not ${quote(issue.input)}` : "");
    case "invalid_union":
      return Array.isArray(issue.options) ? oneOf(issue.options) : "is not valid";
    case "too_small":
      return issue.origin === "array" ? "must not be empty" : `must be at least ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}${issue.origin === "string" ? " characters long" : ""}`;
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodMiniObject).shape).join(", ");
      return `has the unknown key ${quote(issue.keys[0])} (the keys are ${known})`;
    }
    default:
      return "is not valid";
  }
}

/** zod copies this and sets `async`. Adding a key to a copy is slow, so it is there already. */
const PARSE_CONTEXT = { error: complaintOf, async: false };

function problemOf(issue: Issue, whole: string): Problem {
  const name = issue.path.length > 0 ? visibleLine(toDotPath(issue.path)) : whole;
  const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  return { path, message: `${name} ${issue.message}` };
}

/** The value as the schema reads it, or else the error that `fail` makes of its first problem. */
export function validate<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  fail: (problem: Problem) => Error,
  whole = "it",
): z.output<Schema> {
  const result = z.safeParse(schema, value, PARSE_CONTEXT);
  if (result.success) return result.data;
  // A misspelt key also leaves the right one missing, and is the more helpful of the two.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as Issue);
  throw fail(problemOf(issue, whole));
}
