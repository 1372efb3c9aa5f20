export interface Span {
  start: number;
  end: number;
}

export interface TextRow extends Span {
  /** Absent where the row goes on with the line before. */
  line?: number;
}

const ROW_LENGTH = 2000;

/**
 * One row a line. A very long line takes several, so that no row is costly to lay out.
 * Within such a line the position `sought` starts a row, so that scrolling to the row shows it.
 */
export function splitRows(text: string, sought = 0): TextRow[] {
  const rows: TextRow[] = [];
  let start = 0;
  for (let line = 1; start < text.length || line === 1; line++) {
    const newline = text.indexOf("\n", start);
    const lineEnd = newline === -1 ? text.length : newline;
    const lineStart = start;
    do {
      let end = Math.min(start + ROW_LENGTH, lineEnd);
      if (lineEnd - lineStart > ROW_LENGTH && sought > start && sought < end) end = sought;
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end += 1;
      rows.push({ start, end, line: start === lineStart ? line : undefined });
      start = end;
    } while (start < lineEnd);
    start = lineEnd + 1;
  }
  return rows;
}

/** Cuts a row into the stretches inside and outside of `marks`, which are sorted by start and may overlap. */
export function splitByMarks(row: Span, marks: readonly Span[]): (Span & { marked: boolean })[] {
  const pieces: (Span & { marked: boolean })[] = [];
  let position = row.start;
  for (const mark of marks) {
    const start = Math.max(mark.start, position);
    const end = Math.min(mark.end, row.end);
    if (start >= end) continue;
    if (start > position) pieces.push({ start: position, end: start, marked: false });
    pieces.push({ start, end, marked: true });
    position = end;
  }
  if (position < row.end) pieces.push({ start: position, end: row.end, marked: false });
  return pieces;
}
