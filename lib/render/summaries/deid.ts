import type { DeidEvaluation, DeidScores } from '../../deid/evaluate.js';
import type { IngestStatistics } from '../../ingest/statistics.js';
import { formatCount, formatFixed, formatInteger } from '../../runtime/number-format.js';
import { type Block, createNumberColumns, createTextColumns } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

function formatRatio(ratio: number | null): string {
  return ratio === null ? '–' : formatFixed(ratio, 3);
}

export function summarizeDeidentification(
  notes: IngestStatistics,
  countsByType: Record<string, number>,
  outputPath: string,
): Block[] {
  const rows = Object.entries(countsByType).map(([type, count]) => [type, formatInteger(count)]);
  return [
    `${describeStatistics({ ...notes, duplicates: 0 }, 'Processed')} Saved ${outputPath}.`,
    rows.length > 0
      ? { columns: [...createTextColumns('type'), ...createNumberColumns('replaced')], rows }
      : undefined,
    'Some identifiers may remain. Before sharing the notes, measure the recall on a sample with deid evaluate.',
  ];
}

export function summarizeDeidEvaluation({
  notes,
  strict,
  token,
  recallByType,
  cleanNotes,
}: DeidEvaluation): Block[] {
  const formatScores = ({ precision, recall, f1, falseNegatives }: DeidScores): string[] => [
    ...[precision, recall, f1].map(formatRatio),
    formatInteger(falseNegatives),
  ];
  return [
    `Evaluated ${formatCount(notes, 'note')}.`,
    {
      columns: [...createTextColumns('match'), ...createNumberColumns('precision', 'recall', 'F1', 'missed')],
      rows: [
        ['strict', ...formatScores(strict)],
        ['token', ...formatScores(token)],
      ],
      note: 'A strict match has the same start, end and type. A token match may have any type.',
    },
    {
      columns: [
        ...createTextColumns('type'),
        ...createNumberColumns('spans', 'strict recall', 'token recall'),
      ],
      rows: Object.entries(recallByType).map(([type, recall]) => [
        type,
        formatInteger(recall.spans),
        formatRatio(recall.strict),
        formatRatio(recall.token),
      ]),
    },
    cleanNotes.count > 0
      ? `Altered ${formatInteger(cleanNotes.altered)} of ${formatCount(cleanNotes.count, 'note')} without identifiers.`
      : undefined,
  ];
}
