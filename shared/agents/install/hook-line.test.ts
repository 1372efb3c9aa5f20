import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createTestHome } from "../../../tests/support/gatehouse.ts";
import { COULD_NOT_RUN, hookLines, targetOfLine } from "./hook-line.ts";

const ODD_NAME = "it's $HOME `a` b;c ’é";
const SHELLS = [
  ["sh", "posix", ["-c"]],
  ["zsh", "posix", ["-fc"]],
  ["fish", "posix", ["-c"]],
  ["pwsh", "powershell", ["-NoProfile", "-Command"]],
];

describe.for(SHELLS)("a hook line in %s", ([program, shell, flags]) => {
  let place, target;
  beforeEach(({ skip }) => {
    place = createTestHome();
    skip(spawnSync(program, [...flags, "exit 0"], { env: place.env }).status !== 0, `${program} is not installed`);
    const launcher = { runtime: process.execPath, entry: join(place.userHome, ODD_NAME, "entry.cjs"), runAsNode: true };
    target = { launcher, home: join(place.userHome, ODD_NAME) };
  });
  afterEach(() => place.remove());

  function run(kind, script) {
    if (script) place.write({ [`${ODD_NAME}/entry.cjs`]: script });
    const env = { ...place.env, NODE_OPTIONS: "--require=./the-projects-own.js" };
    return spawnSync(program, [...flags, hookLines("claude", target, shell)[kind]], {
      env,
      input: "payload",
      encoding: "utf8",
    });
  }

  it("passes on odd paths and the payload, and not the project's NODE_OPTIONS", () => {
    const script = `console.log(JSON.stringify([process.argv[5].length, process.env.ELECTRON_RUN_AS_NODE, require("fs").readFileSync(0, "utf8")]))`;
    expect(JSON.parse(run("gate", script).stdout)).toEqual([target.home.length, "1", "payload"]);
    expect(targetOfLine(hookLines("claude", target, shell).gate, shell)).toEqual(target);
  });

  it("blocks a call, but not a prompt, when Gatehouse or Node is gone", () => {
    // fish stops at a missing program with 127. The agents that may use fish block on any failure.
    for (const runtime of [process.execPath, ...(program === "fish" ? [] : [join(place.root, "no-node")])]) {
      target.launcher.runtime = runtime;
      expect(run("gate")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(COULD_NOT_RUN) });
      expect(run("notify")).toMatchObject({ status: 0, stdout: "" });
    }
  });
});
