import type { ReviewRow, ReviewSample } from '../../evaluate/sample.js';
import { formatCount, formatFixed, formatInteger } from '../../runtime/number-format.js';
import { type CsvCell, formatCsvRows } from '../tables/csv.js';
import { type Block, createNumberColumns, createTextColumns } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

/** `rows` must not be empty. The columns are the properties of the first. */
export function formatReviewSampleCsv(rows: ReviewRow[]): string {
  const columns = [...new Set(['id', 'category', 'label', 'weight', 'gold', ...Object.keys(rows[0])])];
  return formatCsvRows([columns, ...rows.map((row) => columns.map((column) => row[column] as CsvCell))]);
}

export function summarizeReviewSample({ notes, strata, rows }: ReviewSample, outputPath: string): Block[] {
  return [
    `${notes ? `${describeStatistics(notes, 'Labelled')} ` : ''}Drew ${formatCount(rows.length, 'note')}. Saved ${outputPath}.`,
    {
      columns: [...createTextColumns('label'), ...createNumberColumns('notes', 'sampled', 'weight')],
      rows: strata.map(({ label, size, sampled }) => [
        label,
        formatInteger(size),
        formatInteger(sampled),
        formatFixed(size / sampled, 2),
      ]),
      note: 'Fill the gold column with 1 or 0, then give the file to mine evaluate with --gold-column gold.',
    },
  ];
}
