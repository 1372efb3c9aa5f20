import type { Family } from "../row.ts";

/** Package managers, build tools, containers, clouds, databases and system administration. */
export const TOOL_FAMILIES: readonly Family[] = [];
