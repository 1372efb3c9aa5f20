import { test as base } from "@playwright/test";
import { BrowserHost } from "./support/browser-host.ts";
import { DesktopHost } from "./support/desktop-host.ts";
import { Sandbox } from "./support/sandbox.ts";

export { expect } from "@playwright/test";

export interface HostOptions {
  hostKind: "desktop" | "browser";
}

interface Fixtures {
  sandbox: Sandbox;
  /** The running gate with its console open. After `restart()`, use `host.page`. */
  host: DesktopHost | BrowserHost;
  /** The same, for specs tagged `@desktop`. */
  desktop: DesktopHost;
}

export const test = base.extend<HostOptions & Fixtures>({
  hostKind: ["browser", { option: true }],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  sandbox: async ({}, provide) => {
    const sandbox = new Sandbox();
    await provide(sandbox);
    await sandbox.remove();
  },

  host: async ({ hostKind, sandbox }, provide, testInfo) => {
    const host = hostKind === "desktop" ? new DesktopHost(sandbox) : new BrowserHost(sandbox);
    try {
      await host.start();
      await provide(host);
      if (testInfo.status !== testInfo.expectedStatus) {
        await host.page.screenshot({ path: testInfo.outputPath("failure.png"), timeout: 5000 }).catch(() => {});
      }
    } finally {
      await host.stop();
    }
  },

  desktop: async ({ host }, provide) => {
    if (!(host instanceof DesktopHost)) throw new Error("Tag this spec @desktop.");
    await provide(host);
  },

  page: ({ host }, provide) => provide(host.page),
});
