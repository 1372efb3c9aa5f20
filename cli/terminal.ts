import { once } from "node:events";
import { styleText } from "node:util";
import { visibleLine } from "../shared/contract/visible-text.ts";

export type Style = Parameters<typeof styleText>[0];

/** Ends the process without a word when a reader such as `head` has seen enough. */
export function endWithReader(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit();
  });
}

/** For a gate, whose work is not its output. */
export function outliveReader(): void {
  process.stdout.removeAllListeners("error").on("error", () => {});
}

/** Waits for a slow reader, so that long output never piles up in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, "drain");
}

export function printProblem(message: string): void {
  process.stderr.write(`gatehouse: ${visibleLine(message)}\n`);
}

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Aligned columns under a heading row. No cell can forge a row or move the cursor. */
export function formatTable(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const cells = [heading, ...rows].map((row) => row.map(visibleLine));
  const widths = heading.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "));
  return lines.map((line, index) => (index === 0 ? paint("dim", line.trimEnd()) : line.trimEnd())).join("\n");
}

/** Local time, to the second: `2026-03-01 14:05:09`. */
export function formatTime(time: number | string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

/** The closing section of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
