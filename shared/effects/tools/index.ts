import type { Family } from "../row.ts";
import { GOLANG } from "./go.ts";
import { JAVASCRIPT_BUILDS } from "./javascript/build-tools.ts";
import { JAVASCRIPT_PACKAGES } from "./javascript/package-managers.ts";
import { JAVASCRIPT_TASKS } from "./javascript/task-runners.ts";
import { MAKE } from "./make.ts";
import { PYTHON } from "./python.ts";
import { RULES } from "./rules.ts";
import { RUST } from "./rust.ts";

/** Package managers, build tools, containers, clouds, databases and system administration. */
export const TOOL_FAMILIES: readonly Family[] = [
  { programs: {}, rules: RULES },
  JAVASCRIPT_PACKAGES,
  JAVASCRIPT_TASKS,
  JAVASCRIPT_BUILDS,
  PYTHON,
  RUST,
  GOLANG,
  MAKE,
];
