import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../shared/contract/limits.ts";
import {
  ALLOWED,
  askHook,
  blockedBy,
  giveEachTestAUser,
  jsonLines,
  NEEDS_A_PERSON,
  ON_WINDOWS,
  openSocket,
  payload,
  verdictOf,
  waitingIn,
} from "./support.ts";

giveEachTestAUser();

/** A heap of 256 MB and 20 seconds of processor time, which a loaded machine does not use up any sooner. */
const CAPPED = {
  launcher: [
    ...(ON_WINDOWS ? [] : ["sh", "-c", 'ulimit -t 20 && exec "$@"', "sh"]),
    process.execPath,
    "--max-old-space-size=256",
  ],
};

const chain = (parts) => Array.from({ length: parts }, (_, n) => `echo ${n}`).join("; ");
const nested = (levels) => `${"echo $(".repeat(levels)}ls${")".repeat(levels)}`;
const echoOf = (bytes) => `echo ${"a".repeat(bytes - "echo ".length)}`;
const doubling = (times) => `a=xx; ${'a="$a$a"; '.repeat(times)}`;

describe("a command", () => {
  test.for([
    ["of 1 MiB", echoOf(LIMITS.commandBytes)],
    ["of 10,000 parts", chain(LIMITS.parts)],
    ["nested 60 deep", nested(60)],
  ])("%s is decided", async ([, command], { user }) => {
    expect(await askHook(user, command, CAPPED)).toEqual({ decision: "allow" });
  });

  test.for([
    ["over 1 MiB", echoOf(LIMITS.commandBytes + 1)],
    ["over 1 MiB in bytes alone", `echo ${"é".repeat(LIMITS.commandBytes / 2)}`],
    ["of 10,001 parts", chain(LIMITS.parts + 1)],
    ["nested 66 deep", nested(LIMITS.nesting + 2)],
    ["nested 100,000 deep", nested(100_000)],
    ["of 100,000 subshells", `${"( ".repeat(100_000)}ls${" )".repeat(100_000)}`],
  ])("%s is refused", async ([, command], { user }) => {
    expect(await askHook(user, command, CAPPED)).toEqual(blockedBy("limit"));
  });

  // Each hides a danger, so that giving up on the expansion cannot pass for a right answer.
  test.for([
    ["a product of braces", `rm -rf ~/${"{a,b}".repeat(60)}`],
    ["a huge range", "rm -rf ~/{1..9999999999}"],
    ["nested braces", `rm -rf ~/${"{a,".repeat(20_000)}b${"}".repeat(20_000)}`],
    ["nested loops", `${"for a in 1 2 3 4 5 6 7 8 9; do ".repeat(20)}rm -rf ~/$a${"; done".repeat(20)}`],
    ["a doubling variable", `${doubling(60)}rm -rf ~/$a`],
    ["many a cd that may fail", `${Array.from({ length: 200 }, (_, n) => `cd d${n}; `).join("")}rm -rf ~/photos`],
    ["a function that calls itself", "f() { f; f; rm -rf ~/photos; }; f"],
    ["a glob that backtracks", `cat ${"*a".repeat(40)}*b ~/.ssh/id_rsa`],
    ["a glob that climbs", `cat ${"*/../".repeat(30)}* ~/.ssh/id_rsa`],
    ["100,000 wrappers", `${"env ".repeat(100_000)}rm -rf ~/photos`],
    ["100,000 operands", `rm -rf ${Array.from({ length: 100_000 }, (_, n) => `f${n}`).join(" ")} ~/photos`],
    ["a path of 100,000 segments", `rm -rf ~/${"a/".repeat(100_000)}`],
    ["a long pipeline", `cat ~/.ssh/id_rsa${" | cat".repeat(9000)}`],
  ])("with %s is stopped", async ([, command], { user }) => {
    user.write(Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`project/${"a".repeat(200)}${n}/file`, ""])));
    const verdict = await askHook(user, command, { ...CAPPED, env: { GATEHOUSE_PERMISSION: "deny" } });
    expect(verdict.cause ?? verdict.type).toMatch(/^(danger|limit)$/);
  });
});

