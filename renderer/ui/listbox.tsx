import type { ComponentProps, KeyboardEvent, ReactNode } from "react";

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** The keys of a list box whose options come and go as it scrolls, so that it keeps the focus itself. */
export function moveByKey(event: KeyboardEvent, move: (by: number) => void): void {
  const step = STEPS[event.key];
  if (step === undefined) return;
  event.preventDefault();
  move(step);
}

/** Its list box handles the keys, and names it as the active one. */
export function ListOption({ selected, ...props }: ComponentProps<"div"> & { selected: boolean }): ReactNode {
  // oxlint-disable-next-line jsx-a11y/interactive-supports-focus
  return <div role="option" aria-selected={selected} {...props} />;
}
