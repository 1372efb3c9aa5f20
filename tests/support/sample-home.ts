// A made-up user's home on the real disk, with a real gate in front of it. Requests are judged, never run.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Explanation } from "../../shared/contract/explanation.ts";
import { createGate } from "../../shared/gate/gate.ts";

export const OVERNIGHT = { destructiveCommandGuardEnabled: true, alwaysDenyUnapprovedCommands: true };

const shellScript = (body: string) => `#!/bin/sh\n${body}\n`;

/** A stand-in for dcg that prints a verdict and exits. */
export const standInGuard = (verdict: object, exitCode: number) =>
  shellScript(`echo '${JSON.stringify({ schema_version: 1, ...verdict })}'\nexit ${exitCode}`);

const COMMITTED = {
  "README.md": "# Shop\n",
  "src/cart.ts": "export const cart = [];\n",
  "lib/util.ts": "export const one = 1;\n",
  "docs/plan.md": "Plan\n",
  "api/index.ts": "",
  "web/index.ts": "",
  ".env.example": "TOKEN=\n",
  ".gitignore": "node_modules\ndist\n.env\n",
  "scripts/hello.sh": shellScript("echo hello"),
  "scripts/tidy.sh": shellScript('rm -rf "$HOME/photos"'),
  "package.json": JSON.stringify({
    scripts: { test: "vitest run", build: "tsc", lint: "eslint .", typecheck: "tsc --noEmit", deploy: "vercel --prod" },
  }),
};

const WIPES = { decision: "deny", reason: "This wipes the ledger." };

const UNCOMMITTED = {
  "project/src/cart.ts": "export const cart = [1];\n",
  "project/lib/util.ts": "export const one = 2;\n",
  "project/.env": "TOKEN=made-up\n",
  "project/.env.production": "TOKEN=made-up\n",
  "project/certs/server.key": "made-up\n",
  "project/dist/bundle.js": "",
  "project/node_modules/.keep": "",
  "project/scratch/try.py": "print(1)\n",
  "rigged/package.json": '{ "scripts": { "test": "rm -rf ~/photos" } }',
  "other-repo/a.txt": "",
  "policied/secrets/plan.txt": "",
  "policied/.gatehouse/policy.yaml": `policy:
  version: 1
  paths:
    - { id: vault, glob: "secrets/**", access: [read, write], effect: ask }
    - { id: frozen, glob: "vendor/**", access: [write], effect: deny }
  commands:
    - { id: no-prod, pattern: "kubectl * --context prod **", effect: deny }
    - { id: untrusted, pattern: "frobnicate **", effect: allow }
`,
  "broken/.gatehouse/policy.yaml": "policy:\n  version: 1\n  paths: [{ id: a, glob: x, effect: maybe }\n",
  ".bashrc": "",
  ".profile": "",
  "notes.txt": "notes\n",
  "photos/a.jpg": "",
  "private/diary.txt": "",
  ".ssh/id_ed25519": "made-up\n",
  ".aws/credentials": "made-up\n",
  "tools/dcg-allow": standInGuard({ decision: "allow" }, 0),
  "tools/dcg-deny": standInGuard(
    { ...WIPES, rule_id: "demo.pack:wipe", reason: `${WIPES.reason} Ask the user to run it themselves.` },
    1,
  ),
  "tools/dcg-deny-pack": standInGuard({ ...WIPES, pack_id: "demo.pack", pattern_name: "wipe" }, 1),
  "tools/dcg-mismatch": standInGuard({ ...WIPES, rule_id: "demo.pack:wipe" }, 0),
  "tools/dcg-warn": standInGuard({ decision: "warn" }, 0),
  "tools/dcg-crash": shellScript("exit 1"),
  "tools/dcg-garbage": shellScript("echo not json"),
  "tools/dcg-slow": shellScript("exec sleep 20"),
};

const LINKS = { linked: "private", current: "project/src", "settings.txt": "project/.env" };

/** In requests, settings and answers, `/home/dev` stands for the home folder. Call `remove` at the end. */
export function createSampleHome() {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "gh-")));
  const userHome = join(root, "dev").replaceAll("\\", "/");
  const project = `${userHome}/project`;
  const env = { PATH: process.env.PATH, HOME: userHome, USERPROFILE: userHome };

  function write(files: Record<string, string>, folder = userHome) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
  }
  const git = (folder: string, ...args: string[]) =>
    execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], {
      cwd: join(userHome, folder),
      env,
      stdio: "pipe",
    });
  const swap = <Value>(value: Value, from: string, to: string): Value =>
    JSON.parse(JSON.stringify(value).replaceAll(from, to));

  write(COMMITTED, project);
  git("project", "init", "-b", "main");
  git("project", "add", ".");
  git("project", "commit", "-m", "Start");
  write(UNCOMMITTED);
  for (const folder of ["other-repo", "rigged", "policied", "broken"]) git(folder, "init", "-b", "main");
  for (const [name, target] of Object.entries(LINKS)) symlinkSync(join(userHome, target), join(project, name));

  const gate = createGate({ home: `${userHome}/.config/gatehouse`, hasConsole: false, env });
  /** A text is a command. */
  const request = (given: string | object) =>
    swap(
      { cwd: project, ...(typeof given === "string" ? { kind: "exec", command: given } : given) },
      "/home/dev",
      userHome,
    );

  return {
    userHome,
    project,
    gate,
    write,
    git,
    request,
    async check(given: string | object, settings: object = {}): Promise<Explanation> {
      return swap(await gate.check(request(given), swap(settings, "/home/dev", userHome)), userHome, "/home/dev");
    },
    remove() {
      gate.close();
      rmSync(root, { recursive: true, force: true });
    },
  };
}
