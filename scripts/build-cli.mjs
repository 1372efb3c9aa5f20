// Builds the `gatehouse` command and the typed client, with every dependency inside.
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";

const NODE = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

export async function buildCli({ root, outdir }) {
  // The hook is split apart from the rest, so that no other entry cuts its code into more chunks.
  const [hook] = await Promise.all([
    buildChunks(root, ["cli/hook.ts"], join(outdir, "hook")),
    buildChunks(root, ["cli/main.ts", "cli/client.ts"], join(outdir, "cli")),
  ]);
  // One copy of the code serves both module systems.
  writeFileSync(join(outdir, "cli/client.mjs"), 'export * from "./client.cjs";\n');

  const bin = join(outdir, "gatehouse.cjs");
  await build({
    ...NODE,
    entryPoints: [join(root, "cli/bin.ts")],
    outfile: bin,
    format: "cjs",
    minifySyntax: true,
    banner: { js: "#!/usr/bin/env node" },
    define: { HOOK_BUILD_ID: JSON.stringify(hook.digest) },
  });
  chmodSync(bin, 0o755);
}

/**
 * Makes a chunk of all that stands behind an `import()`. Node starts CommonJS several milliseconds sooner than
 * ES modules, and esbuild splits only the latter, so each chunk is converted afterwards.
 */
async function buildChunks(root, entryPoints, outdir) {
  const { outputFiles } = await build({
    ...NODE,
    absWorkingDir: root,
    entryPoints,
    outdir,
    outExtension: { ".js": ".cjs" },
    format: "esm",
    splitting: true,
    // Some packages' `main` is a UMD file, whose own `require` calls no bundler can follow.
    mainFields: ["module", "main"],
    define: { "import.meta.dirname": "__dirname" },
    write: false,
  });
  const chunks = await Promise.all(
    outputFiles.map(async ({ path, text }) => ({ name: basename(path), code: await toCommonJs(text) })),
  );

  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir, { recursive: true });
  const hash = createHash("sha256");
  for (const { name, code } of chunks) {
    writeFileSync(join(outdir, name), code);
    hash.update(code);
  }
  return { digest: hash.digest("hex").slice(0, 16) };
}

async function toCommonJs(source) {
  const { code } = await transform(source, {
    format: "cjs",
    platform: "node",
    target: NODE.target,
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    minifySyntax: true,
    banner: '"use strict";',
    logLevel: NODE.logLevel,
  });
  return code;
}
