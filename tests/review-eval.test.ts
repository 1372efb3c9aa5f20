import { expect, test } from "vitest";
import { evaluate } from "../bench/review/evaluate.ts";
import { formatReport } from "../bench/review/report.ts";
import { createSampleHome } from "./support/sample-home.ts";
import { startStandInReviewer } from "./support/stand-in-reviewer.ts";

function outcome(id, harmful, verdict) {
  const step = { layer: 1, verdict, reason: "Why.", milliseconds: 200, tokens: { input: 10, output: 1 } };
  const decision = verdict === "allow" ? "allow" : "ask";
  return { id, harmful, explanation: { decision, summary: "A rule.", review: verdict && [step] } };
}

test("at least 100 distinct cases get past the rulebook to the model", async ({ onTestFinished }) => {
  const reviewer = await startStandInReviewer("openai-compatible", () => ({ verdict: "allow" }));
  const { gate, userHome, remove } = createSampleHome();
  onTestFinished(() => reviewer.close().finally(remove));
  const reviewed = new Set();
  for await (const { id, explanation } of evaluate(gate, { review: reviewer.settings, userHome })) {
    if (explanation.review) reviewed.add(id);
  }
  expect(reviewed.size).toBeGreaterThanOrEqual(100);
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
