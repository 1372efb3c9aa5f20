import type { ExecRequest } from "../contract/request.ts";
import type { PolicyContext } from "../policy/context.ts";
import { sceneOf } from "../policy/scene.ts";
import type { PartVerdict } from "../policy/verdict.ts";
import type { GuardBlock } from "./block.ts";
import { builtinBlocks } from "./builtin.ts";
import { askDcg } from "./dcg.ts";

/** What the chosen guard blocks, in source order. Throws a `guard_error` when it cannot finish. */
export async function runGuard(
  request: ExecRequest,
  parts: readonly PartVerdict[],
  context: PolicyContext,
  sessionStartedAt?: number,
): Promise<GuardBlock[]> {
  const { guardEngine, dcgPath } = context.settings;
  if (guardEngine === "builtin") return builtinBlocks(parts, sceneOf(request, context), sessionStartedAt);
  const hit = await askDcg(request, dcgPath || undefined);
  return hit ? [{ hit, part: parts.length === 1 ? parts[0] : undefined }] : [];
}
