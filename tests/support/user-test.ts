import { test as base } from "vitest";
import { createTestHome, type TestHome } from "./gatehouse.ts";

/** A test that gets a new `user`, whose home and processes are gone when it ends. */
export const test = base.extend<{ user: TestHome }>({
  // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's dependencies from this pattern
  user: async ({}, provide) => {
    const user = createTestHome();
    await provide(user);
    await user.remove();
  },
});
