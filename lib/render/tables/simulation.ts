// Streaming encoders for the output of `simulate` and `simulate notes`.

import type { SyntheticNote } from '../../synthetic/notes.js';
import { formatCsvRows } from './csv.js';

const VALUES_PER_CHUNK = 1 << 15;
const NOTES_PER_CHUNK = 64;

/** Encodes `batches` as one value per line, or as one JSON array. */
export async function* encodeValues(
  batches: AsyncIterable<Float64Array>,
  format: 'lines' | 'json',
): AsyncGenerator<string> {
  let prefix = '[';
  for await (const batch of batches) {
    for (let begin = 0; begin < batch.length; begin += VALUES_PER_CHUNK) {
      const values = JSON.stringify([...batch.subarray(begin, begin + VALUES_PER_CHUNK)]).slice(1, -1);
      yield format === 'json' ? prefix + values : `${values.replaceAll(',', '\n')}\n`;
      prefix = ',';
    }
  }
  if (format === 'json') yield prefix === '[' ? '[]\n' : ']\n';
}

/** Calls `onChunk` with the cumulative note count after each full chunk is consumed. */
export function* encodeSyntheticNotes(
  notes: Iterable<SyntheticNote>,
  format: 'csv' | 'jsonl',
  onChunk: (noteCount: number) => void,
): Generator<string> {
  let chunk = '';
  let noteCount = 0;
  for (const note of notes) {
    if (noteCount === 0 && format === 'csv') chunk = formatCsvRows([Object.keys(note)]);
    chunk += format === 'csv' ? formatCsvRows([Object.values(note)]) : `${JSON.stringify(note)}\n`;
    if (++noteCount % NOTES_PER_CHUNK > 0) continue;
    yield chunk;
    chunk = '';
    onChunk(noteCount);
  }
  yield chunk;
}
