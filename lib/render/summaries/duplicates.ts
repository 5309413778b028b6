import type { Duplicates } from '../../duplicates/find-duplicates.js';
import { formatCount, formatInteger, formatPercent } from '../../runtime/number-format.js';
import type { CsvLayout } from '../tables/row-encoders.js';
import { type Block, createNumberColumns, createTextColumns } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

const MAX_LISTED_CLUSTERS = 10;
const MAX_LISTED_IDS = 5;

export function summarizeDuplicates(result: Duplicates): Block[] {
  const { clusters, copiedShare, duplicateShare, notes } = result;
  const largestClusters = clusters.toSorted((a, b) => b.length - a.length).slice(0, MAX_LISTED_CLUSTERS);
  const duplicateCount = formatCount(Math.round(duplicateShare * notes.counted), 'note');
  return [
    describeStatistics({ ...notes, duplicates: 0 }, 'Compared'),
    clusters.length === 0
      ? 'No note is a copy or a near-duplicate of another.'
      : `Copies and near-duplicates: ${duplicateCount} (${formatPercent(duplicateShare)}), not counting the first of each of ${formatCount(clusters.length, 'cluster')}. --dedupe-near drops them in any command.`,
    copiedShare === null
      ? 'The share of text that was copied forward needs each note’s patient; specify --patient-column.'
      : `${formatPercent(copiedShare)} of the text is also in an earlier note of the same patient.`,
    clusters.length === 0
      ? undefined
      : {
          columns: [...createNumberColumns('notes'), ...createTextColumns('ids of the largest clusters')],
          rows: largestClusters.map((ids) => [
            formatInteger(ids.length),
            [...ids.slice(0, MAX_LISTED_IDS), ...(ids.length > MAX_LISTED_IDS ? ['…'] : [])].join(', '),
          ]),
        },
  ];
}

export interface ClusterRow {
  /** From 1. */
  cluster: number;
  id: string;
}

export const CLUSTER_LAYOUT: CsvLayout<ClusterRow> = {
  listColumns: () => ['cluster', 'id'],
  listLines: ({ cluster, id }) => [[cluster, id]],
};
