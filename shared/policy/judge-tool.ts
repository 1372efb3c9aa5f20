import type { GrantRule } from "../contract/grant.ts";
import type { ToolRequest } from "../contract/request.ts";
import { GateError } from "../contract/result.ts";
import { analyseCommand } from "../effects/analyse.ts";
import { grantHit, grantsFor } from "./grant-lookup.ts";
import { judgeInvocation } from "./judge-command.ts";
import { fileEffect } from "./judge-files.ts";
import { judgeUrl } from "./judge-network.ts";
import { judgePath } from "./judge-path.ts";
import { policyHit, toolPoliciesFor } from "./policy-lookup.ts";
import { NETWORK_RULES } from "./rules/network-rules.ts";
import { TOOL_NAME_RULES, TOOL_RULES } from "./rules/tool-rules.ts";
import { type Scene, shellContextOf } from "./scene.ts";
import { type InputText, textsOfInput } from "./tool-input.ts";
import { UNAPPROVED } from "./unapproved.ts";
import { emptyVerdict, hitOf, type PartVerdict } from "./verdict.ts";

const READING_VERB = /^(?:get|list|read|search|find|describe|show|view|check|count|fetch|query|lookup)$/;
const WRITING_VERB = /^(?:write|edit|create|save|append|update|put|patch|replace|insert|touch|mkdir|modify)$/;
const DELETING_VERB = /^(?:delete|remove|rm|unlink|rmdir|trash|move|rename|mv)$/;

const DESTRUCTIVE_QUERY =
  /(?:^|;)\s*(?:drop\s+(?:table|database|schema)|truncate\s|delete\s+from\s+[^\s;]+\s*(?:;|$))/i;

/** The words of the tool's own name, without its server's. */
function wordsOfName(name: string): string[] {
  const own = name.startsWith("mcp__") ? name.split("__").slice(2).join("_") : name;
  return own
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[^a-z\d]+/);
}

function judgeCommandInput(text: string, { input }: ToolRequest, scene: Scene, part: PartVerdict): void {
  const folder = input.cwd ?? input.workdir ?? input.working_directory ?? input.workingDirectory;
  const cwd = typeof folder === "string" ? fileEffect("list", folder, scene).target.path : scene.cwd;
  const found = emptyVerdict(text);
  try {
    for (const { invocations } of analyseCommand(text, { ...shellContextOf(scene), cwd })) {
      for (const command of invocations) judgeInvocation(command, "command", scene, found);
    }
  } catch (error) {
    if (!(error instanceof GateError) || error.type !== "parse_error") throw error;
    found.concerns.push({ level: "finding", hit: hitOf(TOOL_RULES.unreadableCommand) });
  }
  // Whether the tool may run programs at all is the question about the tool itself.
  part.concerns = part.concerns.concat(found.concerns.filter(({ hit }) => hit.id !== UNAPPROVED.id));
  part.touches = part.touches.concat(found.touches);
}

function judgeInput(
  { role, text }: InputText,
  request: ToolRequest,
  nameWords: string[],
  scene: Scene,
  part: PartVerdict,
): void {
  if (role === "command") return judgeCommandInput(text, request, scene, part);
  if (role === "query") {
    const bare = text.replace(/'[^']*'|--.*|\/\*[^*]*\*\//g, " ");
    if (DESTRUCTIVE_QUERY.test(bare)) part.concerns.push({ level: "finding", hit: hitOf(TOOL_RULES.destructiveQuery) });
    return;
  }
  if (role === "url") {
    const { method } = request.input;
    // Schemes such as `s3:` or `postgres:` are the tool's own business.
    if (/^(?:https?|wss?|ftp|file):/i.test(text) && URL.canParse(text)) {
      judgeUrl(
        text.replace(/^(?:ws|ftp)/i, "http"),
        typeof method === "string" ? method.toUpperCase() : "GET",
        scene,
        part,
      );
    }
    return;
  }
  const says = (verb: RegExp): boolean => nameWords.some((word) => verb.test(word));
  const kind =
    role === "destination" ? "write" : says(DELETING_VERB) ? "delete" : says(WRITING_VERB) ? "write" : "read";
  judgePath(fileEffect(kind === "read" && nameWords.includes("list") ? "list" : kind, text, scene), "", scene, part);
}

export function judgeTool(request: ToolRequest, scene: Scene): PartVerdict {
  const { name } = request;
  const part = emptyVerdict(name);
  const subject: GrantRule = { kind: "tool", name };
  const policies = toolPoliciesFor(name, scene);
  const grants = grantsFor(subject, scene);
  const approving = grants.find((grant) => grant.effect === "approve");
  const granted = approving && grantHit(approving);
  const allowing = policies.filter((rule) => rule.effect === "allow");

  for (const grant of grants) {
    if (grant.effect === "decline") part.concerns.push({ level: "denied", hit: grantHit(grant) });
  }
  for (const rule of policies) {
    if (rule.effect === "deny") part.concerns.push({ level: "denied", hit: policyHit(rule) });
    if (rule.effect === "ask")
      part.concerns.push({ level: "finding", hit: policyHit(rule), subject, clearedBy: granted });
  }
  // Every agent's web search arrives under this name. Its query is no path and no command.
  if (name === "WebSearch") return { ...part, approvals: [hitOf(NETWORK_RULES.publicRead)] };

  const nameWords = wordsOfName(name);
  const verbAt = nameWords.findIndex((word) => READING_VERB.test(word));
  for (const rule of TOOL_NAME_RULES) {
    const at = nameWords.findIndex((word) => rule.words.includes(word));
    const onlyReads = verbAt >= 0 && verbAt < at && !nameWords.includes("and");
    if (at < 0 || (onlyReads && !rule.evenWhenReading)) continue;
    const spelling = allowing.find((policy) => wordsOfName(policy.name).includes(nameWords[at] ?? ""));
    part.concerns.push({
      level: "finding",
      hit: hitOf(rule),
      subject,
      clearedBy: spelling ? policyHit(spelling) : granted,
    });
  }
  for (const input of textsOfInput(request.input)) judgeInput(input, request, nameWords, scene, part);

  const clearedBy = allowing[0] ? policyHit(allowing[0]) : granted;
  part.concerns.push({ level: "undecided", hit: hitOf(TOOL_RULES.otherTool), subject, clearedBy });
  return { ...part, approvals: [] };
}
