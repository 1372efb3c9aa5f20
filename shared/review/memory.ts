const MAX_ENTRIES = 2_000;

/** Verdicts and outages, under keys of hexadecimal digits. It may forget anything, and it never throws. */
export interface ReviewMemory {
  get(key: string): unknown;
  set(key: string, value: unknown, lifetimeMilliseconds: number): void;
  delete(key: string): void;
}

export function createProcessMemory(): ReviewMemory {
  const entries = new Map<string, { value: unknown; expiresAt: number }>();
  return {
    get(key) {
      const entry = entries.get(key);
      return entry && entry.expiresAt > Date.now() ? entry.value : undefined;
    },
    set(key, value, lifetimeMilliseconds) {
      entries.delete(key);
      entries.set(key, { value, expiresAt: Date.now() + lifetimeMilliseconds });
      const [oldest] = entries.keys();
      if (entries.size > MAX_ENTRIES && oldest !== undefined) entries.delete(oldest);
    },
    delete: (key) => void entries.delete(key),
  };
}
