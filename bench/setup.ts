import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { createTestHome, type TestHome } from "../tests/support/gatehouse.ts";

const PEER_VERSION = "2.4.5";
export const PEER = `cc-safety-net ${PEER_VERSION}`;

/** The peer's folder. It is installed from npm on first use, outside the project. */
export function installPeer(): string {
  const prefix = join(homedir(), ".cache", "gatehouse-bench", PEER_VERSION);
  const folder = join(prefix, "node_modules", "cc-safety-net");
  if (!existsSync(folder)) {
    mkdirSync(prefix, { recursive: true });
    execSync(`npm install --prefix . --ignore-scripts --no-audit cc-safety-net@${PEER_VERSION}`, { cwd: prefix });
  }
  return folder;
}

/**
 * A new user with a git project. Its environment is nearly empty: NODE_EXTRA_CA_CERTS alone can triple the time
 * of bare Node, which would flatter every ratio.
 */
export async function withUser<Result>(work: (user: TestHome) => Promise<Result>): Promise<Result> {
  const user = createTestHome();
  try {
    user.write({ "project/README.md": "# Shop\n", "project/src/cart.ts": "export const cart = [];\n" });
    execFileSync("git", ["init", "--quiet"], { cwd: user.project, env: user.env });
    return await work(user);
  } finally {
    await user.remove();
  }
}

/** Runs a file of this folder in a process of its own, bundled as the product is, and returns the JSON it prints. */
export function runWorker<Output>(user: TestHome, name: string, input: unknown): Output {
  const outfile = join(user.root, "worker.mjs");
  buildSync({
    entryPoints: [join(import.meta.dirname, name)],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  const options = { cwd: user.project, env: user.env, input: JSON.stringify(input), maxBuffer: 2 ** 28 };
  return JSON.parse(execFileSync(process.execPath, [outfile], options).toString());
}
