import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tempHome } from "../../tests/support/temp-home.ts";
import { machineSource } from "./machine.ts";

describe.skipIf(process.platform === "win32")("the real machine", () => {
  test("reads regular files alone, within the limit, and never waits on a pipe", () => {
    const { home, project, write } = tempHome();
    write("a.sh", "\uFEFFls\n");
    execFileSync("mkfifo", [`${project}/pipe`]);
    symlinkSync("pipe", `${project}/link`);
    symlinkSync("loop", `${project}/loop`);
    const { files } = machineSource(home, {})();
    const read = (name, limit = 100) => files.readText(`${project}/${name}`, limit);

    expect([read("a.sh"), read("a.sh", 2), read("none"), read("a.sh/x")]).toEqual([
      { text: "ls\n" },
      "too-large",
      "missing",
      "missing",
    ]);
    expect(["pipe", "link", "loop", ".git", "\0"].map((name) => read(name))).toEqual(Array(5).fill("unreadable"));
    expect(files.list(project).map(({ kind }) => kind)).toEqual(["folder", "file", "link", "link", "other"]);
    expect([files.list(`${project}/pipe`), files.kindOf(`${project}/loop/x`)]).toEqual([[], undefined]);
  });

  test("sees the disk afresh for each decision", () => {
    const { home, project, write } = tempHome();
    const machine = machineSource(home, {});
    expect(machine().files.kindOf(`${project}/new`)).toBeUndefined();
    write("new", "");
    expect(machine().files.kindOf(`${project}/new`)).toBe("file");
  });

  test("does not let TMPDIR turn just any folder into a temp folder", () => {
    const { home, user } = tempHome();
    const counts = (TMPDIR) => machineSource(home, { HOME: user, TMPDIR })().tempFolders.includes(TMPDIR);
    expect(["/", "/usr", user, `${user}/photos`].filter(counts)).toEqual([]);
    expect([`${user}/tmp`, "/scratch/tmp/job"].every(counts)).toBe(true);
  });
});
