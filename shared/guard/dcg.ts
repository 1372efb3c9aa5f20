import type { RuleHit } from "../contract/explanation.ts";
import type { ExecRequest } from "../contract/request.ts";
import { GateError } from "../contract/result.ts";
import { runProgram } from "./run-program.ts";

const MILLISECONDS = 3000;
const MAX_BYTES = 256 * 1024;

function failure(what: string): GateError {
  return new GateError(
    "guard_error",
    `The guard dcg ${what}, so the command was not judged and did not run. Try again.`,
  );
}

function fieldsOf(output: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(output) as object) };
  } catch {
    throw failure("printed something other than its JSON verdict");
  }
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** Runs the user's own dcg. Gives its refusal, or nothing for an allow. Only a finished run can deny. */
export async function askDcg({ command, cwd }: ExecRequest, dcgPath = "dcg"): Promise<RuleHit | undefined> {
  const args = ["test", "--format", "json", "--no-color", "--", command];
  const run = await runProgram(dcgPath, args, { cwd, milliseconds: MILLISECONDS, maxBytes: MAX_BYTES });
  if (run.ended !== "exit") {
    const failures = {
      missing: `was not found as "${dcgPath}", or the folder to run it in is gone`,
      timeout: `gave no verdict within ${MILLISECONDS / 1000} seconds`,
      overflow: `printed more than ${MAX_BYTES / 1024} KiB`,
      crash: `failed to run (${run.detail})`,
    };
    throw failure(failures[run.ended]);
  }
  const fields = fieldsOf(run.stdout);
  if (fields.schema_version !== 1 && fields.schema_version !== 2)
    throw failure("answered in a format that Gatehouse does not know");
  if (fields.decision === "allow" && run.exitCode === 0) return undefined;
  if (fields.decision !== "deny" || run.exitCode !== 1)
    throw failure(`gave no clear verdict (exit code ${run.exitCode})`);
  const packRule = [fields.pack_id, fields.pattern_name].map(textOf).filter(Boolean).join(":");
  return { id: textOf(fields.rule_id) ?? (packRule || "dcg"), reason: textOf(fields.reason) ?? "" };
}
