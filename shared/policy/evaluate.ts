import type { GateRequest } from "../contract/request.ts";
import { analyseCommand } from "../effects/analyse.ts";
import type { PolicyContext } from "./context.ts";
import { judgeCommandPart } from "./judge-command.ts";
import { judgeFiles } from "./judge-files.ts";
import { judgeUrl } from "./judge-network.ts";
import { judgeTool } from "./judge-tool.ts";
import { sceneOf, shellContextOf } from "./scene.ts";
import { emptyVerdict, type PartVerdict } from "./verdict.ts";

/**
 * Layer 0: what the rulebook, the lists, the policy and the grants say of each part of a request.
 * Throws a `GateError` for a request that cannot be read. Modes, the guard and review are the gate's business.
 */
export function evaluate(request: GateRequest, context: PolicyContext): PartVerdict[] {
  const scene = sceneOf(request, context);
  switch (request.kind) {
    case "exec":
      return analyseCommand(request.command, shellContextOf(scene)).map((part) => judgeCommandPart(part, scene));
    case "tool":
      return [judgeTool(request, scene)];
    case "network": {
      const part = emptyVerdict(request.url);
      judgeUrl(request.url, (request.method ?? "GET").toUpperCase(), scene, part);
      return [part];
    }
    default:
      return judgeFiles(request, scene);
  }
}
