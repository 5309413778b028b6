import type { IngestStatistics } from '../../ingest/statistics.js';
import { formatInteger } from '../../runtime/number-format.js';
import { type Block, createNumberColumns, createTextColumns } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

/** Row counts by category, then by label. */
export type LabelCounts = Map<string, Record<string, number>>;

export function summarizeLabels(
  statistics: IngestStatistics,
  counts: LabelCounts,
  labels: readonly string[],
  outputPath: string,
): Block[] {
  return [
    `${describeStatistics(statistics, 'Labelled')} Saved ${outputPath}.`,
    {
      columns: [...createTextColumns('category'), ...createNumberColumns(...labels)],
      rows: [...counts].map(([category, countByLabel]) => [
        category,
        ...Object.values(countByLabel).map(formatInteger),
      ]),
    },
  ];
}

/** Returns a warning that lists the categories with no mentions, if there are any. */
export function describeUnmatchedCategories(counts: LabelCounts): string | undefined {
  const categories = [...counts]
    .filter(([, { positive, negated, irrelevant }]) => positive + negated + irrelevant === 0)
    .map(([category]) => category);
  if (categories.length === 0) return undefined;
  return `No note mentions any term of ${categories.join(', ')}. Terms match whole words; check their spelling and --text-column.`;
}
