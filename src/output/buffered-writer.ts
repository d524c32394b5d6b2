import type { ChalkInstance } from "chalk";
import { encodeCost, encodeInteger, MAX_NUMBER_BYTES } from "./number-encoding.ts";

/** Consumes all of `bytes` synchronously. It must not retain `bytes`, whose memory is reused. */
export type ByteSink = (bytes: Uint8Array) => void;

const BUFFER_BYTES = 1 << 16;

/** Streams text and numbers to a sink through a fixed-size buffer. Call `flush` after the last write. */
export class BufferedWriter {
  /**
   * A hot loop may write directly to `view` at `offset`. It must call `flush` once `offset` exceeds `flushThreshold`.
   */
  readonly view: DataView;
  readonly flushThreshold = BUFFER_BYTES - 2 * MAX_NUMBER_BYTES;
  offset = 0;
  private readonly buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  private readonly sink: ByteSink;

  constructor(sink: ByteSink) {
    this.sink = sink;
    this.view = new DataView(this.buffer.buffer);
  }

  /** Writes `text` as UTF-8. */
  writeText(text: string): void {
    if (this.offset + 3 * text.length > this.flushThreshold) this.writeBytes(Buffer.from(text));
    else this.offset += this.buffer.write(text, this.offset);
  }

  writeBytes(bytes: Uint8Array): void {
    this.flush();
    this.sink(bytes);
  }

  /** Writes a short string of single-byte characters, faster than `writeText`. */
  writeAscii(text: string): void {
    if (this.offset + text.length > this.flushThreshold) this.flush();
    for (let i = 0; i < text.length; i++) this.buffer[this.offset++] = text.charCodeAt(i);
  }

  /** Writes an integer from 0 to 2^31 - 1. */
  writeInteger(value: number): void {
    if (this.offset > this.flushThreshold) this.flush();
    this.offset = encodeInteger(this.view, this.offset, value);
  }

  /** Writes `formatCost(value)`, or `infinityText` for Infinity. */
  writeCost(value: number, infinityText = "inf"): void {
    if (this.offset > this.flushThreshold) this.flush();
    this.offset = encodeCost(this.view, this.offset, value, infinityText);
  }

  flush(): void {
    const length = this.offset;
    this.offset = 0;
    if (length > 0) this.sink(this.buffer.subarray(0, length));
  }
}

/** The properties of an output destination that affect the layout and the color of text. */
export interface TerminalInfo {
  readonly isTerminal: boolean;
  /** Null if color is disabled, because loading chalk takes a tenth of the time of a small run. */
  readonly chalk: ChalkInstance | null;
  readonly columnCount: number;
  readonly lineCount: number;
}

/** Returns `text` in the style that `selectStyle` returns, or unchanged if color is disabled. */
export function applyStyle(
  { chalk }: TerminalInfo,
  selectStyle: (chalk: ChalkInstance) => ChalkInstance,
  text: string,
): string {
  return chalk ? selectStyle(chalk)(text) : text;
}
