import { expect, it, vi } from "vitest";
import { memoryMachine } from "../../tests/support/memory-machine.ts";
import { realPath } from "./real-path.ts";

const machine = memoryMachine({ "/a/link": { link: "../b/c" }, "/b/c/": "", "/loop": { link: "/loop" } });

it.each([
  ["/a/link/new/file", "/b/c/new/file"],
  ["/a/link/..", "/b"],
  ["/a/missing/deeper/../../link", "/b/c"],
  ["/../a/./", "/a"],
  ["/a/..", "/"],
])("resolves %s", (path, real) => {
  expect(realPath(path, machine)).toBe(real);
});

it("can leave a link in the last segment as it is", () => {
  expect(realPath("/a/link", machine, false)).toBe("/a/link");
  expect(realPath("/a/link/", machine, false)).toBe("/b/c");
});

it("refuses a loop of links", () => {
  expect(() => realPath("/loop", machine)).toThrow(expect.objectContaining({ type: "limit" }));
});

it("looks up nothing below a missing folder", () => {
  const kindOf = vi.fn<typeof machine.files.kindOf>(machine.files.kindOf);
  realPath(`/a/${"x/".repeat(1000)}`, { ...machine, files: { ...machine.files, kindOf } });
  expect(kindOf).toHaveBeenCalledTimes(2);
});
