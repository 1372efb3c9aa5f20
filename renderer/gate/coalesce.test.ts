import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { coalesce } from "./coalesce.ts";

test("calls during a run share one later run, and wait for it", async () => {
  let source = "old";
  const seen = [];
  const refresh = coalesce(async () => {
    const value = source;
    await setImmediate();
    seen.push(value);
  });
  void refresh();
  await Promise.resolve();
  source = "new";
  await Promise.race([refresh(), refresh(), refresh()]);
  expect(seen).toEqual(["old", "new"]);
});

test("a failed run does not stop the next", async () => {
  const runs = [() => Promise.reject(new Error("down")), () => Promise.resolve()];
  const refresh = coalesce(() => runs.shift()());
  await expect(refresh()).rejects.toThrow("down");
  await expect(refresh()).resolves.toBeUndefined();
});
