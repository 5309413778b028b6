import type { PackedCounts } from '../../counts/packed.js';
import { formatInteger } from '../../runtime/number-format.js';
import { type Block, createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

/** Tabulates the size of each data set. The table contains no words. */
function buildDatasetSizeTable({ settings, datasets }: PackedCounts): DisplayTable {
  const keys = [
    ...(settings.variants.length > 1 ? (['variant'] as const) : []),
    ...(settings.groupBy === null ? [] : (['group'] as const)),
    'section' as const,
  ];
  return {
    columns: [...createTextColumns(...keys), ...createNumberColumns('notes', 'tokens', 'types')],
    rows: datasets.map((dataset) => [
      ...keys.map((key) => dataset[key] || '(none)'),
      ...[dataset.notes, dataset.counts.reduce((sum, count) => sum + count, 0), dataset.counts.length].map(
        formatInteger,
      ),
    ]),
  };
}

export function summarizeCounts(counts: PackedCounts): Block[] {
  return [
    describeStatistics(counts.notes),
    buildDatasetSizeTable(counts),
    'Save the counts with -o FILE, or list them with --format csv.',
  ];
}
