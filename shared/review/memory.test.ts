import { expect, test } from "vitest";
import { createProcessMemory } from "./memory.ts";

test("forgets what has expired, and the oldest once it is full", () => {
  const memory = createProcessMemory();
  for (let index = 0; index < 3_000; index++) memory.set(String(index), index, 600_000);
  memory.set("expired", 1, -1);
  expect(["0", "2999", "expired"].map((key) => memory.get(key))).toEqual([undefined, 2999, undefined]);
});
