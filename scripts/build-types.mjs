// Writes the declarations of the typed client, for ES module and CommonJS users alike.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

export async function buildTypes({ root, outdir }) {
  const emitted = mkdtempSync(join(tmpdir(), "gatehouse-types-"));
  const types = join(outdir, "types");
  try {
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    const flags = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly"];
    await promisify(execFile)(process.execPath, [tsc, "-p", root, ...flags, "--rootDir", root, "--outDir", emitted]);
    rmSync(types, { recursive: true, force: true });
    for (const file of reachedFrom("cli/client.d.ts", emitted)) cpSync(join(emitted, file), join(types, file));
  } finally {
    rmSync(emitted, { recursive: true });
  }
  writeFileSync(join(types, "package.json"), '{ "type": "commonjs" }\n');
  writeFileSync(join(types, "client.d.mts"), 'export * from "./cli/client.js";\n');
}

/** Only what the client's own declarations import is public. */
function reachedFrom(entry, folder) {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, path] of readFileSync(join(folder, file), "utf8").matchAll(/"(\.[^"]+)\.ts"/g)) {
      files.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  return files;
}
