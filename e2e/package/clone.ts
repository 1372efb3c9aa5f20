import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { test as base } from "../fixtures.ts";
import { needElectron } from "../support/requirements.ts";
import { ROOT } from "../support/sandbox.ts";

const run = promisify(execFile);

export const NPM = process.env.npm_execpath ?? "";

/** The user's own environment, for their registry, with the Electron that the checkout already has. */
export function npmEnvironment(): NodeJS.ProcessEnv {
  const runtime = needElectron().replace(/[\\/](Electron\.app\/.*|electron(\.exe)?)$/, "");
  // `npm run` describes the checkout in these, and an npm that inherits them installs there.
  const env = Object.entries(process.env).filter(([name]) => !/^npm_(package_|config_(local_)?prefix$)/i.test(name));
  return { ...Object.fromEntries(env), ELECTRON_OVERRIDE_DIST_PATH: runtime };
}

export async function npm(cwd: string, ...args: string[]): Promise<string> {
  return (await run(process.execPath, [NPM, ...args], { cwd, env: npmEnvironment(), maxBuffer: 2 ** 26 })).stdout;
}

/** A repository of the checkout's files as they are now, committed or not, with nothing installed or built. */
async function copyCheckout(folder: string): Promise<void> {
  const { stdout } = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of stdout.split("\0").filter((each) => each && existsSync(path.join(ROOT, each)))) {
    cpSync(path.join(ROOT, file), path.join(folder, file));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "--no-verify", "-m", "Copy"]]) {
    await run("git", args, { cwd: folder });
  }
}

export const test = base.extend<object, { clone: string }>({
  clone: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const parent = realpathSync.native(mkdtempSync(path.join(tmpdir(), "gatehouse-clone-")));
      const clone = path.join(parent, "gatehouse");
      mkdirSync(clone);
      await copyCheckout(clone);
      await provide(clone);
      rmSync(parent, { recursive: true, force: true, maxRetries: 10 });
    },
    { scope: "worker", timeout: 300_000 },
  ],
});
