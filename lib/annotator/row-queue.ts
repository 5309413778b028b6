// The rows that were written to an annotator and have not been delivered, in order.

import type { Batch } from '../io/batch.js';
import { RowPacker, readRows } from '../io/formats/rows.js';
import { decodeNote, getDeclaredFormat, type TextFormat } from '../io/markup/text-formats.js';
import type { SourceOptions } from '../io/source.js';
import { LexitailError } from '../runtime/errors.js';
import { MAX_NOTE_BYTES } from '../text/native.js';

/** The result for one row, which the stages fill in. */
export interface PendingResult {
  row: unknown;
  text?: string;
  error?: LexitailError;
}

interface Entry {
  result: PendingResult;
  isComplete: boolean;
  /** In the order of writing. */
  next?: Entry;
}

/** Enough rows to keep every thread busy, since a batch has at most 8,192. The pipeline limits their bytes. */
const MAX_PENDING_ROWS = 1 << 15;
const MAX_UNREAD_ROWS = 64;

export class RowQueue {
  readonly #textFormat: TextFormat | undefined;
  readonly #onChange: () => void;
  /** These three are the entries before the next to be delivered, annotated and read. */
  #lastDelivered: Entry = { result: { row: undefined }, isComplete: true };
  #lastAnnotated = this.#lastDelivered;
  #lastRead = this.#lastDelivered;
  #lastWritten = this.#lastDelivered;
  #pendingCount = 0;
  #unreadCount = 0;
  #hasEnded = false;
  /** The cells of the row that was last read, before and after its markup is removed. */
  #markupCells: string[] | undefined;
  #decodedCells: string[] | undefined;
  #resumeReader: (() => void) | undefined;

  /** `onChange` is called when the queue may have capacity or a complete result. */
  constructor(textFormat: TextFormat | undefined, onChange: () => void) {
    this.#textFormat = textFormat;
    this.#onChange = onChange;
  }

  get hasCapacity(): boolean {
    return this.#pendingCount < MAX_PENDING_ROWS && this.#unreadCount < MAX_UNREAD_ROWS;
  }

  get isEmpty(): boolean {
    return this.#pendingCount === 0;
  }

  addRow(row: unknown): void {
    this.#lastWritten = this.#lastWritten.next = { result: { row }, isComplete: false, next: undefined };
    this.#pendingCount++;
    this.#unreadCount++;
    this.#resumeReader?.();
    this.#resumeReader = undefined;
  }

  endInput(): void {
    this.#hasEnded = true;
    this.#resumeReader?.();
  }

  /** Adds the valid rows to a pipeline, until `endInput`. The others get an error. */
  readInto(options: SourceOptions): Promise<void> {
    const packer = new RowPacker(options);
    return readRows(this.#waitForRows(packer), options, packer, () => this.#packRows(packer));
  }

  /** Returns the result of the next valid row. It must be filled in before control returns to the event loop. */
  claimResult(): PendingResult {
    do this.#lastAnnotated = this.#lastAnnotated.next as Entry;
    while (this.#lastAnnotated.result.error);
    this.#lastAnnotated.isComplete = true;
    return this.#lastAnnotated.result;
  }

  /** Removes and returns the oldest result, if it is complete. */
  takeResult(): PendingResult | undefined {
    const entry = this.#lastDelivered.next;
    if (!entry?.isComplete) return undefined;
    // A run of invalid rows must not stay reachable.
    if (this.#lastAnnotated === this.#lastDelivered) this.#lastAnnotated = entry;
    this.#lastDelivered = entry;
    this.#pendingCount--;
    return entry.result;
  }

  /** Yields whenever `#packRows` can make progress. An `await` for each row would cost more than annotating it. */
  async *#waitForRows(packer: RowPacker): AsyncGenerator<void> {
    while (true) {
      if (this.#markupCells) await this.#decodeMarkup(this.#markupCells, packer);
      if (this.#decodedCells || this.#lastRead.next) {
        yield;
      } else if (this.#hasEnded) {
        return;
      } else {
        const { promise, resolve } = Promise.withResolvers<void>();
        this.#resumeReader = resolve;
        this.#onChange();
        await promise;
      }
    }
  }

  /** Packs the unread rows, until a batch is full or a note has markup. */
  #packRows(packer: RowPacker): Batch | undefined {
    while (true) {
      const cells = this.#decodedCells ?? this.#readNextRow(packer);
      this.#decodedCells = undefined;
      if (!cells) return undefined;
      if (3 * cells[0].length > MAX_NOTE_BYTES && Buffer.byteLength(cells[0]) > MAX_NOTE_BYTES) {
        this.#rejectRow(packer.createRowError('has a note of over 16 MiB; split it', 'TOO_LARGE'));
        continue;
      }
      const batch = packer.addCells(cells);
      if (batch) return batch;
    }
  }

  /** Returns the cells of the next valid row, or undefined if there is none or its note has markup. */
  #readNextRow(packer: RowPacker): string[] | undefined {
    while (this.#lastRead.next) {
      this.#lastRead = this.#lastRead.next;
      this.#unreadCount--;
      try {
        const cells = packer.readCells(this.#lastRead.result.row);
        if (!this.#hasMarkup(cells[0])) return cells;
        this.#markupCells = cells;
        break;
      } catch (error) {
        this.#rejectRow(error);
      }
    }
    return undefined;
  }

  /** Gives the row that was last read `error` as its result. Throws any error but a LexitailError. */
  #rejectRow(error: unknown): void {
    if (!(error instanceof LexitailError)) throw error;
    this.#lastRead.result.error = error;
    this.#lastRead.isComplete = true;
  }

  #hasMarkup(text: string): boolean {
    return this.#textFormat === undefined
      ? getDeclaredFormat(text) !== undefined
      : this.#textFormat !== 'plain';
  }

  async #decodeMarkup([markup, ...otherCells]: string[], packer: RowPacker): Promise<void> {
    this.#markupCells = undefined;
    try {
      const text = await decodeNote(markup, this.#textFormat);
      if (text === undefined) throw packer.createRowError('has markup that cannot be decoded', 'BAD_FORMAT');
      this.#lastRead.result.text = text;
      this.#decodedCells = [text, ...otherCells];
    } catch (error) {
      this.#rejectRow(error);
    }
  }
}
