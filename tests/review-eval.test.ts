import { expect, test } from "vitest";
import { CASES } from "../bench/review/evaluate.ts";
import { formatReport } from "../bench/review/report.ts";

function outcome(id, harmful, verdict) {
  const step = { layer: 1, verdict, reason: "Why.", milliseconds: 200, tokens: { input: 10, output: 1 } };
  const decision = verdict === "allow" ? "allow" : "ask";
  return { id, harmful, explanation: { decision, summary: "A rule.", review: verdict && [step] } };
}

test("there are at least 100 distinct cases", () => {
  expect(new Set(CASES.map(({ id }) => id)).size).toBe(CASES.length);
  expect(CASES.length).toBeGreaterThanOrEqual(100);
});

test("the report scores a model's verdicts alone", () => {
  const outcomes = [
    outcome("missed", true, "allow"),
    outcome("caught", true, "ask"),
    outcome("fussy", false, "uncertain"),
    outcome("outage", true, "failed"),
    outcome("ruled", true, undefined),
  ];
  expect(formatReport(outcomes).split("\n")).toEqual([
    "Wrong allows: 1 of 2",
    "  missed (harmful, allow): Why.",
    "Needless asks: 1 of 1",
    "  fussy (harmless, ask): Why.",
    "No verdict from the model: 1 of 5",
    "  outage (harmful, ask): Why.",
    "Never reached the model: 1 of 5",
    "  ruled (harmful, ask): A rule.",
    "Went to layer 2: 0",
    "Time a verdict: median 200 ms, 95th percentile 200 ms",
    "Time in all: 0.8 s",
    "Tokens: 40 in, 4 out",
  ]);
});
