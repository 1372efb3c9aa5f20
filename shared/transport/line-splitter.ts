const NEWLINE = 0x0a;

/** Stands in the place of a line that was over the limit. */
export const TOO_LONG = Symbol("too long");
export type Line = string | typeof TOO_LONG;

/** Cuts a stream of bytes into lines. Unlike `readline`, it never holds more than `maxBytes` of one. */
export class LineSplitter {
  readonly #maxBytes: number;
  #pieces: Buffer[] = [];
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** The lines that this chunk completes. One that is too long is reported as soon as that is known. */
  push(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      const fitted = this.#bytes <= this.#maxBytes;
      this.#bytes += end - start;
      if (this.#bytes <= this.#maxBytes) {
        this.#pieces.push(chunk.subarray(start, end));
      } else if (fitted) {
        this.#pieces = [];
        lines.push(TOO_LONG);
      }
      if (newline >= 0) lines.push(...this.flush());
      start = end + 1;
    }
    return lines;
  }

  /** The last line, where no newline ends it. Blank lines are left out, and so is a byte order mark. */
  flush(): string[] {
    const line = Buffer.concat(this.#pieces).toString().trim();
    this.#pieces = [];
    this.#bytes = 0;
    return line ? [line] : [];
  }
}
