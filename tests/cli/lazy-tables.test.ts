import { dirname, join } from "node:path";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";
import { expect, test } from "vitest";
import { FAMILIES } from "../../shared/effects/families.ts";
import { createGate } from "../../shared/gate/gate.ts";
import { RULEBOOK } from "../../shared/policy/rulebook.ts";
import { giveEachTestAUser } from "../faults/support.ts";
import { BIN } from "../support/gatehouse.ts";

giveEachTestAUser();

const folder = join(dirname(BIN), "hook");

function loadBundle(name) {
  if (!name.startsWith("./")) return createRequire(BIN)(name);
  const bundle = { exports: {} };
  runInThisContext(readFileSync(join(folder, name), "utf8"))(bundle, bundle.exports, loadBundle);
  return bundle.exports;
}

test("the hook's engine, which loads tables on demand, explains every example as the source does", async ({ user }) => {
  const options = { home: user.home, env: user.env, hasConsole: false };
  const built = loadBundle(`./${readdirSync(folder).find((name) => name.startsWith("gate-"))}`).createGate(options);
  const source = createGate(options);
  const programs = FAMILIES.flatMap((family) => Object.keys(family.programs).flatMap((names) => names.split(" ")));
  const commands = [
    ...RULEBOOK.flatMap(({ examples }) => [...examples.match, ...examples.noMatch]),
    ...programs.map((name) => `'${name.replace("*", "x")}' file`),
  ];
  for (const command of commands) {
    const request = { kind: "exec", command, cwd: user.project };
    expect(await built.check(request)).toEqual(await source.check(request));
  }
});
