import { expect, test } from "vitest";
import { agentName, briefSubject, formatBytes, formatCountdown, shortenHome } from "./format.ts";

test("only the home folder itself becomes a tilde", () => {
  const paths = ["/home/al", "/home/al/x", "/home/alice/x"];
  expect(paths.map((path) => shortenHome(path, "/home/al"))).toEqual(["~", "~/x", "/home/alice/x"]);
});

test("a list shortens a file's path and never a command", () => {
  expect(briefSubject("write /p/a /p2/b", "write", "/p")).toBe("write a /p2/b");
  expect(briefSubject("cat /p/a", "exec", "/p")).toBe("cat /p/a");
});

test("an unknown agent keeps its own name", () => {
  expect(["claude", "constructor", undefined].map(agentName)).toEqual(["Claude Code", "constructor", "Unnamed agent"]);
});

test("a countdown stops at zero", () => {
  expect([61_000, 1, -5000].map(formatCountdown)).toEqual(["1:01", "0:01", "0:00"]);
});

test("sizes take the largest unit that fits", () => {
  expect([0, 999, 1500, 2_000_000].map(formatBytes)).toEqual(["0 B", "999 B", "1.5 kB", "2 MB"]);
});
