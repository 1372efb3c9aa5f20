import { spawn } from "node:child_process";
import path from "node:path";
import { installAndBuild, ROOT } from "./prepare-checkout.mjs";

installAndBuild();

const gatehouse = spawn(process.execPath, [path.join(ROOT, "dist", "gatehouse.cjs"), ...process.argv.slice(2)], {
  stdio: "inherit",
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => gatehouse.kill(signal));
gatehouse.on("exit", (code) => (process.exitCode = code ?? 1));
