import { describe, expect, it } from "vitest";
import { applyPatch, patchThroughShell } from "./patch.ts";

const call = (input = {}) => ({ name: "apply_patch", input, context: { cwd: "/app" }, shell: () => "bash" });
const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const ADD = patchOf("*** Add File: a", "+x");

describe.skipIf(process.platform === "win32")("a patch", () => {
  it("is one request for every file that it adds, changes, moves and deletes", () => {
    const input = patchOf(
      "*** Add File: a",
      "+x",
      "*** Update File: b",
      "*** Move to: /c",
      "*** Delete File: ../d",
      "*** Update File: e",
    );
    expect(applyPatch(call({ input }))).toMatchObject([
      { kind: "write", paths: ["/app/a", "/c", "/app/e"], deletes: ["/app/b", "/d"], content: input },
    ]);
  });

  it("is a delete if it writes nothing", () => {
    expect(applyPatch(call({ input: patchOf("*** Delete File: a") }))).toMatchObject([
      { kind: "delete", paths: ["/app/a"] },
    ]);
  });

  it.each(["  *** Add File: .env", "*** Add File:.env\r", "\u0085*** Add File: .env\u0085"])(
    "hides no file behind %j",
    (header) => {
      expect(applyPatch(call({ input: patchOf("*** Delete File: a", header) }))[0].paths).toEqual(["/app/.env"]);
    },
  );

  it("takes no added line for a header", () => {
    const input = patchOf("*** Add File: a", "+*** Delete File: b");
    expect(applyPatch(call({ input }))).toMatchObject([{ paths: ["/app/a"], deletes: undefined }]);
  });

  it.each([
    [`apply_patch <<'EOF'\n${ADD}\nEOF\n`, "/app/a"],
    [`applypatch <<EOF\n${ADD}\nEOF`, "/app/a"],
    [`apply_patch '${ADD}'`, "/app/a"],
    [`cd sub && apply_patch <<"END"\n${ADD}\nEND`, "/app/sub/a"],
  ])("sent through the shell as %j is judged by its files", (command, path) => {
    expect(patchThroughShell(call(), command)).toMatchObject([{ kind: "write", paths: [path] }]);
  });

  it.each([
    `apply_patch <<'EOF'\n${ADD}\nEOF\ndate`,
    `apply_patch <<'EOF'\n${ADD}\nEOF\ndate\nEOF`,
    `apply_patch <<'EOF' && date\n${ADD}\nEOF`,
    `apply_patch <<EOF\n${ADD}$(date)\nEOF`,
    `apply_patch '${ADD}'; date ''`,
    `date; apply_patch '${ADD}'`,
    `cd $DIR && apply_patch '${ADD}'`,
    `cd - && apply_patch '${ADD}'`,
  ])("with anything more, as in %j, stays a command", (command) => {
    expect(patchThroughShell(call(), command)).toBeUndefined();
  });
});
