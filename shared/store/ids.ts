function randomDigits(): string {
  return Math.random().toString(36).slice(2, 12).padEnd(10, "0");
}

/** Unique across processes and restarts. It is no secret, so it can do without the cost of loading node:crypto. */
export function newId(): string {
  return Date.now().toString(36) + randomDigits();
}

export function sha256(text: string): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex");
}
