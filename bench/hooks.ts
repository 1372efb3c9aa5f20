import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { BIN, type TestHome } from "../tests/support/gatehouse.ts";
import { against, median, milliseconds, quantile, table } from "./figures.ts";
import type { BenchOptions } from "./run.ts";
import { installPeer, PEER, withUser } from "./setup.ts";

/** Taken in turn, so that no cache is warm for one command alone. Both products allow them all. */
const COMMANDS = [
  "git status --short",
  "npm test 2>&1 | tail -20",
  "grep -rn 'cart' src | head -5 && sed -n '1,40p' src/cart.ts",
  "cat > src/total.ts <<'END'\nexport const total = 0;\nEND",
  "cd src && find . -name '*.ts' | xargs wc -l",
];

const WARM_UP_ROUNDS = 3;

interface Contender {
  name: string;
  user: TestHome;
  args: string[];
  /** What it prints when it allows. */
  allows: RegExp;
  target?: number;
}

/** Whole processes, one of each in every round. */
export function measureHooks({ rounds }: BenchOptions): Promise<string> {
  const peer = [join(installPeer(), "dist/bin/cc-safety-net.js"), "hook", "--coding-cli"];
  const hook = { args: [BIN, "hook", "claude"], allows: /"permissionDecision":"allow"/ };
  return withUser((served) =>
    withUser(async (user) => {
      await served.serve(["--headless"]);
      const contenders: Contender[] = [
        { name: "`node -e 0`", user, args: ["-e", "0"], allows: /^$/ },
        { name: "`gatehouse hook claude`, gate running", user: served, ...hook, target: 1.4 },
        { name: "`gatehouse hook claude`, no gate", user, ...hook, target: 1.8 },
        { name: PEER, user, args: peer, allows: /^$/ },
      ];
      const results = contenders.map((contender) => ({ ...contender, times: [] as number[] }));
      for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
        for (const result of results) {
          const time = timeHook(result, COMMANDS[round % COMMANDS.length] ?? "");
          if (round >= WARM_UP_ROUNDS) result.times.push(time);
        }
      }
      const bare = median(results[0]?.times ?? []);
      return table(
        [`One hook process, ${rounds} runs`, "Median", "95th percentile", "Times bare Node", "Target"],
        results.map(({ name, times, target }) => [
          name,
          milliseconds(median(times)),
          milliseconds(quantile(times, 0.95)),
          (median(times) / bare).toFixed(2),
          target ? against("at most", target, median(times) / bare) : "",
        ]),
      );
    }),
  );
}

function timeHook({ name, user, args, allows }: Contender, command: string): number {
  const input = JSON.stringify({
    session_id: "bench",
    transcript_path: join(user.userHome, ".claude/projects/project/bench.jsonl"),
    cwd: user.project,
    permission_mode: "default",
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    tool_use_id: `call_${process.hrtime.bigint()}`,
  });
  const start = performance.now();
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: user.project, env: user.env, input });
  const time = performance.now() - start;
  if (status !== 0 || !allows.test(stdout.toString())) throw new Error(`${name} did not allow ${command}: ${stdout}`);
  return time;
}
