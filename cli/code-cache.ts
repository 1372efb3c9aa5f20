import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/** Two installs or two Nodes may share a home, so the other's cache is left alone until it is this old. */
const KEEP_OTHERS_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

/**
 * A `require` for the hook's chunks that keeps V8's compiled code from one run to the next. That is executable
 * content, so it lives in Gatehouse's home, which agents may not write. V8 checks little more than the length
 * of the source against it, so the folder's name has to tell builds apart.
 */
export function createChunkLoader(folder: string, home: string, buildId: string): (name: string) => unknown {
  const cacheFolder = join(home, "cache", `${buildId}-${process.versions.v8}-${process.arch}`);
  const modules = new Map<string, { exports: unknown }>();
  const uncached = new Map<string, Script>();

  function load(name: string): unknown {
    if (!name.startsWith("./")) return require(name);
    const loaded = modules.get(name);
    if (loaded) return loaded.exports;

    const filename = join(folder, name);
    const cachedData = readCache(join(cacheFolder, `${name}.bin`));
    const source = `(function(module,exports,require,__dirname){${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (script.cachedDataRejected !== false) uncached.set(name, script);

    const chunk = { exports: {} };
    modules.set(name, chunk);
    script.runInThisContext()(chunk, chunk.exports, load, folder);
    return chunk.exports;
  }

  // By the end of the run, V8 has also compiled the functions that it had put off.
  process.once("exit", () => {
    if (uncached.size > 0) writeCaches(cacheFolder, uncached);
  });
  return load;
}

/** V8 runs damaged code unchecked. A file holds it twice, since comparing costs far less than loading a hash. */
function readCache(file: string): Buffer | undefined {
  try {
    const content = readFileSync(file);
    const code = content.subarray(0, content.length >> 1);
    return code.length > 0 && code.equals(content.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCaches(cacheFolder: string, scripts: Map<string, Script>): void {
  const temporary = join(cacheFolder, `${process.pid}.tmp`);
  try {
    if (mkdirSync(cacheFolder, { recursive: true, mode: 0o700 })) removeOldCaches(dirname(cacheFolder));
    try {
      for (const [name, script] of scripts) {
        const code = script.createCachedData();
        writeFileSync(temporary, Buffer.concat([code, code]), { mode: 0o600 });
        renameSync(temporary, join(cacheFolder, `${name}.bin`));
      }
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // With a read-only home or a full disk the hook is slower, and no less right.
  }
}

function removeOldCaches(parent: string): void {
  for (const name of readdirSync(parent)) {
    const folder = join(parent, name);
    if (Date.now() - statSync(folder).mtimeMs > KEEP_OTHERS_MILLISECONDS) rmSync(folder, { recursive: true });
  }
}
