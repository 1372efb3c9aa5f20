import type { Rule } from "../../../contract/rule.ts";
import type { Call } from "../../call.ts";
import type { Family, Row } from "../../row.ts";
import { literal } from "../../words.ts";
import { BUILD, formatsUnless, LINT, QUERY } from "../rows.ts";
import { RULES } from "../rules.ts";

const DESTROY: Rule = {
  id: "D1.destroy-infrastructure",
  reason: "It destroys infrastructure, or the record of it.",
  safer: { advice: "Show what would go with a plan.", command: "terraform plan -destroy" },
  examples: {
    match: [
      "terraform destroy",
      "terraform apply -destroy",
      "pulumi destroy --yes",
      "cdk destroy",
      "terraform state rm a.b",
    ],
    noMatch: ["terraform plan -destroy", "terraform state list", "pulumi destroy --preview-only"],
  },
};

const TERRAFORM: Row = {
  singleDash: true,
  help: "-help -version -h -v",
  options: { cwd: "-chdir", value: "-var -target", read: "-var-file", write: "-out -generate-config-out" },
  subcommands: {
    "plan graph version providers": QUERY,
    validate: LINT,
    fmt: formatsUnless("-check"),
    // Only these forms show the values that are marked as sensitive.
    "show output": {
      standing: QUERY,
      when: [
        { option: "-json -raw", standing: "undecided" },
        { operand: /password|secret|token|private_key/i, standing: RULES.printSecret },
      ],
    },
    apply: { standing: RULES.apply, when: [{ option: "-destroy", standing: DESTROY }] },
    "import taint untaint force-unlock": RULES.apply,
    destroy: DESTROY,
    state: {
      dryRun: "-dry-run",
      subcommands: {
        "list show": QUERY,
        rm: DESTROY,
        "mv push replace-provider": RULES.apply,
        pull: RULES.printSecret,
      },
    },
    workspace: { subcommands: { "list show": QUERY, delete: DESTROY } },
    "login logout": RULES.changeSecret,
  },
};

const SHOWS_SECRETS = [{ option: "--show-secrets", standing: RULES.printSecret }];

function ansible(call: Call): void {
  const module = call.value("-m --module-name")?.text.replace(/^.*\./, "") ?? "command";
  const command = call.value("-a --args");
  if (/^(?:ping|setup|debug|stat)$/.test(module)) return;
  call.danger(RULES.apply);
  if (command && /^(?:command|shell|raw)$/.test(module)) {
    call.runShell(literal(command.text, command), {
      source: "the command for the hosts",
      origin: "script",
      cwd: undefined,
    });
  }
}

const REHEARSES = "-C --check --syntax-check --list-hosts --list-tasks --list-tags";

export const INFRASTRUCTURE: Family = {
  rules: { DESTROY },
  programs: {
    "terraform tofu": TERRAFORM,
    terragrunt: {
      ...TERRAFORM,
      subcommands: {
        ...TERRAFORM.subcommands,
        "run run-all stack": {
          analyse: (call) =>
            call.continueAs(
              "terraform",
              call.arguments.filter(({ text }) => text !== "--"),
            ),
        },
      },
    },
    pulumi: {
      options: { cwd: "-C --cwd", value: "-s --stack" },
      dryRun: "--preview-only",
      subcommands: {
        "preview about version whoami logs": { standing: QUERY, when: SHOWS_SECRETS },
        "up update import refresh watch cancel": RULES.apply,
        "destroy down dn": DESTROY,
        stack: {
          when: SHOWS_SECRETS,
          subcommands: { "ls output history export": { standing: QUERY, when: SHOWS_SECRETS }, rm: DESTROY },
        },
        state: { subcommands: { delete: DESTROY } },
        config: { when: SHOWS_SECRETS },
      },
    },
    "cdk aws-cdk cdktf sam serverless sls sst copilot-cli azd amplify eb": {
      subcommands: {
        "deploy bootstrap up sync push publish rollback watch": RULES.deploy,
        "destroy remove delete down terminate": DESTROY,
        "synth synthesize build": { ...BUILD, options: { within: "-o --output" } },
        "diff ls list validate doctor info logs status": QUERY,
      },
    },
    ansible: { dryRun: REHEARSES, options: { value: "-m --module-name -a --args -i -u -e -l" }, analyse: ansible },
    "ansible-playbook ansible-pull": { standing: RULES.apply, dryRun: REHEARSES, options: { value: "-i -e -l -t -u" } },
    "ansible-vault": { subcommands: { "view decrypt edit": RULES.printSecret, rekey: RULES.changeSecret } },
    "ansible-lint": LINT,
    packer: { subcommands: { build: RULES.apply, "validate inspect": QUERY } },
    nomad: {
      when: [
        { operand: "run", standing: RULES.deploy },
        { operand: "stop purge", standing: DESTROY },
      ],
    },
  },
};
