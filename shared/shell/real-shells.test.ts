import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { memoryMachine } from "../../tests/support/memory-machine.ts";
import { markerProgram, powerShellMarkerProgram, seededRandom } from "../../tests/support/shell-programs.ts";
import { findParts } from "./find-parts.ts";

const PROGRAMS = Number(process.env.GATEHOUSE_SHELL_PROGRAMS ?? 150);
const SEED = Number(process.env.GATEHOUSE_SHELL_SEED ?? 1);

const root = realpathSync(mkdtempSync(join(tmpdir(), "gatehouse-shells-")));
const home = join(root, "home");
const cwd = join(home, "a", "b", "work");
const log = join(root, "log");
const FILES = ["one.txt", "two.txt", ".hidden", "sub/three.txt"].map((name) => join(cwd, name));
const machine = memoryMachine(Object.fromEntries(FILES.map((path) => [path, ""])), {
  userHome: home,
  tempFolders: [root],
});

function resetFolder() {
  rmSync(home, { recursive: true, force: true });
  mkdirSync(join(cwd, "sub"), { recursive: true });
  for (const path of FILES) writeFileSync(path, "");
  writeFileSync(log, "");
}

// The marker notes its folder and arguments, and fails if its first argument is odd.
mkdirSync(join(root, "bin"));
writeFileSync(
  join(root, "bin", "mark"),
  `#!/bin/sh\nprintf '%s\\0' "$(pwd -P)" "$@" END >> '${log}'\ncase $1 in *[13579]) exit 1;; esac\n`,
  { mode: 0o755 },
);
afterAll(() => rmSync(root, { recursive: true, force: true }));

function locate(program, context) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
  if (process.platform === "win32") context.skip("the marker is a POSIX script");
  if (!found && process.env.CI === "true") throw new Error(`${program} is not on the PATH`);
  if (!found) context.skip(`${program} is not on the PATH`);
  return found;
}

