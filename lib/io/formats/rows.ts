import { LexitailError } from '../../runtime/errors.js';
import { type Batch, BatchBuilder } from '../batch.js';
import { normalizeColumnName, selectColumns } from '../columns.js';
import { PAUSE_MS } from '../pause.js';
import { formatCallerDate, formatUtcDate } from '../timestamps.js';
import type { ReaderOptions } from './reader.js';

/** A note's text, or an object with the text and any other columns. */
export type Row = string | object;

type RowOptions = Omit<ReaderOptions, 'ignoreInput'>;

/** Formats a cell as it would appear in a CSV file. */
export function formatCell(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  if (cell === null || cell === undefined) return '';
  if (typeof cell !== 'object') return String(cell);
  if (cell instanceof Date) return formatUtcDate(cell);
  // Temporal values and arbitrary-precision decimals serialize as strings.
  const serialized = 'toJSON' in cell && typeof cell.toJSON === 'function' ? cell.toJSON() : cell;
  return typeof serialized === 'string'
    ? serialized
    : JSON.stringify(cell, (_, v) => (typeof v === 'bigint' ? String(v) : v));
}

/** Packs rows into batches. The first valid row determines the columns. */
export class RowPacker {
  #keys: string[] | undefined;
  #builder: BatchBuilder | undefined;
  #rowCount = 0;
  readonly #options: RowOptions;

  constructor(options: RowOptions) {
    this.#options = options;
  }

  /** Returns the text and then the other selected cells. Throws if `row` is invalid. */
  readCells(row: unknown): string[] {
    this.#rowCount++;
    if (typeof row === 'string') {
      this.#keys ??= this.#selectKeys([this.#options.textColumn ?? 'text']);
      return this.#keys.map((_, column) => (column === 0 ? row : ''));
    }
    if (typeof row !== 'object' || row === null || Array.isArray(row) || ArrayBuffer.isView(row))
      throw this.createRowError('is neither a string nor an object with named columns');
    this.#keys ??= this.#selectKeys(Object.keys(row));
    return this.#keys.map((key, column) => this.#readCell(row, key, column === 0));
  }

  /** Returns a batch whenever one is full. It must be used before more cells are added. */
  addCells(cells: string[]): Batch | undefined {
    this.#builder ??= new BatchBuilder(cells.length);
    for (let column = 0; column < cells.length; column++) this.#builder.setCell(column, cells[column]);
    if (!this.#builder.endRow()) return undefined;
    this.#options.task.reportProgress({ phase: 'read', done: this.#rowCount, total: null });
    return this.#builder.takeBatch();
  }

  addRow(row: unknown): Batch | undefined {
    return this.addCells(this.readCells(row));
  }

  /** Returns the rows since the last batch. */
  takePartialBatch(): Batch | undefined {
    return this.#builder?.takeBatch();
  }

  takeLastBatch(): Batch | undefined {
    this.#options.task.reportProgress({ phase: 'read', done: this.#rowCount, total: this.#rowCount });
    return this.takePartialBatch();
  }

  /** Returns an error about the row that was last read. */
  createRowError(problem: string, code: LexitailError['code'] = 'BAD_VALUE'): LexitailError {
    return new LexitailError(code, `row ${this.#rowCount} ${problem}`);
  }

  #selectKeys(names: string[]): string[] {
    const rowName = this.#rowCount === 1 ? 'the first row' : `row ${this.#rowCount}`;
    return selectColumns(rowName, names, this.#options).names;
  }

  #readCell(row: object, key: string, isText: boolean): string {
    const actualKey =
      key in row
        ? key
        : Object.keys(row).find((name) => normalizeColumnName(name) === normalizeColumnName(key));
    if (actualKey === undefined && isText)
      throw this.createRowError(`has no "${key}"; pass an empty note as null`);
    const cell = actualKey === undefined ? undefined : (row as Record<string, unknown>)[actualKey];
    if (isText && typeof cell === 'object' && cell !== null)
      throw this.createRowError(`has a "${key}" that is not a string`);
    return cell instanceof Date ? formatCallerDate(cell) : formatCell(cell);
  }
}

/**
 * Adds the rows to the pipeline. `addRow` gives one to the packer. The rows so far are also added when an async
 * source pauses, and when a source fails.
 */
export async function readRows<Item>(
  rows: Iterable<Item> | AsyncIterable<Item>,
  options: RowOptions,
  packer = new RowPacker(options),
  addRow: (row: Item) => Batch | undefined = (row) => packer.addRow(row),
): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let flushing: Promise<void> | undefined;
  function flushPartialBatch(): void {
    timer = undefined;
    const batch = packer.takePartialBatch();
    flushing = batch && options.addBatch(batch);
    // The loop awaits it, unless the source never continues.
    flushing?.catch(() => {});
  }

  try {
    if (Symbol.asyncIterator in rows) {
      for await (const row of rows) {
        if (flushing) await flushing;
        flushing = undefined;
        const batch = addRow(row);
        if (!batch) {
          timer ??= setTimeout(flushPartialBatch, PAUSE_MS);
          continue;
        }
        clearTimeout(timer);
        timer = undefined;
        await options.addBatch(batch);
      }
    } else {
      // Awaiting each row would cost more than counting it.
      for (const row of rows) {
        const batch = addRow(row);
        if (batch) await options.addBatch(batch);
      }
    }
  } catch (error) {
    clearTimeout(timer);
    await Promise.allSettled([flushing]);
    await Promise.allSettled([Promise.try(flushPartialBatch).then(() => flushing)]);
    throw error;
  }
  clearTimeout(timer);
  await flushing;
  const lastBatch = packer.takeLastBatch();
  if (lastBatch) await options.addBatch(lastBatch);
}
