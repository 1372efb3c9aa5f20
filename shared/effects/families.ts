import { PROGRAM_FAMILIES } from "./programs/index.ts";
import type { Family, Row } from "./row.ts";
import { findRow } from "./table.ts";
import { TOOL_FAMILIES } from "./tools/index.ts";

export const FAMILIES: readonly Family[] = [...PROGRAM_FAMILIES, ...TOOL_FAMILIES];

const TABLES = FAMILIES.map((family) => family.programs);

/** `python3.12`, `pip3` and `gcc-13` fall back to the name without its version. */
export function rowOfProgram(name: string): Row | undefined {
  return findRow(TABLES, name) ?? findRow(TABLES, name.replace(/-?\d[\d.]{0,12}$/, ""));
}
