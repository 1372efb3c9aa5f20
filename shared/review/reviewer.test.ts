import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { reviewCaseOf } from "../../tests/support/review-case.ts";
import { startStandInReviewer } from "../../tests/support/stand-in-reviewer.ts";
import { createProcessMemory } from "./memory.ts";
import { createReviewer } from "./reviewer.ts";

const KEY = "stand-in-key-of-no-known-shape";
const ALLOW = { verdict: "allow" };
const outline = (steps) => steps.map(({ layer, model, verdict }) => `${layer} ${model} ${verdict}`);
const passMinutes = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
const until = (check) => vi.waitUntil(check, { timeout: 60_000 });

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function heldReply() {
  let release;
  return { reply: new Promise((resolve) => (release = () => resolve(ALLOW))), release };
}

describe.each(["openai-compatible", "anthropic"])("%s", (provider) => {
  async function setUp(answer, overrides = {}) {
    const server = await startStandInReviewer(provider, typeof answer === "function" ? answer : () => answer);
    onTestFinished(server.close);
    const settings = { ...server.settings, apiKeyEnv: "REVIEW_KEY", ...overrides };
    const memory = createProcessMemory();
    const reviewer = createReviewer({ REVIEW_KEY: KEY }, memory);
    const review = (request, rest, signal) => reviewer.review(reviewCaseOf(settings, request, rest), signal);
    const models = () => server.calls.map(({ model }) => model);
    return { server, calls: server.calls, settings, memory, reviewer, review, models };
  }

  describe("layers", () => {
    test("the conversation's model gives a verdict, with its reason, time and tokens", async () => {
      const verdict = { verdict: "ask", rule: "D7", reason: "Unrelated." };
      const { review, calls } = await setUp(verdict);
      expect(await review({ model: "own" })).toEqual([
        { layer: 1, model: "own", ...verdict, milliseconds: expect.any(Number), tokens: { input: 100, output: 20 } },
      ]);
      expect(calls[0].body.max_tokens).toBe(4096);
      expect(calls[0].headers.authorization).toBe(`Bearer ${KEY}`);
    });

    test.each([
      ["own", {}, ["1 own uncertain", "2 own allow"]],
      [undefined, {}, ["1 light uncertain", "2 main allow"]],
      [undefined, { mainModel: undefined }, ["1 light uncertain", "2 light allow"]],
    ])("layer 2 reads the scripts when layer 1 is uncertain (%s, %j)", async (model, overrides, expected) => {
      const { review, calls } = await setUp(
        ({ user }) => (user.includes("wc -l") ? ALLOW : { verdict: "uncertain" }),
        overrides,
      );
      expect(outline(await review({ model }, { scripts: [{ source: "count.sh", text: "wc -l" }] }))).toEqual(expected);
      expect(calls[0].user).toContain("count.sh");
    });

    test("there is no third layer", async () => {
      const { review } = await setUp({ verdict: "uncertain" });
      expect(outline(await review())).toEqual(["1 light uncertain", "2 main uncertain"]);
    });

    test("layer 2 falls back to the main model", async () => {
      const replies = [{ verdict: "uncertain" }, { status: 404 }, ALLOW];
      const { review } = await setUp(() => replies.shift());
      expect(outline(await review({ model: "own" }))).toEqual(["1 own uncertain", "2 own failed", "2 main allow"]);
    });

    test.each([{ status: 404 }, { status: 403 }, { status: 400, message: "own is not a valid model ID" }])(
      "a model that the endpoint lacks is asked for once (%j)",
      async (reply) => {
        const { review, models } = await setUp(({ model }) => (model === "own" ? reply : ALLOW));
        expect(outline(await review({ model: "own" }))).toEqual(["1 own failed", "1 light allow"]);
        passMinutes(10);
        expect(outline(await review({ model: "own", command: "tokei" }))).toEqual(["1 light allow"]);
        expect(models()).toEqual(["own", "light", "light"]);
      },
    );

    test.each([429, 500, 529])("%i is retried once, and then the light model is asked", async (status) => {
      const { review, models } = await setUp(({ model }) => (model === "own" ? { status } : ALLOW));
      expect(outline(await review({ model: "own" }))).toEqual(["1 own failed", "1 light allow"]);
      expect(models()).toEqual(["own", "own", "light"]);
    });

    test.each([
      [{ text: "Looks fine, allow." }, /well-formed/],
      [{ text: '{"verdict":"allow","reason":"Fine."}', ending: "cut-off" }, /cut off/],
      [{ text: '{"verdict":"allow","reason":"Fine."}', ending: "refused" }, /refused/],
    ])("%j fails, and no other model is asked for a better answer", async (reply, reason) => {
      const { review } = await setUp(reply);
      expect(await review({ model: "own" })).toMatchObject([
        { verdict: "failed", reason: expect.stringMatching(reason) },
      ]);
    });

    test("a request too long to send whole is not sent", async () => {
      const { review, calls } = await setUp(ALLOW);
      const steps = await review({ command: "x".repeat(100_000) });
      expect(steps).toMatchObject([{ verdict: "failed", reason: expect.stringContaining("too long") }]);
      expect(calls).toEqual([]);
    });
  });

  describe("faults", () => {
    test.each([
      [{ status: 401 }, /401.*REVIEW_KEY/, 1],
      [{ status: 404 }, /no model light.*404: Stand-in error/, 1],
      [{ status: 429 }, /limiting.*429/, 2],
      [{ status: 429, headers: { "retry-after": "3600" } }, /429/, 1],
      [{ status: 500 }, /500/, 2],
      ["cut-off-body", /no whole reply/, 2],
      [{ rawBody: "<html>" }, /no whole reply/, 2],
      [{ rawBody: "{}" }, /no whole reply/, 2],
      [{ text: `{"verdict":"allow","reason":"Fine."}`.padEnd(2 ** 21) }, /no whole reply/, 2],
    ])("fault %# fails with its cause, and pauses review", async (reply, reason, attempts) => {
      const { review, calls } = await setUp(reply);
      const failed = [{ verdict: "failed", reason: expect.stringMatching(reason) }];
      passMinutes(0);
      expect(await review()).toMatchObject(failed);
      expect(await review({ command: "tokei" })).toMatchObject(failed);
      expect(calls).toHaveLength(attempts);
    });

    test("a server that is not running is named", async () => {
      const { review, server } = await setUp(ALLOW);
      await server.close();
      expect((await review())[0].reason).toMatch(/127\.0\.0\.1:\d+ could not be reached \(ECONNREFUSED\)/);
    });

    test("a request that the server rejects pauses no other", async () => {
      const replies = [{ status: 400, message: "prompt is too long" }, ALLOW];
      const { review } = await setUp(() => replies.shift());
      expect(outline([...(await review()), ...(await review())])).toEqual(["1 light failed", "1 light allow"]);
    });

    test.each(["hang", "hang-in-body"])("a %s costs one time-out", async (reply) => {
      const { review } = await setUp(reply, { timeoutSeconds: 0.3 });
      passMinutes(0);
      expect(await review({ model: "own" })).toMatchObject([
        { verdict: "failed", reason: expect.stringMatching(/within 0.3 s.$/) },
      ]);
      expect(await review({ model: "own", command: "tokei" })).toMatchObject([
        { verdict: "failed", reason: expect.stringContaining("paused for 30 s"), milliseconds: 0 },
      ]);
      passMinutes(1);
      expect(await review({ model: "own" })).toMatchObject([
        { model: "light", reason: expect.stringMatching(/within 0.3 s.$/) },
      ]);
      expect((await review())[0].reason).toContain("paused for 60 s");
    });

    test("after a pause one request tries again, and its reply ends the outage", async () => {
      const held = heldReply();
      const replies = [{ status: 401 }, held.reply, ALLOW];
      const { review, calls } = await setUp(() => replies.shift());
      await review();
      passMinutes(1);
      const probe = review();
      await until(() => calls.length === 2);
      expect(outline(await review({ command: "tokei" }))).toEqual(["1 light failed"]);
      held.release();
      expect(outline(await probe)).toEqual(["1 light allow"]);
      expect(outline(await review({ command: "tokei" }))).toEqual(["1 light allow"]);
    });
  });

  describe("keys", () => {
    test("nothing comes from the SDKs' own variables, and a local server needs no key", async () => {
      const other = await setUp(ALLOW);
      for (const sdk of ["OPENAI", "ANTHROPIC"]) {
        for (const name of ["API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "PROFILE"]) {
          vi.stubEnv(`${sdk}_${name}`, "leaked");
        }
        vi.stubEnv(`${sdk}_CUSTOM_HEADERS`, "x-extra: leaked\nauthorization: leaked");
        vi.stubEnv(`${sdk}_BASE_URL`, other.settings.baseUrl);
        vi.stubEnv(`${sdk}_LOG`, "debug");
      }
      const printers = ["debug", "info", "warn", "error"].map((level) => vi.spyOn(console, level));
      const { review, calls } = await setUp(ALLOW, { apiKeyEnv: undefined });
      expect(outline(await review())).toEqual(["1 light allow"]);
      expect(JSON.stringify(calls[0].headers)).not.toMatch(/leaked|authorization|x-api-key/);
      expect([...other.calls, ...printers.flatMap((printer) => printer.mock.calls)]).toEqual([]);
    });

    test("a redirect is not followed", async () => {
      const other = await setUp(ALLOW);
      const { review } = await setUp({ status: 307, headers: { location: other.settings.baseUrl } });
      expect(await review()).toMatchObject([{ verdict: "failed", reason: expect.stringContaining("redirects") }]);
      expect(other.calls).toEqual([]);
    });

    test.each([
      { status: 401, message: KEY },
      { status: 400, message: KEY },
      { verdict: "ask", rule: KEY, reason: KEY },
    ])("the key is in no prompt and no step (%j)", async (reply) => {
      const { review, calls } = await setUp(reply);
      expect(JSON.stringify([await review({ command: `tool ${KEY}` }), calls[0].body])).not.toContain(KEY);
    });
  });

  describe("reuse", () => {
    test("an identical request is reviewed once, by any reviewer with the same memory", async () => {
      const { review, calls, settings, memory } = await setUp(ALLOW);
      await review({ turn: "1", deadline: 1 });
      expect(await createReviewer({ REVIEW_KEY: KEY }, memory).review(reviewCaseOf(settings, { turn: "2" }))).toEqual([
        { layer: 1, model: "light", verdict: "allow", reason: "Stand-in verdict.", milliseconds: 0, reused: true },
      ]);
      expect(calls).toHaveLength(1);
    });

    test("any difference that could matter is reviewed anew", async () => {
      const { review, calls, settings } = await setUp(ALLOW);
      const variants = [
        [{}],
        [{ session: "two" }],
        [{ session: undefined }],
        [{ session: undefined }],
        [{ cwd: "/elsewhere" }],
        [{ model: "own" }],
        [{ command: `tool ghp_${"a".repeat(36)}` }],
        [{ command: `tool ghp_${"b".repeat(36)}` }],
        [{}, { userPrompts: ["Run nothing."] }],
        [{}, { scripts: [{ source: "a.sh", text: "true" }] }],
        [{}, { scripts: [{ source: "a.sh", text: "false" }] }],
        [{}, { settings: { ...settings, lightModel: "other" } }],
      ];
      for (const variant of variants) await review(...variant);
      expect(calls).toHaveLength(variants.length);
    });

    test("identical requests in flight share a review that outlasts one's withdrawal, and others pass it", async () => {
      const held = heldReply();
      const { review, calls } = await setUp(({ user }) => (user.includes("tokei") ? ALLOW : held.reply));
      const withdrawal = new AbortController();
      const first = review({}, {}, withdrawal.signal);
      await until(() => calls.length === 1);
      const second = review();
      expect(outline(await review({ command: "tokei" }))).toEqual(["1 light allow"]);
      withdrawal.abort();
      expect(await first).toMatchObject([{ verdict: "failed", reason: "The review was withdrawn." }]);
      held.release();
      expect(await second).toMatchObject([{ verdict: "allow", reused: true }]);
      expect(calls).toHaveLength(2);
    });

    test.each(["one", undefined])("a withdrawal is no outage (session %s)", async (session) => {
      const replies = ["hang", ALLOW];
      const { review, calls } = await setUp(() => replies.shift());
      const withdrawal = new AbortController();
      const first = review({ session }, {}, withdrawal.signal);
      await until(() => calls.length === 1);
      withdrawal.abort();
      expect(outline([...(await first), ...(await review({ session }))])).toEqual(["1 light failed", "1 light allow"]);
    });
  });

  describe("test connection", () => {
    test("tries both models, and ends a pause", async () => {
      const replies = [{ status: 401 }];
      const { reviewer, settings, review } = await setUp(() => replies.shift() ?? ALLOW);
      await review();
      expect(await reviewer.test(settings)).toEqual({
        ok: true,
        message: expect.stringMatching(/^Connected.*light.*main/),
      });
      expect(outline(await review())).toEqual(["1 light allow"]);
    });

    test.each([
      [({ model }) => (model === "main" ? { status: 404 } : ALLOW), {}, /no model main/],
      [{ text: "Hello!" }, {}, /light was reached, but gave no verdict/],
      [{ status: 401 }, { apiKeyEnv: "UNSET" }, /UNSET is not set.*Dock/],
      [ALLOW, { baseUrl: "localhost:11434" }, /must start with http/],
    ])("says what is wrong (%#)", async (answer, overrides, message) => {
      const { reviewer, settings } = await setUp(answer, overrides);
      expect(await reviewer.test(settings)).toEqual({ ok: false, message: expect.stringMatching(message) });
    });
  });
});
