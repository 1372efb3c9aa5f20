import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{shared,cli,electron,renderer,scripts,tests}/**/*.test.{ts,tsx}"],
    // Many tests start real processes. Speed is the benchmark's business, so this only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
