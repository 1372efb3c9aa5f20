import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { GrantDraft } from "../shared/contract/grant.ts";
import { createGate, type Gate } from "../shared/gate/gate.ts";
import { gatehouseHome } from "../shared/store/home.ts";
import { median, timed } from "./figures.ts";

export interface Growth {
  name: string;
  sizes: number[];
  /** Milliseconds, one for each size. */
  times: number[];
}

type Job = () => Promise<void>;

const ROUNDS = 15;

const openGate = (name: string): Gate => createGate({ home: join(gatehouseHome(), name), hasConsole: false });

function allowing(gate: Gate, command: string): Job {
  return async () => {
    const { decision, summary } = await gate.check({ kind: "exec", command, cwd: process.cwd() });
    if (decision !== "allow") throw new Error(`${command.slice(0, 40)} was not allowed: ${summary}`);
  };
}

async function withGrants(size: number): Promise<Gate> {
  const gate = openGate(`grants-${size}`);
  const drafts = Array.from({ length: size }, (_, index): GrantDraft => {
    const rule = { kind: "command", pattern: `tool${index} run *` } as const;
    return { effect: "approve", scope: "everywhere", rule, origin: { source: "manual" } };
  });
  if (gate.store.grants.read().length === 0) await gate.store.grants.add(drafts);
  // A file that has only just changed is read again at every look.
  await sleep(100);
  return gate;
}

async function measure(name: string, usual: number, prepare: (size: number) => Job | Promise<Job>): Promise<Growth> {
  const sizes = [usual, 10 * usual];
  const jobs = await Promise.all(sizes.map(async (size) => ({ run: await prepare(size), times: [] as number[] })));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { run, times } of jobs) times.push(await timed(run));
  }
  return { name, sizes, times: jobs.map(({ times }) => median(times)) };
}

const plain = openGate("plain");
const series = (size: number, item: (index: number) => string): string[] =>
  Array.from({ length: size }, (_, index) => item(index));

console.log(
  JSON.stringify([
    await measure("Command bytes, in a heredoc", 100_000, (size) =>
      allowing(plain, `cat > notes.txt <<END\n${"some text\n".repeat(size / 10)}END`),
    ),
    await measure("Command bytes, in file names", 10_000, (size) =>
      allowing(plain, `wc -l ${series(size / 10, (index) => `${10_000 + index}.txt`).join(" ")}`),
    ),
    await measure("Parts", 1000, (size) => allowing(plain, series(size, (index) => `cat ${index}.txt`).join(" && "))),
    await measure("Grants, in a running gate", 1000, async (size) =>
      allowing(await withGrants(size), `tool${size - 1} run now`),
    ),
    await measure(
      "Grants, read afresh",
      1000,
      (size) => () => allowing(openGate(`grants-${size}`), `tool${size - 1} run now`)(),
    ),
  ]),
);
