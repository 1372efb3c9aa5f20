import { defineConfig } from "@playwright/test";
import base from "../../playwright.config.ts";

/** Slow, and in need of the npm registry, so these run apart from `npm test`. */
export default defineConfig({
  ...base,
  testDir: ".",
  testMatch: "*.package.ts",
  outputDir: "../../test-results/package",
  globalSetup: "../support/fetch-electron.ts",
  timeout: 900_000,
  projects: [{ name: "package" }],
});
