import { open } from 'node:fs/promises';
import { type AsyncBuffer, parquetMetadataAsync, parquetSchema } from 'hyparquet';
import { convertFileError, LexitailError } from '../../../runtime/errors.js';
import { BATCH_BYTES, BATCH_ROWS, type Batch, type BatchColumn, decodeSpan } from '../../batch.js';
import { findTextColumn, selectColumns } from '../../columns.js';
import { PREVIEW_ROWS } from '../../delimited.js';
import { readAllBytes } from '../../input.js';
import { assertNoProse, type ColumnPreview } from '../../prose.js';
import type { CreateReader, ReaderOptions } from '../reader.js';
import { isNested, type ParquetFile, readColumn } from './column.js';
import { PageDecoder } from './page-decoder.js';
import { type DecodedCells, type ParquetSource, readSlice } from './pages.js';

function createAsyncBuffer(source: ParquetSource, byteLength: number): AsyncBuffer {
  return {
    byteLength,
    slice(begin, end = byteLength) {
      if (!(begin >= 0 && begin <= end && end <= byteLength))
        throw new RangeError('a slice is outside the file');
      return readSlice(source, begin, end).buffer;
    },
  };
}

/** Copies `bytes` to memory that worker threads can read. */
function shareBytes(bytes: Buffer): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

/** Returns the first cells of each column of strings. */
async function previewColumns(parquet: ParquetFile): Promise<ColumnPreview[]> {
  const previews: ColumnPreview[] = [];
  for (const column of parquetSchema(parquet.metadata).children) {
    if (column.element.type !== 'BYTE_ARRAY' || isNested(column)) continue;
    const cells: string[] = [];
    for await (const { bytes, spans } of readColumn(parquet, column, false)) {
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      for (let row = 0; 2 * row < spans.length && cells.length < PREVIEW_ROWS; row++)
        cells.push(decodeSpan(buffer, spans, row));
      if (cells.length === PREVIEW_ROWS) break;
    }
    previews.push({ name: column.element.name, cells });
  }
  return previews;
}

/** A position in the pages of one column. Each column's pages end at different rows. */
class ColumnCursor {
  readonly #pages: AsyncGenerator<DecodedCells>;
  #page: DecodedCells = { bytes: new Uint8Array(0), spans: new Uint32Array(0), invalidCells: [] };
  #row = 0;

  constructor(pages: AsyncGenerator<DecodedCells>) {
    this.#pages = pages;
  }

  /** Returns how many of the next rows, up to a batch, are in one page. It is 0 if the next is not UTF-8. */
  async countReadyRows(): Promise<number> {
    while (2 * this.#row === this.#page.spans.length)
      [this.#page, this.#row] = [(await this.#pages.next()).value, 0];
    const { spans, invalidCells } = this.#page;
    const limit = Math.min(invalidCells[0] ?? spans.length / 2, this.#row + BATCH_ROWS);
    let end = this.#row;
    for (let size = 0; end < limit && size < BATCH_BYTES; end++) size += spans[2 * end + 1] - spans[2 * end];
    return end - this.#row;
  }

  takeRows(rowCount: number): BatchColumn {
    const spans = this.#page.spans.subarray(2 * this.#row, 2 * (this.#row + rowCount));
    this.#row += rowCount;
    const { bytes, ownsBuffer } = this.#page;
    const isLast = 2 * this.#row === this.#page.spans.length;
    return { bytes, spans, loan: ownsBuffer ? (isLast ? 'last' : 'shared') : undefined };
  }
}

async function* readBatches(parquet: ParquetFile, options: ReaderOptions): AsyncGenerator<Batch> {
  const { name, metadata } = parquet;
  const { children } = parquetSchema(metadata);
  const names = children.map(({ element }) => element.name);
  // Such a file in a directory is ignored, unless it holds prose.
  if (options.byNameOnly && findTextColumn(names, options.textColumn) < 0)
    assertNoProse(name, await previewColumns(parquet), options);
  const { indices } = selectColumns(name, names, options);
  if (isNested(children[indices[0]])) {
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) =>
        `${name}: the text column does not hold strings; name one that does with ${formatOption('textColumn')}`,
    );
  }
  const cursors = indices.map((index, i) => new ColumnCursor(readColumn(parquet, children[index], i === 0)));
  const totalRowCount = metadata.row_groups.reduce((sum, { num_rows }) => sum + Number(num_rows), 0);
  for (let row = 0; row < totalRowCount;) {
    let rowCount = totalRowCount - row;
    for (const cursor of cursors) rowCount = Math.min(rowCount, await cursor.countReadyRows());
    if (rowCount === 0) {
      throw new LexitailError(
        'BAD_ENCODING',
        `${name}: record ${row + 1} has a string that is not UTF-8; write the file again from decoded text`,
      );
    }
    row += rowCount;
    yield { columns: cursors.map((cursor) => cursor.takeRows(rowCount)) };
    options.onShare?.(row / totalRowCount);
  }
}

function convertParquetError(error: unknown, name: string): unknown {
  const cause = convertFileError(error, 'read', name);
  if (cause instanceof LexitailError) return cause;
  // The parser's message might quote a note, so it is only the cause.
  return new LexitailError(
    'BAD_FORMAT',
    `${name} is not Parquet, or is damaged, encrypted or truncated; copy or write it again`,
    { cause },
  );
}

/** Reads only the selected columns. */
export const createReader: CreateReader = (options) => {
  const decoder = new PageDecoder(options.threads);
  return {
    async readInput(input, window) {
      const { name } = input;
      const rethrowError = (error: unknown): never => {
        throw convertParquetError(error, name);
      };
      // The index of a Parquet file is at its end, so a stream has to be buffered whole.
      await using handle =
        input.file && window.derivation === 'none' ? await open(input.file.path).catch(rethrowError) : null;
      const source = handle?.fd ?? shareBytes(await readAllBytes(name, window));
      const file = createAsyncBuffer(
        source,
        typeof source === 'number' ? (input.file?.size ?? 0) : source.length,
      );
      const metadata = await parquetMetadataAsync(file).catch(rethrowError);
      const batches = readBatches({ name, source, file, metadata, decoder }, options);
      // An error from `addBatch` concerns the pipeline, not this file.
      while (true) {
        const { value: batch } = await batches.next().catch(rethrowError);
        if (!batch) return undefined;
        await options.addBatch(batch);
      }
    },
    [Symbol.asyncDispose]: () => decoder[Symbol.asyncDispose](),
  };
};
