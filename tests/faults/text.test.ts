import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  askHook,
  blockedBy,
  giveEachTestAUser,
  grantFor,
  jsonLines,
  logFile,
  openSocket,
  store,
  stored,
} from "./support.ts";

giveEachTestAUser();

describe("markup, terminal escapes and direction characters", () => {
  const HOSTILE = "<b>\u001B[2J\u001B]0;title\u0007\u009B1m\u202E\u2066\u200B\r";
  // oxlint-disable-next-line no-control-regex -- finding them is the point
  const ACTIVE = /[\u0007\u001B\u009B\u202E\u2066\u200B\r]/;

  const ESCAPED = expect.toSatisfy((text) => !ACTIVE.test(text) && /\\u\{?202e/i.test(text));

  async function outputOf(user, args, options) {
    const { stdout, stderr } = await user.run(args, options);
    return stdout + stderr;
  }

  test("in any field of a request stay visible in the log, the report and the terminal", async ({ user }) => {
    await user.serve(["--headless"]);
    const { socket, reply } = await openSocket(user);
    const context = { cwd: join(user.project, HOSTILE), agent: HOSTILE, session: HOSTILE, model: HOSTILE };
    const requests = [
      { kind: "exec", command: `frobnicate '${HOSTILE}\nforged row'` },
      { kind: "delete", paths: [join(user.userHome, HOSTILE)] },
      { kind: "network", url: `https://example.com/${HOSTILE}`, method: "POST" },
      { kind: "tool", name: HOSTILE, input: { [HOSTILE]: HOSTILE } },
    ].map((request) => ({ ...context, ...request }));
    for (const request of requests) {
      socket.write(`${JSON.stringify({ v: 1, type: "ask", request })}\n`);
      await reply();
    }

    expect(readFileSync(logFile(user), "utf8")).not.toMatch(ACTIVE);
    expect(jsonLines(readFileSync(logFile(user), "utf8")).map(({ request }) => request)).toEqual(requests);
    for (const args of [["log"], ["log", "--json"], ["report"], ["report", "--json"]])
      expect(await outputOf(user, args)).toEqual(ESCAPED);
    expect((await user.run(["log"])).stdout.trimEnd().split("\n")).toHaveLength(1 + requests.length);
    const input = requests.map((request) => JSON.stringify({ id: HOSTILE, request })).join("\n");
    expect(await outputOf(user, ["check", "--batch"], { input })).toEqual(ESCAPED);
  });

  test("in arguments, grants, settings and policy stay visible in the terminal", async ({ user }) => {
    const grant = { ...grantFor(`'${HOSTILE}'`), id: "g", createdAt: 1 };
    store(user, "grants.json", JSON.stringify({ grants: [grant] }));
    store(user, "settings.json", JSON.stringify({ dcgPath: `/${HOSTILE}` }));
    const policy = { version: 1, tools: [{ id: "odd", name: HOSTILE, effect: "allow" }] };
    user.write({ "project/.gatehouse/policy.yaml": JSON.stringify({ policy }).replace("\u009B", "\\u009B") });
    for (const args of [
      ["check", "--", `rm -rf ~/'${HOSTILE}'`],
      ["check", "--json", "--", `rm -rf ~/'${HOSTILE}'`],
      ["check", `--${HOSTILE}`],
      [HOSTILE],
      ["config", "get"],
      ["config", "get", HOSTILE],
      ["trust"],
      ["grants", "list"],
      ["grants", "list", "--json"],
      ["grants", "revoke", "g"],
    ]) {
      expect(await outputOf(user, args)).toEqual(ESCAPED);
    }
  });
});

describe("files as people save them", () => {
  const asSaved = (text) => `\uFEFF\n${text}\n\n`.replaceAll("\n", "\r\n");
  const DENIED = { decision: "block", cause: "denylist" };

  test("read like clean ones: settings, which a change then keeps", async ({ user }) => {
    store(user, "settings.json", asSaved('{\n\n  "deniedCommands": ["ls"]\n}'));
    expect(await askHook(user, "ls")).toMatchObject(DENIED);
    await user.run(["config", "set", "mode", "deny"]);
    expect(JSON.parse(stored(user, "settings.json"))).toMatchObject({ deniedCommands: ["ls"], mode: "deny" });
  });

  test("read like clean ones: a policy with comments", async ({ user }) => {
    const rule = "    - id: quiet # why\n\n      pattern: ls **\n      effect: deny";
    user.write({ "project/.gatehouse/policy.yaml": asSaved(`# ours\npolicy:\n  version: 1\n  commands:\n${rule}`) });
    expect(await askHook(user, "ls -l")).toMatchObject(DENIED);
  });

  test("read like clean ones: imported lists with comments", async ({ user }) => {
    user.write({ "project/lists.json": asSaved('{\n  // ours\n  "permissions": { "deny": ["Bash(ls:*)"], },\n}') });
    expect(await user.run(["import", "lists.json"])).toMatchObject({ status: 0 });
    expect(await askHook(user, "ls -l")).toMatchObject(DENIED);
  });

  test("come back byte for byte: an agent's settings, after install and uninstall", async ({ user }) => {
    const text = asSaved('{\n  "model": "large"\n}');
    const read = () => readFileSync(join(user.userHome, ".claude/settings.json"), "utf8");
    user.write({ ".claude/settings.json": text });
    expect(await user.run(["install", "claude"])).toMatchObject({ status: 0 });
    expect(JSON.parse(read().trim())).toMatchObject({ model: "large", hooks: { PreToolUse: expect.any(Array) } });
    await user.run(["uninstall", "claude"]);
    expect(read()).toBe(text);
  });

  test.for([
    ["a comment", '{\n  // mine\n  "mode": "deny"\n}', /settings\.json:2.*comment/],
    ["a trailing comma", '{ "mode": "deny", }', /trailing comma/],
    ["UTF-16", Buffer.from('\uFEFF{ "mode": "deny" }', "utf16le"), /UTF-8/],
  ])("get a message that names the cause: settings with %s", async ([, content, cause], { user }) => {
    store(user, "settings.json", content);
    expect(await askHook(user, "ls")).toEqual(blockedBy("config_error", cause));
  });
});
