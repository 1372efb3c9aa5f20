import { expect, test } from "vitest";
import { nextTime } from "./next-time.ts";

test.each([
  ["23:30", new Date(2026, 0, 31, 23, 30)],
  ["08:00", new Date(2026, 1, 1, 8)],
  ["22:00", new Date(2026, 1, 1, 22)],
])("at ten in the evening, %s is the next such time", (clock, expected) => {
  expect(nextTime(clock, new Date(2026, 0, 31, 22).getTime())).toBe(expected.getTime());
});
