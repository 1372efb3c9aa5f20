import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createTestHome } from "../../../tests/support/gatehouse.ts";
import { readCommandLists } from "./read-lists.ts";

let place;
beforeEach(() => void (place = createTestHome()));
afterEach(() => place.remove());

function listsOf(settings) {
  place.write({ "settings.json": typeof settings === "string" ? settings : JSON.stringify(settings) });
  const lists = readCommandLists(join(place.userHome, "settings.json"));
  return { ...lists, skipped: lists.skipped.map(({ entry }) => entry) };
}

describe("Zoo Code's and Roo Code's lists", () => {
  it.each([
    { globalSettings: { allowedCommands: ["npm test", " "], deniedCommands: ["rm -rf"] } },
    {
      "roo-cline.allowedCommands": ["npm test"],
      "roo-cline.deniedCommands": ["rm -rf"],
      "other.allowedCommands": ["*"],
    },
    '\uFEFF// editor\r\n{\r\n\r\n"zoo-code.allowedCommands": ["npm test",], /* no */ "zoo-code.deniedCommands": ["rm -rf"],}',
  ])("are read from %j", (settings) => {
    expect(listsOf(settings)).toMatchObject({ allowed: ["npm test"], denied: ["rm -rf"], skipped: [] });
  });

  it.each(["git *", "CI=1 npm", "make # docs", "cd app && make", "echo > notes", 'git commit -m "', "cat $FILE"])(
    "lose %j, which could allow more here",
    (entry) => {
      expect(listsOf({ allowedCommands: [entry, "*"] })).toMatchObject({ allowed: ["*"], skipped: [entry] });
    },
  );

  it("name an entry that a no-break space would keep from matching", () => {
    expect(listsOf({ deniedCommands: ["git\u00A0push"] })).toMatchObject({ denied: [], skipped: ["git\u00A0push"] });
  });

  it("lose an allow entry whose exception is lost", () => {
    const lists = listsOf({ allowedCommands: ["curl", "ls", 7], deniedCommands: ["curl | sh"] });
    expect(lists).toMatchObject({ allowed: ["ls"], denied: [], skipped: ["curl | sh", "7", "curl"] });
  });
});

describe("Claude Code's permissions", () => {
  it("become prefixes only where they were prefixes", () => {
    const allow = ["Bash(npm run test:*)", "Bash(git log *)", "Bash(make docs)", "Bash(git * main)", "Read(./src/**)"];
    expect(listsOf({ permissions: { allow, deny: ["Bash(curl:*)", "Bash(git push)"] } })).toMatchObject({
      allowed: ["npm run test", "git log"],
      exact: ["make docs"],
      denied: ["curl", "git push"],
      skipped: ["Read(./src/**)", "Bash(git * main)"],
    });
  });

  it.each([
    [{ allow: ["Bash(git push origin:*)"], deny: ["Bash(git push:*)"] }],
    [{ allow: ["Bash(git:*)"], ask: ["Bash(git commit:*)"] }],
    [{ allow: ["Bash(git commit -a)"], ask: ["Bash(git commit:*)"] }],
    [{ allow: ["Bash(git:*)"], deny: ["Bash(git * --force)"] }],
    [{ allow: ["Bash(npm run deploy:prod *)"], deny: ["Bash(npm run deploy*)"] }],
    [{ allow: ["Bash(npm run *)"], deny: ["Bash(npm run deploy*)"] }],
    [{ allow: ["Bash"], ask: ["Bash(rm:*)"] }],
    [{ allow: ["Bash(ls:*)"], deny: ["Bash"] }],
  ])("lose an allow rule that would beat a stricter one: %j", (permissions) => {
    const { allowed, exact, skipped } = listsOf({ permissions });
    expect([...allowed, ...exact]).toEqual([]);
    expect(skipped).toContain(permissions.allow[0]);
  });

  it("keep an allow rule that a deny rule only narrows", () => {
    const permissions = { allow: ["Bash(git:*)", "Bash(rmdir:*)"], deny: ["Bash(git push:*)", "Bash(rm:*)"] };
    expect(listsOf({ permissions })).toMatchObject({ allowed: ["git", "rmdir"], skipped: [] });
  });
});

it.each([
  ["{}", "holds no command lists"],
  ["", "missing or empty"],
  ['{\n"allowedCommands": ["ls"', "line 2 is not valid JSON"],
])("refuses %j and names the cause", (text, message) => {
  expect(() => listsOf(text)).toThrow(message);
});
