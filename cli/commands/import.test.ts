import { existsSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createTestHome } from "../../tests/support/gatehouse.ts";

const FILE = ".claude/settings.local.json";

let place;
beforeEach(() => {
  place = createTestHome();
  const permissions = {
    allow: ["Bash(house-tool lint:*)", "Bash(house-tool ship)", "WebFetch(\u001b[2J)"],
    deny: ["Bash(ls:*)"],
  };
  place.write({ [`project/${FILE}`]: JSON.stringify({ permissions }) });
});
afterEach(() => place.remove());

const statusOf = async (command, cwd) => (await place.run(["check", "--", command], { cwd })).status;

describe("gatehouse import", () => {
  it("shows what it would add and what it would not, and changes nothing in a dry run", async () => {
    const { stdout } = await place.run(["import", "--dry-run", FILE]);
    expect(stdout).toContain("To the allowlist:\n  house-tool lint\n");
    expect(stdout).toContain("Not carried over:\n  WebFetch(\\u{1B}[2J)");
    expect(existsSync(place.home)).toBe(false);
  });

  it("adds to the lists once, and keeps an exact rule exact and within its project", async () => {
    await place.run(["config", "set", "deniedCommands", '["mine"]']);
    expect((await place.run(["import", FILE])).stdout).toContain("Added 3 entries.");
    expect((await place.run(["import", FILE])).stdout).toContain("nothing new");
    expect(JSON.parse((await place.run(["config", "get", "deniedCommands"])).stdout)).toEqual(["mine", "ls"]);
    expect(await statusOf("house-tool lint --fix")).toBe(0);
    expect(await statusOf("house-tool ship")).toBe(0);
    expect(await statusOf("house-tool ship --everywhere")).toBe(3);
    expect(await statusOf("house-tool ship", place.root)).toBe(3);
  });
});
