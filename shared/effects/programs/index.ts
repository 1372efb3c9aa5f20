import type { Family } from "../row.ts";
import { OTHER_VERSION_CONTROL } from "./other-version-control.ts";

/** The shell's own commands, file and text tools, version control, network clients and interpreters. */
export const PROGRAM_FAMILIES: readonly Family[] = [OTHER_VERSION_CONTROL];
