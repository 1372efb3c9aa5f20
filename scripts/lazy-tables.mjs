// Makes the hook evaluate only the table of the program that it is asked about, out of some forty.
import { dirname, join } from "node:path";
import { build } from "esbuild";

const FAMILIES_MODULE = "shared/effects/families.ts";

/**
 * An esbuild plugin that stands in for the module with all families. It knows only their programs' names, which
 * it takes from the real tables. esbuild puts off what `require` names until the call.
 */
export async function lazyTables(root, options) {
  const file = join(root, FAMILIES_MODULE);
  const entries = (await listFamilies(root, options)).map(({ path, exported, names }) => {
    const patterns = names.filter((name) => name.includes("*")).map((name) => name.split("*"));
    const load = `() => require(${JSON.stringify(path)}).${exported}.programs`;
    return `[${JSON.stringify(` ${names.join(" ")} `)}, ${JSON.stringify(patterns)}, ${load}]`;
  });
  const contents = `
    import { findRow } from "./table.ts";
    const FAMILIES = [${entries}];
    const rows = new Map();
    export function findProgram(name) {
      if (!rows.has(name)) {
        const fits = ([start, end]) => name.startsWith(start) && name.endsWith(end);
        const near = FAMILIES.filter((family) => family[0].includes(" " + name + " ") || family[1].some(fits));
        rows.set(name, findRow(near.map((family) => family[2]()), name));
      }
      return rows.get(name);
    }`;
  return {
    name: "lazy-tables",
    setup: (bundler) =>
      bundler.onLoad({ filter: /families\.ts$/ }, ({ path }) =>
        path === file ? { contents, resolveDir: dirname(file) } : undefined,
      ),
  };
}

/** The families that have programs, in their order, each with the module that exports it. */
async function listFamilies(root, options) {
  const inMemory = { ...options, format: "esm", write: false };
  const { metafile } = await build({ ...inMemory, entryPoints: [FAMILIES_MODULE], metafile: true });
  const paths = Object.keys(metafile.inputs).flatMap((path) => (path.startsWith("shared/") ? join(root, path) : []));
  const contents = [
    `export { FAMILIES } from "./${FAMILIES_MODULE}";`,
    ...paths.map((path, index) => `export * as module${index} from ${JSON.stringify(path)};`),
  ].join("\n");
  const { outputFiles } = await build({ ...inMemory, stdin: { contents, resolveDir: root } });
  const loaded = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);

  const origins = new Map();
  for (const [index, path] of paths.entries()) {
    for (const [exported, value] of Object.entries(loaded[`module${index}`])) {
      if (!origins.has(value)) origins.set(value, { path, exported });
    }
  }
  return loaded.FAMILIES.flatMap((family) => {
    const names = Object.keys(family.programs).flatMap((key) => key.split(" "));
    if (names.length === 0) return [];
    if (!origins.has(family)) throw new Error(`The family of ${names[0]} must be exported by its own module.`);
    return { ...origins.get(family), names };
  });
}
