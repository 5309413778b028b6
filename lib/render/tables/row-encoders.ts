// Streaming encoders for the commands that write rows for each note.

import { ByteWriter } from '../../annotate/byte-writer.js';
import { type CsvCell, formatCsvRows, writeCsvLine } from './csv.js';

export type RowFormat = 'csv' | 'jsonl' | 'json';

/** How rows are written as CSV. The JSON formats contain every property of a row. */
export interface CsvLayout<Row> {
  /** `firstRow` is undefined if there are no rows. */
  listColumns(firstRow: Row | undefined): string[];
  /** Returns the cells of each line of `row`. */
  listLines(row: Row): CsvCell[][];
  /** Replaces `formatCsvCells` for the lines of the rows. */
  formatLine?(cells: CsvCell[]): string;
}

function writeCsvRows<Row>(writer: ByteWriter, rows: Row[], { listLines, formatLine }: CsvLayout<Row>): void {
  for (const row of rows) {
    for (const cells of listLines(row)) {
      if (formatLine) writer.writeText(`${formatLine(cells)}\n`);
      else writeCsvLine(writer, cells);
    }
  }
}

async function* encodeCsv<Row>(
  pages: AsyncIterable<Row[]>,
  layout: CsvLayout<Row>,
): AsyncGenerator<string | Buffer> {
  const writer = new ByteWriter();
  // The header waits for the first rows, so that an invalid input produces no output.
  let hasHeader = false;
  for await (const rows of pages) {
    if (rows.length === 0) continue;
    if (!hasHeader) writeCsvLine(writer, layout.listColumns(rows[0]));
    hasHeader = true;
    writeCsvRows(writer, rows, layout);
    yield writer.takeBytes();
  }
  if (!hasHeader) yield formatCsvRows([layout.listColumns(undefined)]);
}

async function* encodeJsonLines(pages: AsyncIterable<unknown[]>): AsyncGenerator<Buffer> {
  const writer = new ByteWriter();
  for await (const rows of pages) {
    for (const row of rows) {
      writer.writeText(JSON.stringify(row));
      writer.writeByte(0x0a);
    }
    yield writer.takeBytes();
  }
}

async function* encodeJsonArray(pages: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let rowCount = 0;
  for await (const rows of pages)
    yield rows.map((row) => `${rowCount++ ? ',' : '['}\n${JSON.stringify(row)}`).join('');
  yield rowCount > 0 ? '\n]\n' : '[]\n';
}

export function encodeRows<Row>(
  pages: AsyncIterable<Row[]>,
  format: RowFormat,
  layout: CsvLayout<Row>,
): AsyncIterable<string | Buffer> {
  if (format === 'csv') return encodeCsv(pages, layout);
  return format === 'jsonl' ? encodeJsonLines(pages) : encodeJsonArray(pages);
}
