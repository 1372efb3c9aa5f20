import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter, TOO_LONG } from "./line-splitter.ts";

test("reads a byte order mark, CRLF, blank lines and a missing last newline like clean lines", () => {
  const splitter = new LineSplitter(100);
  expect(splitter.push(Buffer.from("\uFEFFone\r\n\r\n \ntwo\nthree"))).toEqual(["one", "two"]);
  expect(splitter.flush()).toEqual(["three"]);
});

test("reports a long line once, before its end arrives, and reads the next one", () => {
  const splitter = new LineSplitter(4);
  expect(splitter.push(Buffer.from("1234\n12345"))).toEqual(["1234", TOO_LONG]);
  expect(splitter.push(Buffer.from("678"))).toEqual([]);
  expect(splitter.push(Buffer.from("9\nok\n"))).toEqual(["ok"]);
});

test("gives the same lines wherever the bytes are cut, even inside a character", () => {
  const bytes = Buffer.from("größe\n日本語\nthis one is far too long\n🚪\n");
  const property = fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
    const splitter = new LineSplitter(10);
    const ends = [...cuts.toSorted((a, b) => a - b), bytes.length];
    const lines = ends.flatMap((end, index) => splitter.push(bytes.subarray(ends[index - 1] ?? 0, end)));
    expect(lines).toEqual(["größe", "日本語", TOO_LONG, "🚪"]);
  });
  fc.assert(property, { seed: 1 });
});
