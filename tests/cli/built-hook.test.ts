import { cpSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ALLOWED, askHook, giveEachTestAUser, payload, store, verdictOf } from "../faults/support.ts";
import { BIN } from "../support/gatehouse.ts";

giveEachTestAUser();

function copyOfBuild(user) {
  for (const name of ["gatehouse.cjs", "hook"]) {
    cpSync(join(dirname(BIN), name), join(user.root, "copy", name), { recursive: true });
  }
  return join(user.root, "copy/gatehouse.cjs");
}

test("loads what few requests need from its own folder, with no node_modules near", async ({ user }) => {
  const bin = copyOfBuild(user);
  const fetch = async (url) => {
    const input = payload(user, "", { tool_name: "WebFetch", tool_input: { url } });
    return verdictOf(await user.run(["hook", "claude"], { bin, input })).decision;
  };
  expect([await fetch("https://93.184.216.34/"), await fetch("http://10.1.2.3/")]).toEqual(["allow", "ask"]);

  store(user, "policy.yaml", 'policy: { version: 1, paths: [{ id: vault, glob: "vault/**/*.txt", effect: deny }] }');
  expect(await askHook(user, "cat vault/a/b.txt", { bin })).toMatchObject({ decision: "block", cause: "denylist" });
  expect(await askHook(user, "cat vault/a/b.md", { bin })).toEqual({ decision: "allow" });
});

test("blocks when its bundles are gone, as in the middle of an upgrade", async ({ user }) => {
  const bin = copyOfBuild(user);
  rmSync(join(dirname(bin), "hook"), { recursive: true });
  expect(await user.run(["hook", "claude"], { bin, input: payload(user, ALLOWED) })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("blocked"),
  });
});
