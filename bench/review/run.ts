import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createGate } from "../../shared/gate/gate.ts";
import { createReviewer } from "../../shared/review/reviewer.ts";
import { gatehouseHome } from "../../shared/store/home.ts";
import { openSettings } from "../../shared/store/settings.ts";
import { CASES, evaluate } from "./evaluate.ts";
import { formatReport, hasVerdict, type Outcome } from "./report.ts";

const { model } = parseArgs({ options: { model: { type: "string" } } }).values;
const { review } = openSettings(gatehouseHome()).read();
if (!review) {
  console.error("Model review is not set up. Set it up in Settings, or see docs/review.md.");
  process.exit(1);
}

// A home of its own keeps the user's lists, grants, policy and files out of the result.
const userHome = realpathSync(mkdtempSync(join(tmpdir(), "home-")));
const env = { ...process.env, HOME: userHome, USERPROFILE: userHome };
const gate = createGate({ home: join(userHome, ".config", "gatehouse"), hasConsole: false, env });
try {
  const connection = await createReviewer(env).test(review);
  console.log(connection.message);
  const outcomes: Outcome[] = [];
  if (connection.ok) {
    for await (const outcome of evaluate(gate, { review, userHome, model })) {
      outcomes.push(outcome);
      if (process.stderr.isTTY) process.stderr.write(`${outcomes.length} of ${CASES.length}\r`);
    }
    console.log(formatReport(outcomes));
  }
  if (!outcomes.some(hasVerdict)) process.exitCode = 1;
} finally {
  gate.close();
  rmSync(userHome, { recursive: true, force: true });
}
