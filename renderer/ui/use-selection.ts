import { useState } from "react";

export interface Selection {
  has(id: string): boolean;
  set(ids: readonly string[], selected: boolean): void;
}

export function useSelection(initial: readonly string[] = []): Selection {
  const [selection, setSelection] = useState(() => new Set(initial));
  return {
    has: (id) => selection.has(id),
    set(ids, selected) {
      const next = new Set(selection);
      for (const id of ids) next[selected ? "add" : "delete"](id);
      setSelection(next);
    },
  };
}
