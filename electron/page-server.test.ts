import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createPageServer, PAGE_URL } from "./page-server.ts";

const root = mkdtempSync(path.join(tmpdir(), "gatehouse-page-"));
mkdirSync(path.join(root, "page", "assets"), { recursive: true });
writeFileSync(path.join(root, "page", "index.html"), "<p>page</p>");
writeFileSync(path.join(root, "page", "assets", "main.js"), "export {};");
writeFileSync(path.join(root, "outside.txt"), "private");
afterAll(() => rmSync(root, { recursive: true }));

const serve = createPageServer(path.join(root, "page"));

describe("app://", () => {
  it("serves the page under a policy that allows nothing inline or remote", async () => {
    const response = serve({ url: PAGE_URL });
    expect(await response.text()).toBe("<p>page</p>");
    expect(response.headers.get("Content-Security-Policy")).toBe(
      "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; connect-src 'self'",
    );
  });

  it("gives a module script a JavaScript type", () => {
    const response = serve({ url: `${PAGE_URL}assets/main.js?v=1` });
    expect(response.headers.get("Content-Type")).toMatch(/^text\/javascript/);
  });

  it.each([
    `${PAGE_URL}../outside.txt`,
    `${PAGE_URL}%2e%2e%2foutside.txt`,
    `${PAGE_URL}..\\outside.txt`,
    `${PAGE_URL}assets`,
    "app://other/index.html",
    "other://gatehouse/index.html",
    "",
  ])("has nothing at %j", (url) => {
    expect(serve({ url }).status).toBe(404);
  });
});
