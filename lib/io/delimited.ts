// Delimited text as records of fields, for headers and for tables that are parsed in JavaScript.

import { decodeSpan } from './batch.js';
import { DIALECTS, type Dialect } from './dialects.js';
import { assertValidUtf8 } from './encoding.js';
import { type CsvRecords, loadNative } from './native.js';
import { createRecordError } from './read-errors.js';
import type { ByteWindow } from './window.js';

export const DELIMITERS = [',', '\t', ';', '|'];

/** How much of a file's start is searched for its header and dialect. */
export const PREVIEW_BYTES = 1 << 16;
export const PREVIEW_ROWS = 30;

export interface RecordBlock extends CsvRecords {
  bytes: Buffer;
  /** The number of records before these. */
  firstRecordIndex: number;
}

type SplitRecords = Omit<RecordBlock, 'firstRecordIndex'>;

export function getCells({ bytes, fields, starts }: SplitRecords, record: number): string[] {
  const first = starts[record];
  return Array.from({ length: starts[record + 1] - first }, (_, i) => decodeSpan(bytes, fields, first + i));
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** Whether the input ends within its first `PREVIEW_BYTES`. */
export function isWholeInput(window: ByteWindow): boolean {
  return window.isLast && window.bytes.length <= PREVIEW_BYTES;
}

/** Splits a copy of the bytes from offset `start` to `PREVIEW_BYTES`. */
export function splitHead(
  window: ByteWindow,
  delimiter: string,
  {
    start = 0,
    dialect = 'rfc4180',
    maxRecordCount,
  }: { start?: number; dialect?: Dialect; maxRecordCount?: number },
): SplitRecords {
  const bytes = Buffer.from(window.bytes.subarray(start, PREVIEW_BYTES));
  const records = loadNative().splitCsvRecords(
    bytes,
    delimiter.charCodeAt(0),
    isWholeInput(window),
    maxRecordCount,
    DIALECTS.indexOf(dialect),
  );
  return { ...records, bytes };
}

/** Returns the first rows, split at `delimiter`. */
export function previewRows(window: ByteWindow, delimiter: string): string[][] {
  const records = splitHead(window, delimiter, { maxRecordCount: PREVIEW_ROWS });
  return Array.from({ length: records.starts.length - 1 }, (_, record) => getCells(records, record));
}

/** Returns the size in bytes of the first `recordCount` rows of `previewRows`. */
export function measureRecords(window: ByteWindow, delimiter: string, recordCount: number): number {
  return splitHead(window, delimiter, { maxRecordCount: recordCount }).consumed;
}

/** Yields all the records, a window at a time. `formatLocation` names a record by its index, for messages. */
export async function* readRecordBlocks(
  window: ByteWindow,
  delimiter: string,
  formatLocation: (record: number) => string,
): AsyncGenerator<RecordBlock> {
  for (let firstRecordIndex = 0; ;) {
    const records = loadNative().splitCsvRecords(window.bytes, delimiter.charCodeAt(0), window.isLast);
    const { fields, starts, consumed, error } = records;
    const nextRecordIndex = firstRecordIndex + starts.length - 1;
    // The last record may be malformed because decoding stopped in it.
    assertValidUtf8(window.bytes.subarray(0, window.isLast ? undefined : consumed), (offset) => {
      const record = starts.findLastIndex((first) => (fields[2 * first] ?? consumed) <= offset);
      return formatLocation(firstRecordIndex + Math.max(0, record));
    });
    yield { ...records, bytes: window.bytes, firstRecordIndex };
    if (error !== 'none') throw createRecordError(error, formatLocation(nextRecordIndex));
    if (window.isLast) return;
    if (!(await window.advance(consumed)))
      throw createRecordError('record too large', formatLocation(nextRecordIndex));
    firstRecordIndex = nextRecordIndex;
  }
}
