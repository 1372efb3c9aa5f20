import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { BIN, createTestHome } from "../../tests/support/gatehouse.ts";

const LINGERING = "sleep 100 & echo $! > pid; echo started; wait";

let place, client;
beforeEach(async () => {
  place = createTestHome();
  client = new Client({ name: "test", version: "1" });
  const args = [BIN, "mcp", "--max-output", "200"];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: place.project, env: place.env }),
  );
});
afterEach(async () => {
  await client.close();
  await place.remove();
});

async function execute(input, options) {
  const { content, isError } = await client.callTool({ name: "execute_command", arguments: input }, undefined, options);
  return { isError, ...JSON.parse(content[0].text) };
}

const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const made = (name) => existsSync(join(place.project, name));
const lingeringPid = () => (made("pid") ? readFileSync(join(place.project, "pid"), "utf8").trim() : "");
/** A process that has ended may stay a zombie where nothing reaps orphans. */
const stillLingers = () =>
  new RegExp(`^ *${lingeringPid()} +[^Z ]`, "m").test(
    execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" }),
  );

describe.skipIf(process.platform === "win32")("gatehouse mcp", () => {
  it("offers one tool, which runs an allowed command in the folder that it is given", async () => {
    place.write({ "project/sub/a.txt": "text" });
    expect((await client.listTools()).tools).toMatchObject([{ name: "execute_command" }]);
    expect(await execute({ command: "cat a.txt - >&2; exit 3", cwd: "sub" })).toEqual({
      isError: false,
      status: "completed",
      exit_code: 3,
      output: "text",
    });
    expect(await execute({ command: "ls", cwd: "missing" })).toMatchObject({ isError: true, status: "error" });
  });

  it("gives a denial as the result's JSON, and runs nothing of the chain", async () => {
    const result = await execute({ command: "touch made; unheard-of-tool" });
    expect(result).toMatchObject({
      isError: true,
      status: "denied",
      type: "auto_deny",
      offending_command: "unheard-of-tool",
    });
    expect(made("made")).toBe(false);
  });

  it("does not let the model choose its own workspace", async () => {
    place.write({ "other/keep.txt": "" });
    expect(await execute({ command: "rm keep.txt", cwd: "../other" })).toMatchObject({ status: "denied" });
  });

  it("keeps the start and the end of long output", async () => {
    const { output, truncated } = await execute({ command: "seq 100000" });
    expect(output).toMatch(/^1\n2\n[^]{96}\n\[output truncated: \d+ bytes left out\]\n[^]{93}100000\n$/);
    expect(truncated).toBe(true);
  });

  it("ends a command and all that it started at its time-out", async () => {
    const result = await execute({ command: LINGERING, timeout_seconds: 3 });
    expect(result).toMatchObject({ isError: true, status: "timed_out", output: "started\n" });
    await eventually(stillLingers).toBe(false);
  });

  it.each([
    ["cancels the call", (abort) => abort.abort()],
    ["hangs up", () => client.close()],
  ])("ends them when the client %s", async (_, leave) => {
    const abort = new AbortController();
    const call = execute({ command: LINGERING }, { signal: abort.signal }).catch(() => "left");
    await eventually(lingeringPid).not.toBe("");
    expect(stillLingers()).toBe(true);
    await leave(abort);
    expect(await call).toBe("left");
    await eventually(stillLingers).toBe(false);
  });

  it("waits for the console, and withdraws a request that is cancelled", async () => {
    const gate = await place.serve();
    const abort = new AbortController();
    const cancelled = execute({ command: "touch cancelled; unheard-of-tool" }, { signal: abort.signal }).catch(
      () => {},
    );
    await eventually(() => gate.call("listWaiting")).toHaveLength(1);
    abort.abort();
    await cancelled;
    await eventually(() => gate.call("listWaiting")).toHaveLength(0);

    const approved = execute({ command: "touch approved; unheard-of-tool" });
    await eventually(() => gate.call("listWaiting")).toHaveLength(1);
    const [{ id }] = await gate.call("listWaiting");
    await gate.call("answer", { ids: [id], verdict: "approve", scope: "once" });
    expect(await approved).toMatchObject({ status: "completed", exit_code: 127 });
    expect(["cancelled", "approved"].filter(made)).toEqual(["approved"]);
  });
});
