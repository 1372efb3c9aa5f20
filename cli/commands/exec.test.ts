import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createTestHome } from "../../tests/support/gatehouse.ts";

let place;
beforeEach(() => void (place = createTestHome()));
afterEach(() => place.remove());

const made = (name) => existsSync(join(place.project, name));

describe.skipIf(process.platform === "win32")("gatehouse exec", () => {
  it("runs an allowed command with its input, output and exit status", async () => {
    expect(await place.run(["exec", "--", "cat; exit 7"], { input: "typed" })).toMatchObject({
      status: 7,
      stdout: "typed",
    });
  });

  it("hands several words to the program as they are", async () => {
    const words = ["it's!", "$(touch made)", "a; touch made", "*", "~", ""];
    expect((await place.run(["exec", "--", "printf", "[%s]", ...words])).stdout).toBe(`[${words.join("][")}]`);
    expect(made("made")).toBe(false);
  });

  it("runs nothing of a denied chain, and gives the denial", async () => {
    const { status, stdout, stderr } = await place.run([
      "exec",
      "--permission",
      "deny",
      "--",
      "touch made; unheard-of-tool",
    ]);
    expect([status, stdout, made("made")]).toEqual([2, "", false]);
    expect(JSON.parse(stderr)).toMatchObject({ type: "auto_deny", offending_command: "unheard-of-tool" });
  });

  it("runs nothing of a command that it cannot parse", async () => {
    const { status, stderr } = await place.run(["exec", "--", "touch made\nif"]);
    expect([status, JSON.parse(stderr).type, made("made")]).toEqual([1, "parse_error", false]);
  });

  it("runs the shell that was judged, without what the environment would add to it", async () => {
    place.write({ "start.sh": "touch made", ".bashrc": "touch made" });
    const env = {
      SHELL: "/bin/false",
      BASH_ENV: join(place.userHome, "start.sh"),
      "BASH_FUNC_echo%%": "() { touch made; }",
    };
    expect((await place.run(["exec", "--", "echo $0"], { env })).stdout).toMatch(/bash\n$/);
    expect(made("made")).toBe(false);
  });
});
