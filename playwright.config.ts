import { defineConfig } from "@playwright/test";
import type { HostOptions } from "./e2e/fixtures.ts";

/** A spec runs in both hosts, unless it is tagged with one of them. */
export default defineConfig<HostOptions>({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/support/fetch-electron.ts",
  // One at a time: windows on one display take the focus from each other.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // These only end a hang, and leave room for a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "desktop", use: { hostKind: "desktop" }, grepInvert: /@browser/ },
    { name: "browser", use: { hostKind: "browser" }, grepInvert: /@desktop/ },
  ],
});
