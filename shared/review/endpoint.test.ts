import { expect, test } from "vitest";
import { resolveEndpoint } from "./endpoint.ts";

const resolve = (settings, env) => resolveEndpoint({ provider: "anthropic", lightModel: "light", ...settings }, env);

test.each([
  [{}, { ANTHROPIC_API_KEY: "not named" }, /needs a key/],
  [{ apiKeyEnv: "KEY" }, { KEY: " " }, /KEY is not set.*Dock/],
  [{ apiKeyEnv: "KEY", baseUrl: "https://models.example" }, {}, /KEY is not set/],
  [{ apiKeyEnv: "KEY" }, { KEY: "two\nlines" }, /characters that no key has/],
  [{ baseUrl: "https://me:secret@models.example" }, {}, /no user name or password/],
])("%j with %j gives no endpoint", (settings, env, problem) => {
  expect(resolve(settings, env)).toEqual({ problem: expect.stringMatching(problem) });
});

test("a key saved with a line ending is read without it", () => {
  expect(resolve({ apiKeyEnv: "KEY" }, { KEY: "key\r\n" })).toMatchObject({ key: "key", timeoutMilliseconds: 30_000 });
});
