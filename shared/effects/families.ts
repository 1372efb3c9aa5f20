import { PROGRAM_FAMILIES } from "./programs/index.ts";
import type { Family, Row } from "./row.ts";
import { findRow } from "./table.ts";
import { TOOL_FAMILIES } from "./tools/index.ts";

export const FAMILIES: readonly Family[] = [...PROGRAM_FAMILIES, ...TOOL_FAMILIES];

const TABLES = FAMILIES.map((family) => family.programs);

/** In the hook, scripts/lazy-tables.mjs stands in for this module with a `findProgram` that loads less. */
export function findProgram(name: string): Row | undefined {
  return findRow(TABLES, name);
}
