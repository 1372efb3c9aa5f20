import fc from "fast-check";
import { expect, test } from "vitest";
import { splitByMarks, splitRows } from "./text-rows.ts";

test("rows hold the whole text, and none splits a character", () => {
  const piece = fc.constantFrom("\n", "a", "😀", "x".repeat(1999), "😀".repeat(1500));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      const rows = splitRows(text).map(({ start, end, line }) => (line > 1 ? "\n" : "") + text.slice(start, end));
      expect(rows.join("")).toBe(text.replace(/\n$/, ""));
      expect(rows.every((row) => row.isWellFormed() && row.length < 2010)).toBe(true);
    }),
    { seed: 1 },
  );
});

test("nested marks, and marks from other rows, cover each character once", () => {
  const marks = [
    { start: 0, end: 12 },
    { start: 14, end: 18 },
    { start: 15, end: 16 },
    { start: 30, end: 40 },
  ];
  expect(splitByMarks({ start: 10, end: 20 }, marks)).toEqual([
    { start: 10, end: 12, marked: true },
    { start: 12, end: 14, marked: false },
    { start: 14, end: 18, marked: true },
    { start: 18, end: 20, marked: false },
  ]);
});
