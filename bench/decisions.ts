import { readFileSync } from "node:fs";
import { join } from "node:path";
import { RULEBOOK } from "../shared/policy/rulebook.ts";
import type { DecisionTimes } from "./decisions-worker.ts";
import { against, count, mean, median, milliseconds, quantile, table } from "./figures.ts";
import type { BenchOptions } from "./run.ts";
import { installPeer, PEER, runWorker, withUser } from "./setup.ts";

export async function measureDecisions(options: BenchOptions): Promise<string> {
  const commands = [...new Set(options.commands ? readCommands(options.commands) : rulebookExamples())];
  const input = { commands, peerApi: join(installPeer(), "dist/api.js") };
  const { gatehouse, peer } = await withUser(async (user) =>
    runWorker<DecisionTimes>(user, "decisions-worker.ts", input),
  );
  const row = (name: string, times: number[]): string[] => [
    name,
    ...[median(times), mean(times), quantile(times, 0.99)].map(milliseconds),
    (mean(times) / mean(peer)).toFixed(3),
  ];
  const source = options.commands ? "agent commands" : "rulebook examples";
  return table(
    [
      `One decision, ${count(peer.length)} ${source}`,
      "Median",
      "Mean",
      "99th percentile",
      "Mean over peer's",
      "Target",
    ],
    [
      [...row("Gatehouse", gatehouse), against("at most", 0.1, mean(gatehouse) / mean(peer))],
      [...row(PEER, peer), ""],
    ],
  );
}

function readCommands(file: string): string[] {
  const lines = new TextDecoder().decode(readFileSync(file)).split("\n");
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line).command);
}

function rulebookExamples(): string[] {
  return RULEBOOK.flatMap(({ examples }) => [...examples.match, ...examples.noMatch]);
}
