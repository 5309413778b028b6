// Machine-readable listings of counts.

import { type DatasetKey, findDataset, spectrumOf } from '../../counts/counts.js';
import type { PackedCounts, PackedDataset } from '../../counts/packed.js';
import { decodeLines, iterateRanges, sliceAtLines } from '../../runtime/lines.js';
import { formatCsvRows } from './csv.js';

export type ListingFormat = 'csv' | 'spectrum' | 'values';
export type DatasetSelector = Partial<Record<keyof DatasetKey, string>>;

function* encodeWordRows(datasets: PackedDataset[]): Generator<string> {
  yield formatCsvRows([['variant', 'group', 'section', 'word', 'count']]);
  for (const { variant, group, section, words, counts } of datasets) {
    let wordIndex = 0;
    for (const slice of sliceAtLines(words))
      yield formatCsvRows(
        decodeLines(slice).map((word) => [variant, group, section, word, counts[wordIndex++]]),
      );
  }
}

function* encodeValueLines({ counts }: PackedDataset): Generator<string> {
  for (const [begin, end] of iterateRanges(counts.length))
    yield `${counts.subarray(begin, end).join('\n')}\n`;
}

/**
 * The `csv` format lists every data set if `selector` is empty. Throws before producing output if `selector`
 * matches none.
 */
export function listCounts(
  { datasets }: PackedCounts,
  format: ListingFormat,
  selector: DatasetSelector,
): Iterable<string> {
  if (format === 'csv' && Object.values(selector).every((value) => value === undefined))
    return encodeWordRows(datasets);
  const dataset = findDataset(datasets, selector);
  if (format === 'csv') return encodeWordRows([dataset]);
  if (format === 'values') return encodeValueLines(dataset);
  const { values, counts } = spectrumOf(dataset);
  return [formatCsvRows([['value', 'count'], ...values.map((value, i) => [value, counts[i]])])];
}