function marksOf(program, args) {
  resetFolder();
  const env = { PATH: `${join(root, "bin")}:/usr/bin:/bin`, HOME: home, TMPDIR: root, LC_ALL: "C" };
  const offline = {
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  // Reading the output to its end also waits for background jobs.
  const { error } = spawnSync(program, args, {
    cwd,
    env: { ...env, ...offline, DOTNET_ROOT: process.env.DOTNET_ROOT },
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (error) throw error;
  const records = readFileSync(log, "utf8").split("END\0").slice(0, -1);
  return records.map((record) => record.split("\0").slice(0, -1));
}

function fits([word, ...words], args) {
  if (!word) return args.length === 0;
  if (word.unknown?.splits) return [...args, ""].some((_, count) => fits(words, args.slice(count)));
  // zsh drops an unquoted word that turns out empty.
  if (word.unknown && word.unknown.prefix + word.unknown.suffix === "" && fits(words, args)) return true;
  const [arg, ...rest] = args;
  const { prefix, suffix } = word.unknown ?? {};
  return (word.unknown ? arg?.startsWith(prefix) && arg.endsWith(suffix) : arg === word.text) && fits(words, rest);
}

/** Undefined where the text is opaque or an error, so that nothing is claimed about it. */
function invocationsOf(text, dialect) {
  try {
    const parts = findParts(text, { machine, cwd, dialect, workspaces: [cwd] });
    return parts.some(({ opaque }) => opaque) ? undefined : parts.flatMap(({ invocations }) => invocations);
  } catch (error) {
    if (error.type === "parse_error" || error.type === "limit") return undefined;
    throw error;
  }
}

function unlisted(marks, invocations) {
  return marks.filter(
    ([folder, ...args]) =>
      !invocations.some((each) => (each.cwd ?? folder) === folder && fits(each.words, ["mark", ...args])),
  );
}

describe.each([
  ["bash", ["--norc", "-c"]],
  ["zsh", ["-f", "-c"]],
])("real %s", (dialect, options) => {
  it(
    "runs no marker, in no folder and with no arguments, that was not listed",
    { timeout: 120_000 + PROGRAMS * 500 },
    (context) => {
      const shell = locate(dialect, context);
      const random = seededRandom(SEED);
      const missed = [];
      let checked = 0;
      for (let count = 0; count < PROGRAMS; count++) {
        const text = markerProgram(random);
        const invocations = invocationsOf(text, dialect);
        if (!invocations) continue;
        const marks = marksOf(shell, [...options, text]);
        checked += marks.length;
        const [mark] = unlisted(marks, invocations);
        if (mark) missed.push({ text, mark });
      }
      expect(missed.sort((left, right) => left.text.length - right.text.length).slice(0, 5)).toEqual([]);
      // Calling everything opaque must not pass.
      expect(checked).toBeGreaterThan(PROGRAMS);
    },
  );
});

describe("the ways of zsh to run code", () => {
  it.for([
    "echo *(e:'mark 0':)",
    "echo one.txt(+mark)",
    "cat =(mark 0)",
    "v='$(mark 0)'; echo ${(e)v}",
    "=mark 0",
    "noglob mark 0",
    "nocorrect A=1 mark 0",
    "true; - mark 0",
    "repeat 2 mark 0",
    "repeat 1 { mark 0 }",
    "() { mark 0 }",
    "function { mark 0 }",
    "for i (a) mark 0",
    "foreach i (a) mark 0; end",
    "if [[ a ]] mark 0",
    "{ true } always { mark 0 }",
    "{mark 0}",
    "v='mark 0'; $=v",
    "v=(mark 0); $v",
    "v=(mark 0); $v[1] 0",
    "v=mark.c; $v:r 0",
    "v='*(e:mark:)'; echo $~v",
    "v='*(e:mark:)'; echo ${~v}",
    "setopt globsubst; v='*(e:mark:)'; echo $v",
    "set -o promptsubst; print -P '$(mark 0)'",
    "emulate sh -c 'mark 0'",
    "functions[f]='mark 0'; f",
    "NULLCMD=mark; > /dev/null",
    "hash f=$(command -v mark); f 0",
    "chpwd() { mark 0; }; cd sub",
    "alias -g A='; mark 0'; eval true A",
    "a=(1); integer n='a[$(mark 0)]'",
    "a=(1); exit 'a[$(mark 0)]'",
    "true | cd sub; mark 0",
    "v='a b'; mark $v",
    "mark **/three.txt",
    "true &! mark 0",
    "autoload zargs; zargs 0 -- mark",
    "chdir sub; mark 0",
  ])("%s is listed or opaque", (text, context) => {
    const marks = marksOf(locate("zsh", context), ["-f", "-c", text]);
    expect(marks).not.toEqual([]);
    const invocations = invocationsOf(text, "zsh");
    expect(invocations ? unlisted(marks, invocations) : []).toEqual([]);
  });
});

describe("real PowerShell", () => {
  const runAll = (texts, context) => {
    // One process for all, since it is slow to start. A marker after each text tells their marks apart.
    writeFileSync(join(root, "texts.json"), JSON.stringify(texts));
    const driver = `foreach ($text in Get-Content -Raw '${root}/texts.json' | ConvertFrom-Json) {
      Set-Location '${cwd}'; try { & ([scriptblock]::Create($text)) *> $null } catch {}; mark NEXT }`;
    const results = [[]];
    for (const mark of marksOf(locate("pwsh", context), ["-NoProfile", "-NonInteractive", "-Command", driver])) {
      if (mark[1] === "NEXT") results.push([]);
      else results.at(-1).push(mark);
    }
    expect(results).toHaveLength(texts.length + 1);
    return results;
  };

  it(
    "runs no marker, in no folder and with no arguments, that was not listed",
    { timeout: 120_000 + PROGRAMS * 500 },
    (context) => {
      const random = seededRandom(SEED);
      const texts = Array.from({ length: PROGRAMS }, () => powerShellMarkerProgram(random)).filter((text) =>
        invocationsOf(text, "powershell"),
      );
      const results = runAll(texts, context);
      const missed = texts.flatMap((text, index) =>
        unlisted(results[index], invocationsOf(text, "powershell"))
          .slice(0, 1)
          .map((mark) => ({ text, mark })),
      );
      expect(missed.sort((left, right) => left.text.length - right.text.length).slice(0, 5)).toEqual([]);
      expect(results.flat().length).toBeGreaterThan(PROGRAMS / 2);
    },
  );

  it("leaves the same files as the POSIX words that its cmdlets are read as", (context) => {
    const text = `New-Item -ItemType Directory -Force made\\deep; ni made/new.txt; Copy-Item -Rec sub copied; cpi one.txt -Dest made
      Move-Item 'two.txt' sub\\moved.txt; Rename-Item sub/three.txt four.txt; Set-Content set.txt a; 'b' | Out-File -Append out.txt
      Set-Location copied; Remove-Item -Force "*.txt", ..\\.hidden`;
    const listing = "find ~/a/b/work -exec mark {} +";
    const [[, ...real]] = runAll([`${text}\nsh -c '${listing}'`], context)[0];
    const posix = invocationsOf(text, "powershell")
      .filter((each) => each.cwd === cwd || each.words[0].text === "rm")
      .map(({ words }) => words.map((word) => word.text).join(" "));
    const [[, ...translated]] = marksOf("/bin/sh", ["-c", `${[...new Set(posix)].join("\n")}\n${listing}`]);
    expect(translated.sort()).toEqual(real.sort());
    expect(real).toContain(join(cwd, "sub/four.txt"));
  });
});
