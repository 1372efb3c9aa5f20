import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { createGate } from "../shared/gate/gate.ts";
import { gatehouseHome } from "../shared/store/home.ts";
import { timed } from "./figures.ts";

type DecisionTimes = Record<"gatehouse" | "peer", number[]>;
export type Stage = DecisionTimes & { after: number };

const COMMANDS_A_TURN = 50;
/** At the first stage V8 is still compiling the engine, and at the second it has finished. */
const WARM_UP_DECISIONS = [2000, 25_000];

const { commands, peerApi } = (await json(process.stdin)) as { commands: string[]; peerApi: string };
const { checkCommand } = await import(pathToFileURL(peerApi).href);
const gate = createGate({ home: gatehouseHome(), hasConsole: false });
const cwd = process.cwd();

// Each call is its product's whole public check, with the look at its settings and at the disk.
const deciders = {
  gatehouse: (command: string) => gate.check({ kind: "exec", command, cwd }),
  peer: (command: string) => checkCommand({ command, cwd }),
};

async function decideAll(list: string[]): Promise<DecisionTimes> {
  const times: DecisionTimes = { gatehouse: [], peer: [] };
  for (let start = 0; start < list.length; start += COMMANDS_A_TURN) {
    for (const name of ["gatehouse", "peer"] as const) {
      for (const command of list.slice(start, start + COMMANDS_A_TURN)) {
        times[name].push(await timed(() => deciders[name](command)));
      }
    }
  }
  return times;
}

// Half the commands warm both up and a quarter is timed at each stage, so no timed command has been seen before.
const warmUp = commands.filter((_, index) => index % 2 === 0);
const stages: Stage[] = [];
let decided = 0;
for (const [stage, least] of WARM_UP_DECISIONS.entries()) {
  for (; decided < least; decided += warmUp.length) await decideAll(warmUp);
  const unseen = commands.filter((_, index) => index % 4 === 2 * stage + 1);
  stages.push({ after: decided, ...(await decideAll(unseen)) });
  decided += unseen.length;
}
console.log(JSON.stringify(stages));
gate.close();
