import { createHash } from "node:crypto";

/** A digest, so that no command, prompt or key is ever stored. */
export function memoryKey(...facts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}
