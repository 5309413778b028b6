// Reads the first notes of a table that the addon will read, for the detection of markup.

import { Readable } from 'node:stream';
import { LexitailError } from '../../runtime/errors.js';
import { decodeSpan } from '../batch.js';
import { getCells, splitHead } from '../delimited.js';
import { DIALECTS } from '../dialects.js';
import type { NativeTable } from '../formats/reader.js';
import { HEAD_BYTES } from '../input.js';
import { readJsonFields, readJsonRecords } from '../json.js';
import { ByteWindow } from '../window.js';

async function previewJsonTexts(head: Buffer, key: string, maxCount: number): Promise<string[]> {
  // A prefix that ends inside a character would be invalid as a whole.
  const end = head.findLastIndex((byte) => byte < 0x80) + 1;
  const window = await ByteWindow.open(Readable.from([head.subarray(0, end)]), 'other');
  const texts: string[] = [];
  try {
    for await (const records of readJsonRecords('', window)) {
      const cells = Buffer.allocUnsafe(records.bytes.length);
      const { columns, recordCount } = readJsonFields(records, [key], cells);
      for (let record = 0; record < recordCount && texts.length < maxCount; record++)
        texts.push(decodeSpan(cells, columns[0], record));
    }
  } catch (error) {
    // The last record may be truncated. The read of the whole table reports any other defect.
    if (!(error instanceof LexitailError)) throw error;
  }
  return texts;
}

/** Returns the texts of up to `maxCount` records at the start of `table`. */
export async function previewTexts(
  { plan, start }: NativeTable,
  window: ByteWindow,
  maxCount: number,
): Promise<string[]> {
  const textField = plan.columns[0] as number;
  if (plan.format === 'csv') {
    const dialect = DIALECTS[plan.dialectIndex];
    const records = splitHead(window, plan.delimiter, { start, dialect, maxRecordCount: maxCount });
    return Array.from({ length: records.starts.length - 1 }, (_, i) => getCells(records, i)[textField] ?? '');
  }
  const head = window.bytes.subarray(0, start + HEAD_BYTES);
  // The JSON parser needs the opening bracket of an array.
  if (plan.format === 'json') return previewJsonTexts(head, plan.keys[textField], maxCount);
  return head.toString('utf8', start).split(plan.lineEnd, maxCount);
}
