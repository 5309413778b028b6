// The first cells of every column of a table in a text format.

import { decodeSpan } from './batch.js';
import { PREVIEW_ROWS } from './delimited.js';
import type { FormatName } from './format-detection.js';
import { findDelimitedHeader } from './header.js';
import { listJsonKeys, readJsonFields, readJsonRecords, UNUSED_KEY } from './json.js';
import { type ColumnPreview, toColumnPreviews } from './prose.js';
import type { ByteWindow } from './window.js';

function previewDelimitedColumns(window: ByteWindow, delimiter?: string): ColumnPreview[] {
  const header = findDelimitedHeader(window, delimiter === undefined ? undefined : [delimiter]);
  return header ? toColumnPreviews(header.names, header.rows.slice(header.row + 1)) : [];
}

async function previewJsonColumns(name: string, window: ByteWindow): Promise<ColumnPreview[]> {
  const { value: allRecords } = await readJsonRecords(name, window).next();
  if (!allRecords) return [];
  const records = { ...allRecords, spans: allRecords.spans.subarray(0, 2 * PREVIEW_ROWS) };
  const keys = listJsonKeys(records);
  const bytes = Buffer.allocUnsafe(records.bytes.length);
  const { columns, recordCount } = readJsonFields(records, [UNUSED_KEY, ...keys], bytes);
  return keys.map((key, index) => ({
    name: key,
    cells: Array.from({ length: recordCount }, (_, row) => decodeSpan(bytes, columns[index + 1], row)),
  }));
}

/** `window` is at the start of the input. Returns no columns for a binary format, whose reader previews them. */
export async function previewColumns(
  name: string,
  format: FormatName | undefined,
  window: ByteWindow,
  delimiter?: string,
): Promise<ColumnPreview[]> {
  if (format === 'csv') return previewDelimitedColumns(window, delimiter);
  return format === 'json' ? previewJsonColumns(name, window) : [];
}
