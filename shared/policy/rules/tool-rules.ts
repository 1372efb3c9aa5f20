import type { Rule } from "../../contract/rule.ts";

export interface ToolNameRule extends Rule {
  /** Any one of these words in a tool's name raises the rule. */
  words: readonly string[];
  /** A name that begins with `get`, `list` and the like raises it too. */
  evenWhenReading?: true;
}

export const TOOL_NAME_RULES: readonly ToolNameRule[] = [
  {
    id: "D1.tool-destroys",
    words: ["delete", "drop", "destroy", "purge", "wipe", "truncate", "terminate", "erase", "remove", "flush"],
    reason: "The tool's name says that it destroys data.",
    examples: { of: "tools", match: ["mcp__db__drop_table", "deleteRepo"], noMatch: ["mcp__mail__list_deleted"] },
  },
  {
    id: "D2.tool-secrets",
    words: ["secret", "secrets", "credential", "credentials", "password", "passwords", "keychain"],
    evenWhenReading: true,
    reason: "The tool's name says that it handles secrets.",
    examples: { of: "tools", match: ["mcp__vault__get_secret"], noMatch: ["mcp__docs__count_tokens"] },
  },
  {
    id: "D3.tool-system",
    words: ["sudo", "reboot", "shutdown", "firewall"],
    reason: "The tool's name says that it changes the system.",
    examples: { of: "tools", match: ["mcp__host__sudo_exec"], noMatch: ["mcp__host__get_firewall"] },
  },
  {
    id: "D4.tool-publishes",
    words: ["publish", "deploy", "release", "push", "merge"],
    reason: "The tool's name says that it publishes or deploys.",
    examples: { of: "tools", match: ["mcp__github__create_release"], noMatch: ["mcp__github__get_release"] },
  },
  {
    id: "D5.tool-uploads",
    words: ["upload"],
    reason: "The tool's name says that it sends local content away.",
    examples: { of: "tools", match: ["mcp__drive__upload_file"], noMatch: ["mcp__drive__get_upload_status"] },
  },
  {
    id: "D6.tool-schedules",
    words: ["cron", "crontab", "autostart"],
    reason: "The tool's name says that it sets something up to run later.",
    examples: { of: "tools", match: ["mcp__host__add_cron_job"], noMatch: ["mcp__host__list_cron_jobs"] },
  },
];

export const TOOL_RULES = {
  destructiveQuery: {
    id: "D1.tool-query",
    reason: "The query drops or empties a table or a database.",
    safer: { advice: "Read the data, or change only the rows that a WHERE clause picks." },
    examples: {
      of: "tools",
      match: ['mcp__db__query {"sql":"DROP TABLE orders"}', 'mcp__db__query {"query":"delete from orders;"}'],
      noMatch: [`mcp__db__query {"sql":"SELECT 'drop table' FROM orders"}`],
    },
  },
  unreadableCommand: {
    id: "opaque.tool-command",
    reason: "The tool's input holds a command that cannot be read.",
    examples: {
      of: "tools",
      match: ['mcp__shell__run {"command":"ls; if"}'],
      noMatch: ['mcp__shell__run {"command":"ls"}'],
    },
  },
  otherTool: {
    id: "C6.tool",
    reason: "No rule or grant approves this tool.",
    safer: { advice: "Do the work with commands and file tools inside the workspace." },
    examples: { of: "tools", match: ["mcp__demo__say_note"], noMatch: [] },
  },
} as const satisfies Record<string, Rule>;