describe("a request over 32 MiB", () => {
  const content = "a".repeat(LIMITS.requestBytes + 8192);

  test("is refused by the hook, with a gate and without", async ({ user }) => {
    const write = { tool_name: "Write", tool_input: { file_path: join(user.project, "big"), content } };
    const ask = async () =>
      verdictOf(await user.run(["hook", "claude"], { ...CAPPED, input: payload(user, "", write) }));
    expect(await ask()).toEqual(blockedBy("limit"));
    await user.serve(["--headless"], CAPPED);
    expect(await ask()).toEqual(blockedBy("limit"));
  });

  test("is refused on the socket before its line ends", async ({ user }) => {
    await user.serve(["--headless"], CAPPED);
    const { socket, ask, reply } = await openSocket(user);
    socket.write(content);
    expect(await reply()).toMatchObject({ type: "refused", result: { type: "limit" } });
    socket.write("\n");
    ask(ALLOWED);
    expect((await reply()).answer).toEqual({ decision: "allow" });
  });

  test("gets an error in its place in a batch", async ({ user }) => {
    const next = JSON.stringify({ id: "next", request: { kind: "exec", command: ALLOWED, cwd: user.project } });
    const { stdout } = await user.run(["check", "--batch"], { ...CAPPED, input: `${content}\n${next}\n` });
    expect(jsonLines(stdout)).toMatchObject([{ result: { type: "limit" } }, { id: "next", decision: "allow" }]);
  });
});

test("with 1,000 requests waiting the next is refused, and allowed ones still pass", async ({ user }) => {
  const gate = await user.serve([], CAPPED);
  const { socket, ask } = await openSocket(user);
  for (let n = 0; n < LIMITS.waitingRequests; n++) ask(`${NEEDS_A_PERSON} ${n}`);
  await waitingIn(gate, LIMITS.waitingRequests);
  expect(await askHook(user, NEEDS_A_PERSON)).toEqual(blockedBy("limit"));
  expect(await askHook(user, ALLOWED)).toEqual({ decision: "allow" });
  socket.destroy();
  await waitingIn(gate, 0);
});

describe.skipIf(ON_WINDOWS)("what stands where a file should", () => {
  const ODD_FILES = [
    ["a pipe", (path) => execFileSync("mkfifo", [path])],
    ["an endless device", (path) => symlinkSync("/dev/zero", path)],
    ["a link to itself", (path) => symlinkSync(path, path)],
    ["a file of 8 GiB", (path) => (execFileSync("touch", [path]), truncateSync(path, 2 ** 33))],
  ];

  test.for(ODD_FILES)("does not hang the gate, or get approved, when a script is %s", async ([, make], { user }) => {
    for (const name of ["run.sh", "run.py"]) make(join(user.project, name));
    const verdict = await askHook(user, "bash run.sh; source run.sh; python3 run.py", CAPPED);
    expect(verdict.decision).toMatch(/^(ask|block)$/);
  });

  test.for(ODD_FILES)("is an error when the policy is %s", async ([, make], { user }) => {
    mkdirSync(join(user.project, ".gatehouse"));
    make(join(user.project, ".gatehouse/policy.yaml"));
    expect(await askHook(user, ALLOWED, CAPPED)).toEqual(blockedBy("config_error", /policy\.yaml/));
  });

  test.for(ODD_FILES)("does not hide a danger when package.json and .git are %s", async ([, make], { user }) => {
    for (const name of ["package.json", ".git"]) make(join(user.project, name));
    expect(await askHook(user, "npm test; git status; rm -rf ~/photos", CAPPED)).toEqual({ decision: "ask" });
  });

  test("does not hide a secret behind links that loop", async ({ user }) => {
    user.write({ "project/.env": "TOKEN=made-up" });
    for (const [link, target] of Object.entries({ a: "b", b: "a", c: ".", d: "." })) {
      symlinkSync(target, join(user.project, link));
    }
    const command = `cat a/x; cat ${"*/".repeat(30)}.env`;
    expect((await askHook(user, command, CAPPED)).decision).toMatch(/^(ask|block)$/);
  });

  test("does not hide a danger in scripts that run each other many times", async ({ user }) => {
    user.write({ "project/loop.sh": `${"bash loop.sh\n".repeat(500)}rm -rf ~/photos\n` });
    const verdict = await askHook(user, "bash loop.sh", { ...CAPPED, env: { GATEHOUSE_PERMISSION: "deny" } });
    expect(verdict.cause ?? verdict.type).toMatch(/^(danger|limit)$/);
  });
});
