import type { Command } from "commander";
import { describeGrantRule, type Grant } from "../../shared/contract/grant.ts";
import { visibleJson, visibleLine } from "../../shared/contract/visible-text.ts";
import { gatehouseHome } from "../../shared/store/home.ts";
import { openStore } from "../../shared/store/store.ts";
import { examples, formatTable, formatTime, print } from "../terminal.ts";

export function register(program: Command): void {
  const grants = program
    .command("grants")
    .description("list and revoke saved approvals and declines")
    .addHelpText("afterAll", examples("gatehouse grants list", "gatehouse grants revoke ID"));
  grants.command("list").description("list the grants").option("--json", "print them as a JSON array").action(list);
  grants.command("revoke").description("remove grants").argument("<id...>", "from `grants list`").action(revoke);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const grants = openStore(gatehouseHome()).grants.list();
  if (json) return print(visibleJson(grants, 2));
  if (grants.length === 0) return print("No grants yet. An answer in the console with a scope beyond once saves one.");
  const rows = grants.map((grant) => [
    grant.id,
    grant.effect,
    describeScope(grant),
    describeState(grant),
    describeGrantRule(grant.rule),
  ]);
  return print(formatTable(["ID", "EFFECT", "SCOPE", "STATE", "RULE"], rows));
}

async function revoke(ids: string[]): Promise<void> {
  const { grants } = openStore(gatehouseHome());
  const known = new Set(grants.list().map((grant) => grant.id));
  const unknown = ids.find((id) => !known.has(id));
  if (unknown !== undefined) {
    throw new Error(`There is no grant "${unknown}", so nothing was revoked. \`gatehouse grants list\` shows the ids.`);
  }
  for (const { id, effect, rule } of await grants.remove(ids)) {
    await print(visibleLine(`Revoked ${id}: ${effect} ${describeGrantRule(rule)}`));
  }
}

function describeScope({ scope, workspace, session }: Grant): string {
  return { everywhere: scope, project: `${scope} ${workspace}`, session: `${scope} ${session}` }[scope];
}

function describeState({ disabled, expiresAt }: Grant): string {
  if (disabled) return "disabled";
  if (expiresAt === undefined) return "active";
  return expiresAt <= Date.now() ? "expired" : `until ${formatTime(expiresAt)}`;
}
