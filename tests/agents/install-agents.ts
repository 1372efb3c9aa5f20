import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AGENTS_FOLDER, PACKAGES } from "./real-agents.ts";

/** Installs the agents once for each set of versions. None needs its install script. */
export default function installAgents() {
  const manifest = JSON.stringify({ private: true, dependencies: PACKAGES });
  const receipt = join(AGENTS_FOLDER, "installed.json");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === manifest) return;
  mkdirSync(AGENTS_FOLDER, { recursive: true });
  writeFileSync(join(AGENTS_FOLDER, "package.json"), manifest);
  const flags = ["--prefix", AGENTS_FOLDER, "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags], { cwd: AGENTS_FOLDER, stdio: "inherit" });
  writeFileSync(receipt, manifest);
}
