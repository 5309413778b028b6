import type { Spans } from '../runtime/addon.js';

/** The cells of one column, as valid UTF-8. */
export interface BatchColumn {
  bytes: Uint8Array;
  spans: Spans;
  /**
   * For the text column: the pipeline reads `bytes` in place, so they must never change. After the `last` batch
   * that uses them, it frees their buffer.
   */
  loan?: 'shared' | 'last';
}

/** Rows that were decoded in JavaScript. Unless lent, they are copied, so a reader may then reuse the buffers. */
export interface Batch {
  /** In the order of `SelectedColumns`: the text, the patient if there is one, and the others. */
  columns: BatchColumn[];
  /** The number of notes that were found but cannot be read, such as PDF attachments. */
  skippedCount?: number;
  /** The reader has removed the markup from the texts. */
  isDecoded?: boolean;
  /** The only row is a part of a long note that continues in the next batch. */
  isPartial?: boolean;
}

export const BATCH_BYTES = 1 << 19;
export const BATCH_ROWS = 1 << 13;

export function decodeSpan(bytes: Buffer, spans: Spans, index: number): string {
  return bytes.toString('utf8', spans[2 * index], spans[2 * index + 1]);
}

/** A column of `rowCount` rows that all hold `value`. */
export function createConstantColumn(value: string, rowCount: number): BatchColumn {
  const bytes = Buffer.from(value);
  return { bytes, spans: new Uint32Array(2 * rowCount).map((_, i) => (i % 2) * bytes.length) };
}

/** Packs rows of strings or bytes into batches. */
export class BatchBuilder {
  #bytes = Buffer.allocUnsafeSlow(1 << 16);
  #byteCount = 0;
  #rowCount = 0;
  readonly #spans: Spans[];
  readonly #maxRowCount: number;

  constructor(columnCount: number, maxRowCount = BATCH_ROWS) {
    this.#spans = Array.from({ length: columnCount }, () => new Uint32Array(2 * maxRowCount));
    this.#maxRowCount = maxRowCount;
  }

  setCell(column: number, cell: string | Uint8Array): void {
    const requiredSize = this.#byteCount + cell.length * (typeof cell === 'string' ? 3 : 1);
    if (requiredSize > this.#bytes.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(requiredSize, 2 * this.#bytes.length));
      this.#bytes.copy(larger, 0, 0, this.#byteCount);
      this.#bytes = larger;
    }
    const spans = this.#spans[column];
    spans[2 * this.#rowCount] = this.#byteCount;
    if (typeof cell === 'string') {
      this.#byteCount += this.#bytes.write(cell, this.#byteCount);
    } else {
      this.#bytes.set(cell, this.#byteCount);
      this.#byteCount += cell.length;
    }
    spans[2 * this.#rowCount + 1] = this.#byteCount;
  }

  /** Ends a row whose cells are all set. Returns whether the batch is full. */
  endRow(): boolean {
    return ++this.#rowCount === this.#maxRowCount || this.#byteCount >= BATCH_BYTES;
  }

  /** The result is valid until the next `setCell`. */
  takeBatch(): Batch {
    const bytes = this.#bytes.subarray(0, this.#byteCount);
    const columns = this.#spans.map((spans) => ({ bytes, spans: spans.subarray(0, 2 * this.#rowCount) }));
    this.#byteCount = 0;
    this.#rowCount = 0;
    return { columns };
  }
}
