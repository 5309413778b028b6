import { formatFlag } from '../../runtime/errors.js';
import { formatCount } from '../../runtime/number-format.js';
import type { Clustering } from '../../topics/cluster.js';
import type { TopicSummary } from '../../topics/summary.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import { describeStatistics } from '../summaries/statistics.js';
import type { Block } from '../tables/table.js';
import {
  buildCandidatesTable,
  buildGroupsTable,
  buildTopicsTable,
  describeMeasures,
  describeModel,
  describePriors,
  describeUnusedNotes,
  formatTermList,
} from './tables.js';

export function summarizeTopics(summary: TopicSummary, modelPath: string | undefined): Block[] {
  const tables = [buildTopicsTable(summary), buildGroupsTable(summary), buildCandidatesTable(summary)];
  return [
    [describeStatistics(summary.notes, 'Read'), describeUnusedNotes(summary), describeModel(summary)]
      .filter(Boolean)
      .join('\n'),
    ...tables.filter(({ rows }) => rows.length > 0),
    `${describeMeasures(summary)}\n${describePriors(summary)}`,
    modelPath === undefined ? 'The model was not saved; -o FILE saves it.' : `Saved ${modelPath}.`,
    formatCommonWordsHint(summary, formatFlag),
  ];
}

export function summarizeClusters(clustering: Clustering, rowsPath: string | undefined): Block[] {
  const { notes, shape, clusters, assignments } = clustering;
  const unassignedCount = assignments.filter(({ cluster }) => cluster === null).length;
  return [
    `${describeStatistics(notes, 'Clustered')}\nThe tensor has ${formatCount(shape.notes, 'distinct note')}, ` +
      `${formatCount(shape.phrases, 'phrase')} and ${formatCount(shape.words, 'word')}.`,
    ...clusters.map(
      ({ cluster, notes, phrases, words }) =>
        `Cluster ${cluster}: ${formatCount(notes, 'note')}\nPhrases: ${formatTermList(phrases)}\nWords: ${formatTermList(words)}`,
    ),
    unassignedCount > 0
      ? `${formatCount(unassignedCount, 'note has', 'notes have')} no word in common with the others, and so no cluster.`
      : undefined,
    rowsPath === undefined ? "-o FILE saves each note's cluster." : `Saved ${rowsPath}.`,
    formatCommonWordsHint(clustering, formatFlag),
  ];
}
