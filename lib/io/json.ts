// JSON text as records: the items of one array, or consecutive values.

import type { Spans } from '../runtime/addon.js';
import { assertValidUtf8 } from './encoding.js';
import { type JsonFields, loadNative } from './native.js';
import { createRecordError } from './read-errors.js';
import { type ByteWindow, WINDOW_BYTES } from './window.js';

export interface JsonRecords {
  bytes: Buffer;
  spans: Spans;
  /** Names one of these records by its index, for messages. */
  formatLocation(record: number): string;
}

/** A key that no record has. */
export const UNUSED_KEY = '\0';

/** Yields all the records, a window at a time. `bytes` is the window's view. */
export async function* readJsonRecords(
  name: string,
  window: ByteWindow,
): AsyncGenerator<JsonRecords & { isArray: boolean }> {
  await window.extendTo(WINDOW_BYTES);
  for (let recordCount = 0, parserState = 0; ;) {
    const { bytes, isLast: last } = window;
    const { spans, consumed, state, isArray, error } = loadNative().findJsonValues(bytes, parserState, last);
    const firstNumber = recordCount + 1;
    const formatLocation = (record: number): string => `${name}: record ${firstNumber + record}`;
    const nextLocation = formatLocation(spans.length / 2);
    if (spans.length > 0) yield { bytes, spans, formatLocation, isArray };
    // The last record may be malformed because decoding stopped in it.
    if (error !== 'none' && last) assertValidUtf8(bytes.subarray(consumed), () => nextLocation);
    if (error !== 'none') throw createRecordError(error, nextLocation);
    if (last) return;
    if (!(await window.advance(consumed))) throw createRecordError('record too large', nextLocation);
    recordCount += spans.length / 2;
    parserState = state;
  }
}

/** Writes the members with these distinct `keys` to `cells`. The first key's value may not be nested. */
export function readJsonFields(
  { bytes, spans, formatLocation }: JsonRecords,
  keys: string[],
  cells: Buffer,
): JsonFields {
  const fields = loadNative().readJsonFields(bytes, spans, keys, cells);
  const { error, recordCount } = fields;
  if (error === 'none') return fields;
  const location = formatLocation(recordCount);
  assertValidUtf8(bytes.subarray(spans[2 * recordCount], spans[2 * recordCount + 1]), () => location);
  throw createRecordError(error, location);
}

/** Returns the keys that the records have. */
export function listJsonKeys(records: JsonRecords): string[] {
  return readJsonFields(records, [UNUSED_KEY], Buffer.allocUnsafe(records.bytes.length)).names;
}

/** Returns the keys of the first record, or none if it is malformed. The window grows, but does not move. */
export async function listFirstRecordKeys(window: ByteWindow): Promise<string[]> {
  await window.extendTo(WINDOW_BYTES);
  while (true) {
    const { bytes, isLast: last } = window;
    const { spans, error } = loadNative().findJsonValues(bytes, 0, last);
    if (spans.length > 0)
      return loadNative().readJsonFields(
        bytes,
        spans.subarray(0, 2),
        [UNUSED_KEY],
        Buffer.allocUnsafe(spans[1]),
      ).names;
    if (last || error !== 'none' || !(await window.advance(0))) return [];
  }
}
