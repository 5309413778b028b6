import { createMissingTextColumnError, selectColumns } from '../columns.js';
import { DELIMITERS, getCells, isBlank, measureRecords, readRecordBlocks } from '../delimited.js';
import { detectDialect, resolveDialect } from '../dialect-detection.js';
import { DIALECTS } from '../dialects.js';
import { assertValidUtf8 } from '../encoding.js';
import { findDelimitedHeader } from '../header.js';
import type { ByteWindow } from '../window.js';
import type { CreateReader, ReaderOptions } from './reader.js';

/** For an input whose first rows give no header. It may be blank; otherwise it has no text column. */
async function assertBlankInput(
  name: string,
  window: ByteWindow,
  options: ReaderOptions,
): Promise<undefined> {
  const formatLocation = (record: number): string =>
    `${name}: ${record > 0 ? `record ${record}` : 'the header'}`;
  for await (const block of readRecordBlocks(window, ',', formatLocation)) {
    for (let record = 0; record < block.starts.length - 1; record++) {
      if (!getCells(block, record).every(isBlank))
        throw createMissingTextColumnError(name, [], options.textColumn, options.missingColumnRemedy);
    }
    await options.task.yieldToEventLoop();
  }
}

/** Delimited text in any of `DIALECTS`. The rows up to the header are always parsed as RFC 4180. */
export const createReader: CreateReader = (options) => ({
  async readInput({ name }, window) {
    // For a single-column file, the extension selects the delimiter.
    const candidates = /\.(tsv|tab)(\.(gz|zst))?$/i.test(name) ? ['\t', ...DELIMITERS] : DELIMITERS;
    const header = findDelimitedHeader(
      window,
      options.delimiter ? [options.delimiter] : candidates,
      options.textColumn,
    );
    if (!header) return assertBlankInput(name, window, options);
    const { delimiter, row } = header;
    const start = measureRecords(window, delimiter, row + 1);
    assertValidUtf8(window.bytes.subarray(0, start), () => `${name}: the header`);
    // Spreadsheets pad the header with empty cells, and need not pad every row alike.
    const names = header.names.slice(0, header.names.findLastIndex((cell) => !isBlank(cell)) + 1);
    const selected = selectColumns(name, names, options);
    const head = {
      window,
      delimiter,
      names: header.names,
      headerOffset: measureRecords(window, delimiter, row),
      start,
    };
    const dialect = resolveDialect(options.dialect ?? detectDialect(name, head, options.textColumn), head);
    return {
      start,
      plan: {
        format: 'csv',
        columns: selected.indices,
        delimiter,
        header: names.map((cell) => cell.trim()),
        dialectIndex: DIALECTS.indexOf(dialect),
        // The text and the patient. In other columns, NA may be a value, and a filter may test for NULL.
        nullableColumnCount: selected.hasPatient ? 2 : 1,
      },
    };
  },
});
