import type { Machine } from "../contract/machine.ts";

/** One look at the disk. Whatever it has read once, it remembers. */
export interface Look {
  machine: Machine;
  once<Value>(key: string, read: () => Value): Value;
}

export function newLook(machine: Machine): Look {
  const seen = new Map<string, unknown>();
  return {
    machine,
    once<Value>(key: string, read: () => Value): Value {
      if (!seen.has(key)) seen.set(key, read());
      return seen.get(key) as Value;
    },
  };
}

/**
 * Requests that arrive together share a look. It begins only after the last of them has come, so each sees
 * every change that was made before it was sent.
 */
export function sharedLooks(newMachine: () => Machine): () => Promise<Look> {
  let next: Promise<Look> | undefined;
  return () =>
    (next ??= new Promise((resolve) => setImmediate(resolve)).then(() => {
      next = undefined;
      return newLook(newMachine());
    }));
}
