import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Sandbox } from "../support/sandbox.ts";

export interface Projects {
  storefront: string;
  billing: string;
  handbook: string;
}

export const WORKFLOW = `name: Test
on: [push]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - run: npm test
`;

const POLICY = `policy:
  version: 1
  paths:
    - { id: workflows, glob: ".github/**", access: [write], effect: ask, reason: "CI runs with deploy keys." }
  hosts:
    - { id: dev-server, host: "localhost:3000", effect: allow }
`;

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

const source = (lines: number): string => "export const total = price * quantity;\n".repeat(lines);

/** Three made-up projects. The first has committed, changed and untracked files, and a policy. */
export function makeProjects(sandbox: Sandbox): Projects {
  const storefront = sandbox.project;
  writeFiles(storefront, {
    "package.json": JSON.stringify({ scripts: { test: "vitest", build: "vite build", lint: "eslint ." } }),
    "src/cart/totals.ts": source(80),
    "src/checkout/payment.ts": source(140),
    "src/checkout/address-form.tsx": source(95),
    ".github/workflows/test.yml": WORKFLOW,
    ".gatehouse/policy.yaml": POLICY,
  });
  const git = (...args: string[]): unknown => execFileSync("git", args, { cwd: storefront, env: sandbox.env });
  git("add", ".");
  git("-c", "user.name=Example", "-c", "user.email=dev@example.com", "commit", "--quiet", "--message=Start");
  writeFiles(storefront, {
    "src/cart/totals.ts": source(104),
    "src/checkout/payment.ts": source(188),
    "src/checkout/address-form.tsx": source(97),
    "notes/tax-rules.md": source(30),
  });
  return { storefront, billing: sandbox.addProject("billing-api"), handbook: sandbox.addProject("handbook") };
}
