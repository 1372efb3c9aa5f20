import { expect, it } from "vitest";
import { partsOf } from "../../tests/support/shell-parts.ts";
import { markerProgram, pick, powerShellMarkerProgram, seededRandom } from "../../tests/support/shell-programs.ts";
import { GateError } from "../contract/result.ts";

const INPUTS = Number(process.env.GATEHOUSE_SHELL_FUZZ ?? 1500);

const PIECES = [
  ..." \t\n\r\\'\"`$(){}[]<>|&;!#*?~=,-+:/%@^.01é🌍\ud800",
  ...`$( $(( \${ $[ <( << <<- <<< && || ;; [[ ]] (( )) $' .. {} -- -c -exec if then fi for in do done case esac while function
    coproc time select eval trap alias env xargs find sh zsh pwsh sudo parallel su cd read printf declare local let mktemp
    constructor __proto__ toString Remove-Item -Path $env: @' '@`
    .split(/\s+/)
    .flatMap((piece) => [piece, ` ${piece} `]),
];

function mutated(text, random) {
  let result = text;
  for (let edits = 1 + random(4); edits > 0; edits--) {
    const at = random(result.length + 1);
    result = result.slice(0, at) + (random(4) > 0 ? pick(random, PIECES) : "") + result.slice(at + random(4));
  }
  return result;
}

it("gives well-formed parts or a GateError for any input", { timeout: 120_000 + INPUTS * 20 }, () => {
  const random = seededRandom(Number(process.env.GATEHOUSE_SHELL_SEED ?? 1));
  const faults = [];
  for (let count = 0; count < INPUTS; count++) {
    const dialect = pick(random, ["bash", "bash", "zsh", "powershell"]);
    const text =
      random(2) === 0
        ? Array.from({ length: 1 + random(10) }, () => pick(random, PIECES)).join("")
        : mutated((dialect === "powershell" ? powerShellMarkerProgram : markerProgram)(random), random);
    try {
      const malformed = partsOf(text, { dialect }).find(
        ({ span, invocations }) =>
          invocations.length === 0 || !(span.start >= 0 && span.start <= span.end && span.end <= text.length),
      );
      if (malformed) faults.push({ dialect, text, fault: "a malformed part" });
    } catch (error) {
      // A RangeError is reported as too deep, which none of these is.
      if (!(error instanceof GateError) || /nests/.test(error.message))
        faults.push({ dialect, text, fault: error.stack });
    }
  }
  expect(faults.sort((left, right) => left.text.length - right.text.length).slice(0, 5)).toEqual([]);
});
