import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { formatNumber, plural } from "./format.ts";
import { type Span, splitByMarks, splitRows, type TextRow } from "./text-rows.ts";
import { Escaped } from "./text.tsx";

interface TextBlockProps {
  label: string;
  text: string;
  /** Sorted by start. The first is scrolled into view. */
  marks?: readonly Span[];
}

const ROW_HEIGHT = 21;
const COLUMNS_GUESS = 80;
/** Up to here all of the text is in the page, where it can be searched and copied. */
const WHOLE = { rows: 400, length: 40_000 };
/** From here the box may scroll, so it says how much it holds. */
const SCROLLS = { rows: 10, length: 400 };

/** A text of any size, whole, with its hidden characters shown. */
export function TextBlock({ label, text, marks = [] }: TextBlockProps): ReactNode {
  const markStart = marks[0]?.start ?? 0;
  const rows = useMemo(() => splitRows(text, markStart), [text, markStart]);
  const lines = rows.findLast((row) => row.line)?.line ?? 1;
  const markedRow = rows.findIndex((row) => row.end > markStart);
  const Rows = rows.length > WHOLE.rows || text.length > WHOLE.length ? VirtualRows : AllRows;

  const renderRow = (row: TextRow): ReactNode => (
    <code className="text-row" data-line={lines > 1 ? (row.line ?? "") : undefined} key={row.start}>
      <span>
        {splitByMarks(row, marks).map(({ start, end, marked }) => {
          const piece = <Escaped key={start} text={text.slice(start, end)} />;
          return marked ? <mark key={start}>{piece}</mark> : piece;
        })}
      </span>
    </code>
  );

  return (
    <div className="text-block" data-digits={String(lines).length}>
      <Rows label={label} rows={rows} markedRow={marks.length > 0 ? markedRow : -1} renderRow={renderRow} />
      {(lines > SCROLLS.rows || text.length > SCROLLS.length) && (
        <p className="text-block-size">
          {plural(lines, "line")} · {formatNumber(text.length)} characters
          {marks.length > 0 && ` · ${plural(marks.length, "part")} marked`}
        </p>
      )}
    </div>
  );
}

interface RowsProps {
  label: string;
  rows: TextRow[];
  markedRow: number;
  renderRow(row: TextRow): ReactNode;
}

function AllRows({ label, rows, markedRow, renderRow }: RowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = scroller.current;
    const mark = markedRow === -1 ? undefined : box?.querySelector("mark");
    if (box && mark && mark.offsetTop > box.clientHeight - ROW_HEIGHT) {
      box.scrollTop = mark.offsetTop - box.clientHeight / 2;
    }
  }, [markedRow]);
  return (
    <div ref={scroller} className="text-rows" role="group" aria-label={label} tabIndex={0}>
      {rows.map(renderRow)}
    </div>
  );
}

function VirtualRows({ label, rows, markedRow, renderRow }: RowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => {
      const { start = 0, end = 0 } = rows[index] ?? {};
      return ROW_HEIGHT * Math.max(1, Math.ceil((end - start) / COLUMNS_GUESS));
    },
    scrollPaddingStart: 4 * ROW_HEIGHT,
    overscan: 3,
  });
  useEffect(() => {
    if (markedRow > 0) virtualizer.scrollToIndex(markedRow, { align: "start" });
  }, [virtualizer, markedRow]);
  return (
    <div ref={scroller} className="text-rows" role="group" aria-label={label} tabIndex={0}>
      <div className="virtual-space" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
            {rows[index] && renderRow(rows[index])}
          </div>
        ))}
      </div>
    </div>
  );
}
