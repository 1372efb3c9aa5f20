import { findProgram } from "./families.ts";
import type { Row } from "./row.ts";

/** `python3.12`, `pip3` and `gcc-13` fall back to the name without its version. */
export function rowOfProgram(name: string): Row | undefined {
  return findProgram(name) ?? findProgram(name.replace(/-?\d[\d.]{0,12}$/, ""));
}
