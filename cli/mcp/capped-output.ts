/** Keeps the start and the end of a command's output, where its purpose and its errors stand. */
export class CappedOutput {
  private head = Buffer.alloc(0);
  private tail = Buffer.alloc(0);
  private total = 0;
  private readonly half: number;

  constructor(maxBytes: number) {
    this.half = Math.ceil(maxBytes / 2);
  }

  add(chunk: Buffer): void {
    this.total += chunk.length;
    const room = this.half - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(room)]).subarray(-this.half);
  }

  get omittedBytes(): number {
    return this.total - this.head.length - this.tail.length;
  }

  text(): string {
    const gap = this.omittedBytes > 0 ? `\n[output truncated: ${this.omittedBytes} bytes left out]\n` : "";
    return new TextDecoder().decode(Buffer.concat([this.head, Buffer.from(gap), this.tail]));
  }
}
