import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tempHome } from "../../tests/support/temp-home.ts";
import { machineSource } from "./machine.ts";
import { findWorkspaces } from "./workspace.ts";

function setUp() {
  const place = tempHome();
  const machine = machineSource(place.home, { HOME: place.user, USERPROFILE: place.user });
  return { ...place, find: (cwd, workspace?) => findWorkspaces({ cwd, workspace }, machine()) };
}

function withWorktrees() {
  const place = setUp();
  const env = { PATH: process.env.PATH, HOME: place.user };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], {
      cwd: place.project,
      env,
      stdio: "ignore",
    });
  git("init");
  git("commit", "--allow-empty", "-m", "Start");
  git("worktree", "add", "../one");
  git("worktree", "add", "../two");
  return { ...place, one: `${place.user}/one`, two: `${place.user}/two` };
}

test("the workspace is the one given, else the git root, else the folder itself", () => {
  const { find, project, user } = setUp();
  expect(find(`${project}/src`, `${user}/given/`)).toEqual([`${user}/given`]);
  expect(find(`${project}/src/deep`)).toEqual([project]);
  expect(find(`${user}/notes/a`)).toEqual([`${user}/notes/a`]);
});

test("the home, what holds it and the root are never one, even as a repository or when given", () => {
  const { find, user, root, project } = setUp();
  mkdirSync(`${user}/.git`);
  expect([find(user), find(root), find("/"), find(user, user), find(`${project}/..`)]).toEqual([[], [], [], [], []]);
  expect(find(`${user}/notes`)).toEqual([`${user}/notes`]);
  expect(find(project, "/")).toEqual([project]);
});

test.skipIf(process.platform === "win32")("links are resolved first", () => {
  const { find, user, project } = setUp();
  symlinkSync(user, `${project}/up`);
  symlinkSync(project, `${user}/shortcut`);
  expect([find(`${project}/up`), find(`${user}/shortcut`)]).toEqual([[], [project]]);
});

test("a repository's other worktrees count, from whichever one looks", () => {
  const { find, project, one, two } = withWorktrees();
  expect(find(project)).toEqual([project, one, two]);
  expect(find(`${two}/src`)).toEqual([two, project, one]);
});

describe("a forged pointer does not widen the workspace", () => {
  test("a .git file that names another repository's worktree record", () => {
    const { find, write, user, project } = withWorktrees();
    write(`${user}/mine/.git`, `gitdir: ${project}/.git/worktrees/one\n`);
    expect(find(`${user}/mine`)).toEqual([`${user}/mine`]);
  });

  test("a record of its own whose commondir names another repository", () => {
    const { find, write, user, project } = withWorktrees();
    const record = `${user}/mine/fake/worktrees/x`;
    write(`${user}/mine/.git`, `gitdir: ${record}\n`);
    write(`${record}/HEAD`, "");
    write(`${record}/gitdir`, `${user}/mine/.git\n`);
    write(`${record}/commondir`, `${project}/.git\n`);
    expect(find(`${user}/mine`)).toEqual([`${user}/mine`]);
  });

  test("a record that names a folder which does not point back", () => {
    const { find, write, user, project } = setUp();
    write(`${user}/photos/.git/HEAD`, "");
    write(".git/worktrees/x/gitdir", `${user}/photos/.git\n`);
    expect(find(project)).toEqual([project]);
  });

  test("a .git file in a folder above that leads nowhere", () => {
    const { find, write, user } = setUp();
    write(`${user}/code/.git`, "gitdir: nowhere\n");
    expect(find(`${user}/code/mine`)).toEqual([`${user}/code/mine`]);
  });
});
