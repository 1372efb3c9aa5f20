import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, expect, test } from "vitest";
import { serveConsole } from "./console-server.ts";

let root, server, calls, listeners;

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), "gh-"));
  mkdirSync(join(root, "page/assets"), { recursive: true });
  writeFileSync(join(root, "page/index.html"), "<p>console");
  writeFileSync(join(root, "page/assets/app.js"), "1");
  writeFileSync(join(root, "beside.txt"), "private");
  calls = [];
  listeners = new Set();
  const service = {
    call: async (...call) => ({ ok: true, value: calls.push(call) }),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  server = await serveConsole(service, { pageFolder: join(root, "page") });
});

afterEach(async () => {
  await server.close();
  rmSync(root, { recursive: true });
});

async function send(method, path, { headers, body } = {}) {
  const { hostname, port, hash } = new URL(server.url);
  const authorization = `Bearer ${hash.slice("#token=".length)}`;
  const sent = request({ hostname, port, method, path, headers: { authorization, ...headers }, agent: false });
  const [response] = await once(sent.end(body), "response");
  return response;
}

test("serves the page without a token, under a policy that runs only its own scripts", async () => {
  const response = await send("GET", "/", { headers: { authorization: "" } });
  expect(await text(response)).toBe("<p>console");
  expect(response.headers["content-security-policy"]).toMatch(/default-src 'none'; script-src 'self';/);
  expect(response.headers["content-security-policy"]).toContain("frame-ancestors 'none'");
  expect((await send("GET", "/assets/app.js")).headers["content-type"]).toContain("text/javascript");
});

test.each(["/../beside.txt", "/%2e%2e/beside.txt", "/assets", "//"])("serves nothing at %s", async (path) => {
  expect((await send("GET", path)).statusCode).toBe(404);
});

test("passes a method and its input on, and an empty body as no input", async () => {
  const response = await send("POST", "/api/answer", { body: '{"ids":["é"]}' });
  expect(JSON.parse(await text(response))).toEqual({ ok: true, value: 1 });
  await send("POST", "/api/getStatus");
  expect(calls).toEqual([
    ["answer", { ids: ["é"] }],
    ["getStatus", undefined],
  ]);
});

test("answers through a forwarded port", async () => {
  const headers = { host: "localhost:9000", origin: "http://localhost:9000" };
  expect((await send("POST", "/api/getStatus", { headers })).statusCode).toBe(200);
});

test.each([
  ["a GET of a method", "GET", {}, 405],
  ["a body that is not JSON", "POST", { body: "{" }, 400],
  ["a body over the limit", "POST", { headers: { "content-length": 2 ** 26 } }, 413],
  ["a body of unknown length", "POST", { headers: { "transfer-encoding": "chunked" }, body: "{}" }, 411],
])("refuses %s", async (_name, method, options, status) => {
  expect((await send(method, "/api/getStatus", options)).statusCode).toBe(status);
  expect(calls).toEqual([]);
});

test("streams an event a line until the page leaves", async () => {
  const response = await send("GET", "/api/events");
  for (const listener of listeners) listener({ type: "changed", topic: "queue" });
  expect(String(await once(response, "data"))).toBe('{"type":"changed","topic":"queue"}\n');
  response.destroy();
  await expect.poll(() => listeners.size, { timeout: 30_000 }).toBe(0);
});
