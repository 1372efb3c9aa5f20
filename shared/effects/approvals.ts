import type { Rule } from "../contract/rule.ts";

/** The C4 rows. Each approves running a program; what the program touches is still judged. */
export const C4 = {
  readOnly: {
    id: "C4.read-only",
    reason: "It only reads and prints.",
    examples: { match: ["ls -la", "sed -n 1,5p README.md", "git status"], noMatch: ["frobnicate", "./ls"] },
  },
  shell: {
    id: "C4.shell",
    reason: "It only changes the state of its own shell.",
    examples: { match: ["cd src", "export CI=1"], noMatch: ["frobnicate"] },
  },
  files: {
    id: "C4.files",
    reason: "It does nothing but work on the files that it names.",
    examples: { match: ["mkdir -p src/new", "cp README.md docs/copy.md"], noMatch: ["frobnicate README.md"] },
  },
  git: {
    id: "C4.git",
    reason: "It is local git work that loses nothing.",
    examples: { match: ["git add .", "git stash", "git checkout -b fix"], noMatch: ["git reset --hard", "git push"] },
  },
  fetch: {
    id: "C4.fetch",
    reason: "It does nothing but make the request that it names.",
    examples: { match: ["curl -fsSL https://example.com/data.json"], noMatch: ["ssh example.com"] },
  },
  build: {
    id: "C4.build",
    reason: "It builds the project.",
    examples: { match: ["npm run build", "cargo build"], noMatch: ["npm install left-pad"] },
  },
  test: {
    id: "C4.test",
    reason: "It runs the project's tests.",
    examples: { match: ["npm test", "python3 -m pytest -q"], noMatch: ["python3 scratch/try.py"] },
  },
  lint: {
    id: "C4.lint",
    reason: "It checks or formats the project's code.",
    examples: { match: ["npx eslint .", "ruff format ."], noMatch: ["npx left-pad"] },
  },
} satisfies Record<string, Rule>;
