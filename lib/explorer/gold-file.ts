// A sample from `mine sample`, as a table whose gold cells can be rewritten without changing the other cells.

import { readFile, stat } from 'node:fs/promises';
import { DELIMITERS, getCells, isBlank } from '../io/delimited.js';
import { loadNative } from '../io/native.js';
import { writeAtomically } from '../runtime/atomic-file.js';
import { decodeText, findByteOrderMark } from '../runtime/decode.js';
import { LexitailError, wrapFileErrors } from '../runtime/errors.js';
import { formatBytes } from '../runtime/memory.js';
import { assertWritable } from './writable.js';

const MAX_SAMPLE_BYTES = 16 << 20;
const REQUIRED_COLUMNS = ['id', 'label', 'gold', 'strata'];

export interface GoldTable {
  /** The title rows above the header. */
  preamble: string[][];
  header: string[];
  rows: string[][];
  /** The dialect that the file had, since a spreadsheet may have saved it. */
  delimiter: string;
  lineTerminator: string;
  hasByteOrderMark: boolean;
}

/** Returns -1 if `header` has no such column. */
export function findColumn(header: string[], name: string): number {
  return header.findIndex((column) => column.trim().toLowerCase() === name);
}

function splitRecords(text: string, delimiter: string): { records: string[][]; isValid: boolean } {
  const bytes = Buffer.from(text);
  const result = { ...loadNative().splitCsvRecords(bytes, delimiter.charCodeAt(0), true), bytes };
  const records = Array.from({ length: result.starts.length - 1 }, (_, i) => getCells(result, i));
  return { records: records.filter((cells) => !cells.every(isBlank)), isValid: result.error === 'none' };
}

export async function readGoldTable(path: string): Promise<GoldTable> {
  const bytes = await wrapFileErrors('read', path, async () => {
    if ((await stat(path)).size <= MAX_SAMPLE_BYTES) return readFile(path);
    const problem = `${path} exceeds the sample size limit of ${formatBytes(MAX_SAMPLE_BYTES)}`;
    throw new LexitailError('TOO_LARGE', `${problem}; check the path`);
  });
  const text = decodeText(path, bytes).replace(/^sep=.\r?\n/, '');
  for (const delimiter of DELIMITERS) {
    const { records, isValid } = splitRecords(text, delimiter);
    const headerIndex = records.findIndex((cells) =>
      REQUIRED_COLUMNS.every((name) => findColumn(cells, name) >= 0),
    );
    if (headerIndex === -1) continue;
    const [preamble, [header, ...rows]] = [records.slice(0, headerIndex), records.slice(headerIndex)];
    const invalidIndex = isValid ? rows.findIndex((row) => row.length !== header.length) : rows.length;
    if (invalidIndex >= 0) {
      const problem = `row ${invalidIndex + 1} of ${path} does not have the header's ${header.length} cells`;
      throw new LexitailError('BAD_FORMAT', `${problem}; check its quotes and delimiters`);
    }
    const lineTerminator = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    return {
      preamble,
      header,
      rows,
      delimiter,
      lineTerminator,
      hasByteOrderMark: !!findByteOrderMark(bytes),
    };
  }
  throw new LexitailError(
    'BAD_FORMAT',
    `${path} must be a CSV file with the columns ${REQUIRED_COLUMNS.join(', ')}; create it with \`lexitail mine sample\``,
  );
}

/** Writes UTF-8. Cells are only quoted: unlike `formatCsvRows`, this must not alter what the user wrote. */
export async function writeGoldTable(path: string, table: GoldTable): Promise<void> {
  const { preamble, header, rows, delimiter, lineTerminator, hasByteOrderMark } = table;
  const quoteCell = (cell: string): string =>
    cell.includes(delimiter) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = [...preamble, header, ...rows].map(
    (cells) => cells.map(quoteCell).join(delimiter) + lineTerminator,
  );
  await assertWritable(path);
  await writeAtomically(path, (hasByteOrderMark ? '\ufeff' : '') + lines.join(''), { sensitive: true });
}
