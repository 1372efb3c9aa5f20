import { describe, expect, it } from "vitest";
import { waitingCommand } from "../tests/support/gate-status.ts";
import { onPlatform } from "../tests/support/on-platform.ts";
import { waitingNotice } from "./notice.ts";

describe("a notification's text", () => {
  it("says who wants what, and how many wait", () => {
    expect(waitingNotice(waitingCommand("make deploy"), 3)).toEqual({
      title: "3 requests need your answer",
      body: "Claude Code in shop: make deploy",
    });
  });

  it("escapes the markup of every field on Linux", () => {
    onPlatform("linux");
    const waiting = waitingCommand('a && <a href="x">', { agent: "<b>", cwd: "/home/dev/<i>" });
    expect(waitingNotice(waiting, 1).body).toBe('&lt;b&gt; in &lt;i&gt;: a &amp;&amp; &lt;a href="x"&gt;');
  });

  it.each(["darwin", "win32"] as const)("leaves it alone on %s, which shows plain text", (platform) => {
    onPlatform(platform);
    expect(waitingNotice(waitingCommand("a && b > c"), 1).body).toContain("a && b > c");
  });

  it("makes newlines, terminal escapes and direction marks visible", () => {
    expect(waitingNotice(waitingCommand("a\nb\u001b[2J\u202Ec"), 1).body).toContain(String.raw`a\nb\u{1B}[2J\u{202E}c`);
  });

  it("holds no secret", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    expect(waitingNotice(waitingCommand(`GITHUB_TOKEN=${token} make release`), 1).body).not.toContain(token);
  });

  it("marks where a long command is cut, and cuts no character in half", () => {
    const { body } = waitingNotice(waitingCommand(`echo ${"🙂".repeat(5000)}`), 1);
    expect(body).toMatch(/🙂…$/u);
    expect([...body].length).toBeLessThan(200);
  });
});
