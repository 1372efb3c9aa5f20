import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { giveEachTestAUser, jsonLines } from "../faults/support.ts";

giveEachTestAUser();

describe("check", () => {
  test.for([
    [["--", "ls"], 0, "ALLOW"],
    [["--", "echo 'unclosed"], 1, "ERROR"],
    [["--permission", "deny", "--", "git", "push"], 2, "DENY"],
    [["--", "git", "push"], 3, "ASK"],
    [["git", "push", "--json"], 3, "ASK"],
    [["--permission", "approve-all", "--", "git", "push"], 0, "ALLOW"],
  ])("%j exits with %i and says %s", async ([args, status, word], { user }) => {
    const finished = await user.run(["check", ...args]);
    expect([finished.status, finished.stdout.split(" ")[0], finished.stderr]).toEqual([status, word, ""]);
  });

  test("explains each part by outcome, effects and rule", async ({ user }) => {
    const { stdout } = await user.run(["check", "--", "cat README.md && rm -rf ~/photos"]);
    expect(stdout).toMatch(/approved +cat README\.md\n +run +cat\n +read +\S+project\/README\.md\n/);
    expect(stdout).toMatch(/finding +rm -rf ~\/photos\n +run +rm\n +delete +\S+dev\/photos\n +rule +D1\./);
  });

  test("takes several arguments as the words of one command", async ({ user }) => {
    const { stdout } = await user.run(["check", "--json", "--", "echo", "a; git push"]);
    expect(JSON.parse(stdout)).toMatchObject({ decision: "allow", parts: [{ text: "echo 'a; git push'" }] });
  });

  test("resolves paths from --cwd", async ({ user }) => {
    expect(await user.run(["check", "--", "cat credentials"])).toMatchObject({ status: 0 });
    expect(await user.run(["check", "--cwd", "../.aws", "--", "cat credentials"])).toMatchObject({ status: 3 });
  });

  test("neither runs the command nor stores anything", async ({ user }) => {
    expect(await user.run(["check", "--", "touch made"])).toMatchObject({ status: 0 });
    expect([existsSync(join(user.project, "made")), existsSync(user.home)]).toEqual([false, false]);
  });
});

describe("check --batch", () => {
  const line = (user, id, command, settings) =>
    JSON.stringify({ id, request: { kind: "exec", command, cwd: user.project }, settings });

  test("answers in order, and lays each line's settings over that line alone", async ({ user }) => {
    const input = [line(user, "a", "ls; pwd", { deniedCommands: ["pwd"] }), line(user, 2, "ls; pwd")].join("\n");
    const [denied, allowed] = jsonLines((await user.run(["check", "--batch"], { input })).stdout);
    expect(denied).toMatchObject({ id: "a", decision: "deny", result: { offending_command: "pwd" } });
    expect(allowed).toEqual({ id: 2, decision: "allow", rules: expect.any(Array), parts: ["ls", "pwd"] });
  });

  test("reads a byte order mark, CRLF and empty lines like a clean file", async ({ user }) => {
    const lines = [line(user, "a", "ls"), line(user, "b", "git push")];
    const clean = await user.run(["check", "--batch"], { input: `${lines.join("\n")}\n` });
    expect(jsonLines(clean.stdout)).toHaveLength(2);
    expect(await user.run(["check", "--batch"], { input: `\uFEFF${lines.join("\r\n\r\n")}\r\n \r\n` })).toEqual(clean);
  });

  test("puts an error in the place of each bad line", async ({ user }) => {
    const bad = ["{", "[]", '{"id":"c"}', line(user, "d", "ls", { mode: "loud" }), line(user, "e", "ls", 7)];
    const { status, stdout } = await user.run(["check", "--batch"], {
      input: [...bad, line(user, "f", "ls")].join("\n"),
    });
    expect(status).toBe(0);
    expect(jsonLines(stdout).map(({ id, decision, result }) => [id, decision, result?.retryable])).toEqual([
      ...[undefined, undefined, "c", "d", "e"].map((id) => [id, "error", true]),
      ["f", "allow", undefined],
    ]);
  });

  test("answers a line before the next is sent", async ({ user }) => {
    const batch = user.start(["check", "--batch"], { input: null });
    batch.process.stdin.write(`${line(user, "first", "ls")}\n`);
    await expect(batch.waitFor(/"first"/)).resolves.toBeDefined();
  });

  test("ends quietly when its reader leaves", async ({ user }) => {
    const batch = user.start(["check", "--batch"], { input: `${line(user, "a", "ls")}\n`.repeat(20_000) });
    await batch.waitFor(/allow/);
    batch.process.stdout.destroy();
    expect(await batch.finished).toMatchObject({ status: 0, stderr: "" });
  });
});
