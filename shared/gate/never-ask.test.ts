import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eventually, NEVER_ASK, tempGate } from "../../tests/support/temp-gate.ts";

const AUTO_DENIED = { decision: "deny", result: { status: "denied", type: "auto_deny" } };

test("it is off by default, so a command that nothing approves waits for a person", async () => {
  const { park, exec, api } = tempGate();
  await park(exec("zap"));
  expect(await api.listWaiting()).toMatchObject([{ request: { command: "zap" }, explanation: { decision: "ask" } }]);
});

test("it holds after a restart: approved commands run, others are denied, and none prompts", async () => {
  const { api, place } = tempGate();
  await api.updateSettings({ ...NEVER_ASK, allowedCommands: ["zonk"] });
  const { run, gate } = tempGate({}, place);
  const topics = new Set();
  gate.subscribe((topic) => topics.add(topic));
  expect(await run("zonk")).toEqual({ decision: "allow" });
  expect(await run("zonk && zap")).toMatchObject({ result: { ...AUTO_DENIED.result, offending_command: "zap" } });
  expect(await run('zap "open')).toMatchObject({ result: { type: "parse_error", retryable: true } });
  expect(topics).not.toContain("queue");
});

test("turning it on denies the waiting commands at once, and leaves every other kind waiting", async () => {
  const { park, exec, readSecret, api, project } = tempGate();
  const commands = [await park(exec("zap")), await park(exec("git push")), await park(exec("zonk", { session: "s2" }))];
  await park(readSecret());
  await park({ kind: "network", url: "https://example.com", method: "POST", cwd: project });
  await park({ kind: "tool", name: "mcp__zap__it", input: {}, cwd: project });
  await api.updateSettings(NEVER_ASK);
  expect((await api.listWaiting()).map(({ request }) => request.kind)).toEqual(["read", "network", "tool"]);
  expect(await Promise.all(commands.map(({ answer }) => answer))).toMatchObject([
    AUTO_DENIED,
    AUTO_DENIED,
    AUTO_DENIED,
  ]);
});

test.each(["autoApprovalEnabled", "alwaysAllowExecute"])("with %s off, commands prompt as before", async (toggle) => {
  const { park, exec, api } = tempGate();
  await api.updateSettings({ ...NEVER_ASK, [toggle]: false });
  const { answer } = await park(exec("zap"));
  await api.updateSettings({ [toggle]: true });
  expect(await answer).toMatchObject(AUTO_DENIED);
});

test("an automatic denial has none of a rejection's effects: no feedback, and the turn goes on", async () => {
  const { park, readSecret, run, api } = tempGate();
  await api.updateSettings(NEVER_ASK);
  await park(readSecret({ turn: "t1" }));
  const denied = await run("zap", { turn: "t1" });
  expect(denied).toMatchObject(AUTO_DENIED);
  expect(denied.result).not.toHaveProperty("feedback");
  expect(await run("ls", { turn: "t1" })).toEqual({ decision: "allow" });
  expect(await api.listWaiting()).toHaveLength(1);
});

test("a real click on Decline is still a user's rejection", async () => {
  const { park, readSecret, api } = tempGate();
  await api.updateSettings(NEVER_ASK);
  const { id, answer } = await park(readSecret());
  await api.answer({ ids: [id], verdict: "decline", scope: "once", feedback: "Not that file" });
  expect(await answer).toMatchObject({ result: { type: "user_rejection", feedback: "Not that file" } });
});

describe("for any command and settings", () => {
  const parts = [
    "ls",
    "zap",
    "zonk a",
    "git push",
    "rm -rf ~/photos",
    "cat .env",
    "$X",
    "sudo ls",
    "echo 'open",
    "npm i",
  ];
  const operator = fc.constantFrom(" && ", " || ", "; ", " | ", " & ", "\n");
  const command = fc
    .tuple(fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }), operator)
    .map(([chosen, between]) => chosen.join(between));
  const settings = fc.record({
    allowedCommands: fc.subarray(["*", "zap", "zonk", "git push", "sudo"]),
    deniedCommands: fc.subarray(["zonk", "git"]),
    destructiveCommandGuardEnabled: fc.boolean(),
    builtinCommandRules: fc.boolean(),
  });

  test("it turns an ask into a denial, and changes nothing else", async () => {
    const { gate, exec } = tempGate();
    const seen = new Set();
    const property = fc.asyncProperty(command, settings, async (text, chosen) => {
      const before = (await gate.check(exec(text), chosen)).decision;
      const after = (await gate.check(exec(text), { ...chosen, ...NEVER_ASK })).decision;
      seen.add(before);
      expect(after).toBe(before === "ask" ? "deny" : before);
    });
    await fc.assert(property, { seed: 7, numRuns: 300 });
    expect(seen.size).toBe(4);
  });

  test("turning it on leaves no command waiting, and lets none of them run", async () => {
    const { gate, run, api } = tempGate();
    let drained = 0;
    const property = fc.asyncProperty(fc.array(command, { maxLength: 6 }), settings, async (texts, chosen) => {
      await api.updateSettings({ ...chosen, alwaysDenyUnapprovedCommands: false });
      const pending = new Set(texts.map((text) => run(text)));
      for (const answer of pending) void answer.then(() => pending.delete(answer));
      await eventually(() => expect(gate.queue.shown()).toHaveLength(pending.size));
      const waiting = [...pending];
      await api.updateSettings(NEVER_ASK);
      expect(gate.queue.all()).toEqual([]);
      expect(await Promise.all(waiting)).toMatchObject(waiting.map(() => AUTO_DENIED));
      drained += waiting.length;
    });
    await fc.assert(property, { seed: 7, numRuns: 25 });
    expect(drained).toBeGreaterThan(10);
  });
});
