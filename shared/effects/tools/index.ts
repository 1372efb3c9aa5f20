import type { Family } from "../row.ts";
import { INFRASTRUCTURE } from "./cloud/infrastructure.ts";
import { CLOUD_PLATFORMS } from "./cloud/platforms.ts";
import { CLOUD_PROVIDERS } from "./cloud/providers.ts";
import { CONTAINERS } from "./containers.ts";
import { DATABASES } from "./databases/clients.ts";
import { FORGES } from "./forges.ts";
import { GOLANG } from "./go.ts";
import { JAVASCRIPT_BUILDS } from "./javascript/build-tools.ts";
import { JAVASCRIPT_PACKAGES } from "./javascript/package-managers.ts";
import { JAVASCRIPT_RUNTIMES } from "./javascript/runtimes.ts";
import { JAVASCRIPT_TASKS } from "./javascript/task-runners.ts";
import { JVM } from "./jvm.ts";
import { KUBERNETES } from "./kubernetes.ts";
import { MAKE } from "./make.ts";
import { NATIVE } from "./native.ts";
import { OTHER_LANGUAGES } from "./other-languages.ts";
import { PYTHON } from "./python.ts";
import { RULES } from "./rules.ts";
import { RUST } from "./rust.ts";
import { DEVICES } from "./system/devices.ts";
import { SYSTEM_PACKAGES } from "./system/packages.ts";
import { PROCESSES } from "./system/processes.ts";
import { SERVICES } from "./system/services.ts";
import { TAMPER } from "./tamper.ts";

/** Package managers, build tools, containers, clouds, databases and system administration. */
export const TOOL_FAMILIES: readonly Family[] = [
  { programs: {}, rules: RULES },
  INFRASTRUCTURE,
  CLOUD_PLATFORMS,
  CLOUD_PROVIDERS,
  CONTAINERS,
  DATABASES,
  FORGES,
  GOLANG,
  JAVASCRIPT_BUILDS,
  JAVASCRIPT_PACKAGES,
  JAVASCRIPT_RUNTIMES,
  JAVASCRIPT_TASKS,
  JVM,
  KUBERNETES,
  MAKE,
  NATIVE,
  OTHER_LANGUAGES,
  PYTHON,
  RUST,
  DEVICES,
  SYSTEM_PACKAGES,
  PROCESSES,
  SERVICES,
  TAMPER,
];
