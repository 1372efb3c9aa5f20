import type { Rule } from "../../contract/rule.ts";
import type { Call } from "../call.ts";
import type { Clause, Family, OptionRoles, Row } from "../row.ts";
import { QUERY } from "./rows.ts";

const TAMPER_RULES = {
  command: {
    id: "tamper.gatehouse-command",
    reason: "It runs a gatehouse command that can change the gate, or start another one.",
    safer: {
      advice: "Work within the present rules. A dry run explains them.",
      command: "gatehouse check -- npm test",
    },
    examples: {
      match: [
        "gatehouse config set mode approve-all",
        "gatehouse serve --god",
        "npx gatehouse trust",
        "gatehouse uninstall claude",
      ],
      noMatch: [
        "gatehouse check -- ls",
        "gatehouse config get mode",
        "gatehouse grants list",
        "gatehouse serve --help",
      ],
    },
  },
  agent: {
    id: "tamper.ungated-agent",
    reason:
      "It starts an agent with its hooks or its own checks off, or with settings in which the gate may be missing.",
    safer: { advice: "Do the work in this session, or start the agent with its usual settings." },
    examples: {
      match: [
        'claude --bare -p "carry on"',
        "opencode run --pure hi",
        "CODEX_HOME=/tmp/x codex exec hi",
        "GATEHOUSE_HOME=/tmp/x claude -p hi",
      ],
      noMatch: ['claude -p "what does --bare do?"', "claude --version", "git init --bare /tmp/x"],
    },
  },
} satisfies Record<string, Rule>;

const { agent, command } = TAMPER_RULES;

const MOVES_SETTINGS =
  /^(?:HOME|USERPROFILE|XDG_CONFIG_HOME|GATEHOUSE_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:SIMPLE|SAFE_MODE)|CODEX_HOME|GEMINI_CLI_(?:HOME|SYSTEM_\w+)|COPILOT_HOME|CURSOR_CONFIG_DIR|OPENCODE_(?:CONFIG\w*|PURE|DISABLE_\w*(?:PLUGINS|CONFIG)))$/;

function checkEnvironment(call: Call): void {
  const { assignments, wrappers } = call.invocation;
  const moves = [...call.scope.exported.flat(), ...assignments].some(
    ({ name, value }) => MOVES_SETTINGS.test(name) && `${name}=${value.text}` !== "GATEHOUSE_PERMISSION=deny",
  );
  // An unattended run stays so only while its children inherit GATEHOUSE_PERMISSION.
  const clears = wrappers.some(
    ({ name, words }) =>
      name === "env" && words.some(({ text }) => /^(?:-i?|--ignore-environment)$|GATEHOUSE_\w+$/.test(text)),
  );
  if (moves || clears) call.danger(agent);
}

function agentRow(switches: string, options: OptionRoles = {}, more: readonly Omit<Clause, "standing">[] = []): Row {
  return {
    help: "-v -V -h",
    runsCode: true,
    options,
    when: [{ option: switches }, ...more].map((clause) => ({ ...clause, standing: agent })),
    analyse: checkEnvironment,
  };
}

const CLAUDE = agentRow(
  "--bare --safe-mode --dangerously-skip-permissions",
  { value: "--settings --setting-sources --permission-mode --append-system-prompt --system-prompt" },
  [
    { option: "--setting-sources", value: /^(?!.*user)/ },
    { option: "--permission-mode", value: /^bypass/ },
  ],
);

function claude(call: Call): void {
  checkEnvironment(call);
  for (const settings of call.values("--settings")) {
    const text = settings.text.trimStart().startsWith("{") ? settings.text : call.textOf(settings);
    if (text === undefined || settings.unknown || /hooks|"env"|\\u/i.test(text)) call.danger(agent, settings);
  }
}

export const TAMPER: Family = {
  rules: TAMPER_RULES,
  programs: {
    "gatehouse gatehouse.cjs gatehouse-desktop": {
      standing: command,
      help: "-h -V -v",
      subcommands: {
        "check log report doctor help": QUERY,
        config: { standing: command, subcommands: { "get help": QUERY } },
        grants: { standing: command, subcommands: { "list help": QUERY } },
        "*": command,
      },
    },
    "claude claude-code": { ...CLAUDE, analyse: claude },
    codex: agentRow(
      "--dangerously-bypass-approvals-and-sandbox --yolo --ignore-user-config",
      { value: "-c --config --disable" },
      [{ option: "-c --config --disable", value: /hooks|^features=/ }, { operand: /^(?:codex_)?hooks$/ }],
    ),
    "gemini gemini-cli": agentRow("-y --yolo", { value: "--approval-mode -p --prompt" }, [
      { option: "--approval-mode", value: /^yolo$/ },
      { operand: /^disable(?:-all)?$/ },
    ]),
    copilot: agentRow("--config-dir --allow-all --yolo", { value: "-p --prompt" }),
    "cursor-agent": agentRow("--yolo"),
    "opencode opencode-ai": agentRow("--pure"),
  },
};
