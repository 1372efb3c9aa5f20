import type { Rule } from "../../contract/rule.ts";
import { hostOfUrl, isUrl } from "../addresses.ts";
import type { Call } from "../call.ts";
import type { Family, Row, Table } from "../row.ts";
import { holdsLocalContent } from "../sending.ts";
import { after, literal } from "../words.ts";
import { QUERY, upload } from "./rows.ts";
import { RULES } from "./rules.ts";

const FORGE_RULES = {
  merge: {
    id: "D4.merge-request",
    reason: "It merges a pull request, which changes the shared branch.",
    safer: { advice: "Leave the request open, and report its state.", command: "gh pr checks" },
    examples: {
      match: ["gh pr merge 12 --squash", "glab mr merge 12"],
      noMatch: ["gh pr view 12", "gh pr list --state merged"],
    },
  },
  changeRepository: {
    id: "D4.hosted-repository",
    reason: "It publishes or changes a hosted repository, or starts one of its workflows.",
    safer: { advice: "Keep the work in local commits." },
    examples: {
      match: [
        "gh repo create shop --source . --push",
        "gh repo edit --visibility public",
        "gh workflow run deploy.yml",
      ],
      noMatch: ["gh repo view", "gh repo clone dev/shop", "gh workflow list"],
    },
  },
} satisfies Record<string, Rule>;

function hostOf(call: Call): string | undefined {
  const named = call.value("--hostname");
  if (named) return hostOfUrl(named);
  return call.program === "glab" ? "gitlab.com" : "api.github.com";
}

function api(call: Call): void {
  const [endpoint] = call.operands;
  const fields = call.values("-f --raw-field -F --field");
  const fromFiles = call.values("-F --field").flatMap((field) => {
    const lead = /^[^=]*=@/.exec(field.text)?.[0];
    return lead ? after(field, lead.length) : [];
  });
  const files = [...fromFiles, ...call.values("--input")];
  for (const file of files) call.read(file);
  // GraphQL sends its queries by POST too.
  const isQuery =
    endpoint?.text === "graphql" &&
    files.length === 0 &&
    !fields.some(({ text, unknown }) => /\bmutation\b/.test(text) || (unknown && text.startsWith("query=")));
  const implied = fields.length + files.length > 0 ? "POST" : "GET";
  const given = call.value("-X --method");
  const method = isQuery ? "GET" : (given?.text.toUpperCase() ?? implied);
  const host = endpoint && isUrl(endpoint) ? hostOfUrl(endpoint) : hostOf(call);
  const sendsLocalContent = files.length > 0 || fields.some((field) => holdsLocalContent(call, field));
  call.network({ host, method, sendsLocalContent }, given ?? (method === "GET" ? undefined : fields[0]), ...files);
  if (method === "DELETE") call.danger(RULES.deleteResource, given, endpoint);
}

const GIST: Row = {
  options: { value: "-d --desc --description -f --filename -t --title" },
  analyse: (call) => upload(call, call.program === "glab" ? "gitlab.com" : "gist.github.com", call.operands),
};

const READS: Table = { "list ls view status diff checks watch get trace": QUERY };
const REMOVES: Table = { ...READS, "delete delete-asset item-delete field-delete": RULES.deleteResource };
const DOWNLOAD: Row = { worksInFolder: true, options: { within: "-D --dir", write: "-O --output" } };
const WITH_BODY: Row = { options: { read: "-F --body-file", value: "-t --title -b --body -d --description" } };

const FORGE: Row = {
  options: { value: "-R --repo --hostname -q --jq --json" },
  subcommands: {
    "status search version help completion": QUERY,
    api: {
      standing: QUERY,
      options: {
        value: "-X --method -f --raw-field -F --field -H --header --input -t --template --cache -p --preview",
      },
      analyse: api,
    },
    auth: {
      subcommands: {
        status: { standing: QUERY, when: [{ option: "-t --show-token", standing: RULES.printSecret }] },
        "token git-credential": RULES.printSecret,
        "login logout refresh switch setup-git": RULES.changeSecret,
      },
    },
    "pr mr issue": {
      subcommands: {
        ...REMOVES,
        "merge accept": { when: [{ unless: "--disable-auto", standing: FORGE_RULES.merge }] },
        "create edit comment review": WITH_BODY,
        close: { when: [{ option: "-d --delete-branch", standing: RULES.deleteResource }] },
      },
    },
    release: { subcommands: { ...REMOVES, "create new edit upload": RULES.release, download: DOWNLOAD } },
    "repo project": {
      subcommands: {
        ...REMOVES,
        "create new edit rename archive transfer": FORGE_RULES.changeRepository,
        sync: {
          when: [
            { operand: /./, standing: FORGE_RULES.changeRepository },
            { option: "--force", standing: FORGE_RULES.changeRepository },
          ],
        },
        clone: { operands: ["value", "within", "value"] },
        "deploy-key": { subcommands: { ...READS, "add delete": RULES.changeSecret } },
      },
    },
    "gist snippet": { subcommands: { ...REMOVES, "create new edit": GIST } },
    workflow: { subcommands: { ...READS, "run enable disable": FORGE_RULES.changeRepository } },
    "run ci cache label ruleset org codespace": { subcommands: { ...REMOVES, download: DOWNLOAD } },
    "secret ssh-key gpg-key token": {
      subcommands: { "list ls": QUERY, "set add create delete remove revoke rotate": RULES.changeSecret },
    },
    variable: {
      subcommands: {
        ...REMOVES,
        // GitLab keeps its secrets among the variables.
        "get export": { analyse: (call) => call.stand(call.program === "glab" ? RULES.printSecret : QUERY) },
        "set update": FORGE_RULES.changeRepository,
      },
    },
    "extension ext extensions": {
      subcommands: { "list search": QUERY, "install upgrade remove": RULES.globalInstall },
    },
    config: {
      subcommands: { list: QUERY, get: { standing: QUERY, when: [{ operand: /token/, standing: RULES.printSecret }] } },
    },
    alias: {
      subcommands: {
        list: QUERY,
        set: {
          analyse(call) {
            const [, text] = call.operands;
            if (!text) return;
            const isShell = call.has("-s --shell") || text.text.startsWith("!");
            const command = isShell ? text.text.replace(/^!/, "") : `${call.program} ${text.text}`;
            call.runShell(literal(command, text), { source: "the alias", origin: "script" });
          },
        },
      },
    },
  },
};

export const FORGES: Family = { rules: FORGE_RULES, programs: { "gh glab": FORGE } };
