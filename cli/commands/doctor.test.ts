import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { AGENT_IDS } from "../../shared/contract/agent.ts";
import { BIN, createTestHome } from "../../tests/support/gatehouse.ts";

let place;
beforeEach(() => {
  place = createTestHome();
  // No agent of this machine's may be found, let alone started.
  place.env.PATH =
    process.platform === "win32" ? join(process.env.SystemRoot, "System32/WindowsPowerShell/v1.0") : place.root;
});
afterEach(() => place.remove());

async function failuresOf(agent) {
  const { status, stdout } = await place.run(["doctor", "--json", agent]);
  const failures = JSON.parse(stdout)[0].checks.filter((check) => check.status === "fail");
  expect(status).toBe(failures.length > 0 ? 1 : 0);
  expect(failures.filter(({ fix }) => !fix)).toEqual([]);
  return failures.map(({ label, detail, fix }) => `${label}: ${detail} ${fix}`).join("\n");
}

function editSettings(change) {
  const text = readFileSync(join(place.userHome, ".claude/settings.json"), "utf8");
  place.write({ ".claude/settings.json": change(text) });
}

const inJson = (path) => JSON.stringify(path).slice(1, -1);

describe("gatehouse doctor", () => {
  it("says so when there is no agent", async () => {
    expect(await place.run(["doctor"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Not found: Claude Code"),
    });
  });

  it("fails an agent that is there and not connected", async () => {
    place.write({ ".gemini/settings.json": "{}" });
    expect(await failuresOf("gemini")).toContain("gatehouse install gemini");
  });

  it("has every probe blocked even under --god, and leaves nothing in the inbox or the log", async () => {
    for (const agent of AGENT_IDS) await place.run(["install", agent]);
    const gate = await place.serve(["--god"]);
    const statuses = JSON.parse((await place.run(["doctor", "--json"])).stdout);
    const failures = statuses.flatMap(({ checks }) => checks.filter(({ status }) => status === "fail"));
    expect(failures).toMatchObject([{ label: "Codex trusts the hooks" }]);
    expect(statuses.filter(({ checks }) => checks.some(({ label }) => label.includes("probe")))).toHaveLength(6);
    expect(await gate.call("listWaiting")).toEqual([]);
    expect((await place.run(["log", "--json"])).stdout).toBe("");
  });

  it.each([
    [
      "claude",
      { "project/.claude/settings.local.json": '{ "disableAllHooks": true }' },
      'Remove "disableAllHooks" from',
    ],
    ["claude", { ".claude/settings.json": "{ broken" }, "line 1 is not valid JSON"],
    ["claude", { ".config/gatehouse/settings.json": "{ broken" }, "Every call ends in an error"],
    ["codex", { ".codex/config.toml": "[features]\r\nhooks = false" }, "Remove features.hooks = false"],
    [
      "gemini",
      { "project/.gemini/settings.json": '{ "hooksConfig": { "disabled": ["gatehouse"] } }' },
      "hooksConfig.disabled",
    ],
    ["copilot", { ".copilot/settings.json": '{ "disableAllHooks": true }' }, "disableAllHooks"],
  ])("finds what keeps %s from being gated: %j", async (agent, files, message) => {
    await place.run(["install", agent]);
    place.write(files);
    expect(await failuresOf(agent)).toContain(message);
  });

  it.each([
    ["a shorter time-out", (text) => text.replace('"timeout": 86400', '"timeout": 60'), "differs from what"],
    ["a comment", (text) => `// mine\n${text}`, "cannot read a file with comments"],
    ["a Node that is gone", (text) => text.replaceAll(inJson(dirname(process.execPath)), "/gone"), "is gone"],
    ["another home", (text) => text.replaceAll(inJson(place.home), inJson(place.project)), "never reach the console"],
    [
      "a script that says nothing",
      (text) => text.replaceAll(inJson(BIN), inJson(join(place.userHome, "empty.cjs"))),
      "may go ungated",
    ],
  ])("finds a hook with %s", async (_, change, message) => {
    place.write({ "empty.cjs": "" });
    await place.run(["install", "claude"]);
    editSettings(change);
    expect(await failuresOf("claude")).toContain(message);
  });
});
