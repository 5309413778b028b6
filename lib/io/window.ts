import { isFulfilledPromptly } from './pause.js';

export const WINDOW_BYTES = 1 << 20;
/** Equals `TableReader::kMaxRecordBytes` in native/io/table_reader.h. */
export const MAX_WINDOW_BYTES = (64 << 20) + (64 << 10);
const EMPTY = Buffer.alloc(0);

/** How the bytes of a window derive from those of its input. The addon can read the first two by itself. */
export type Derivation = 'none' | 'gzip' | 'other';

/**
 * A sliding view of a stream of bytes. Readers may write to it, and sources may reuse their chunks. Its contents
 * do not depend on how the stream is divided into chunks, unless `canStopAtPause` is set.
 */
export class ByteWindow {
  bytes: Buffer = EMPTY;
  /** The offset of `bytes` in the stream. */
  offset = 0;
  /** Whether `bytes` reaches the end of the stream. */
  isLast = false;
  /** If this accepts the view when the stream pauses or fails, the view stops growing. A failure is thrown later. */
  canStopAtPause: ((bytes: Buffer) => boolean) | undefined;
  readonly derivation: Derivation;
  #nextChunk: Promise<IteratorResult<Uint8Array>> | undefined;
  #buffer: Buffer = EMPTY;
  #unread: Uint8Array = EMPTY;
  readonly #chunks: AsyncIterator<Uint8Array>;

  private constructor(chunks: AsyncIterable<Uint8Array>, derivation: Derivation) {
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.derivation = derivation;
  }

  /** The caller must close the window, or exhaust `iterateRemainingChunks`. */
  static async open(
    chunks: AsyncIterable<Uint8Array>,
    derivation: Derivation,
    size = WINDOW_BYTES,
    canStopAtPause?: ByteWindow['canStopAtPause'],
  ): Promise<ByteWindow> {
    const window = new ByteWindow(chunks, derivation);
    window.canStopAtPause = canStopAtPause;
    await window.extendTo(size);
    return window;
  }

  /** Reads until the view has `size` bytes, or reaches the end of the stream. No pause stops it below `minSize`. */
  async extendTo(size: number, minSize = 1): Promise<void> {
    let length = this.bytes.length;
    while (length < size && !this.isLast) {
      if (this.#unread.length === 0) {
        this.#nextChunk ??= this.#chunks.next();
        const canStop = length >= minSize && this.canStopAtPause?.(this.#buffer.subarray(0, length));
        if (canStop && !(await isFulfilledPromptly(this.#nextChunk))) break;
        const next = await this.#nextChunk;
        this.#nextChunk = undefined;
        this.isLast = next.done === true;
        this.#unread = next.done ? EMPTY : next.value;
      }
      const part = this.#unread.subarray(0, size - length);
      if (length + part.length > this.#buffer.length) {
        // A small file arrives in one part, and needs no more.
        const larger = Buffer.allocUnsafe(length === 0 ? part.length : size);
        this.#buffer.copy(larger, 0, 0, length);
        this.#buffer = larger;
      }
      this.#buffer.set(part, length);
      length += part.length;
      this.#unread = this.#unread.subarray(part.length);
    }
    this.bytes = this.#buffer.subarray(0, length);
  }

  /** Drops the first `consumed` bytes and reads more. Returns false if the remainder exceeds the record size limit. */
  async advance(consumed: number): Promise<boolean> {
    const remaining = this.bytes.length - consumed;
    if (remaining >= MAX_WINDOW_BYTES) return false;
    this.bytes = this.bytes.copyWithin(0, consumed).subarray(0, remaining);
    this.offset += consumed;
    // Doubling keeps the time linear where a reader has to restart a long record.
    const increment = WINDOW_BYTES * Math.max(1, Math.round(remaining / WINDOW_BYTES));
    await this.extendTo(Math.min(remaining + increment, MAX_WINDOW_BYTES), remaining + 1);
    return true;
  }

  /** The stream, from the start of the view. */
  async *iterateRemainingChunks(): AsyncGenerator<Uint8Array> {
    try {
      yield this.bytes;
      yield this.#unread;
      const next = await this.#nextChunk;
      if (next && !next.done) yield next.value;
      yield* { [Symbol.asyncIterator]: () => this.#chunks };
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    const closing = this.#chunks.return?.();
    // A generator closes only after its pending read, which may never end.
    if (this.#nextChunk) closing?.catch(() => {});
    else await closing;
  }
}
