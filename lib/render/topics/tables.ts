// The sentences and tables that the terminal summary and the report share.

import {
  formatCount,
  formatFixed,
  formatInteger,
  formatPercent,
  formatSignificant,
} from '../../runtime/number-format.js';
import type { TopicSummary } from '../../topics/summary.js';
import { createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';

const TOPICS_PER_GROUP = 3;
const WORDS_PER_LABEL = 3;

function formatCoherence(coherence: number | null): string {
  return coherence === null ? '–' : formatFixed(coherence, 3);
}

export function formatTermList(terms: string[]): string {
  return terms.length > 0 ? terms.join(', ') : '(none can be listed)';
}

export function describeModel(summary: TopicSummary): string {
  const { topicCount, prior, iterations, trainingNotes, tokens, vocabularySize } = summary;
  return (
    `Fitted ${formatCount(topicCount, 'topic')} with the ${prior === 'dirichlet' ? 'Dirichlet' : 'Pitman–Yor'} prior, in ${formatCount(iterations, 'sweep')} ` +
    `over ${formatCount(tokens, 'token')} of ${formatCount(vocabularySize, 'word')} in ${formatCount(trainingNotes, 'note')}.`
  );
}

export function describeUnusedNotes({
  notes,
  trainingNotes,
  heldOutNotes,
}: TopicSummary): string | undefined {
  const count = notes.counted - trainingNotes - heldOutNotes;
  if (count === 0) return undefined;
  return `Training left out ${formatCount(count, 'note')} with the same words as another, or with no word of the vocabulary.`;
}

export function describeMeasures({
  logLikelihoodPerToken,
  coherence,
  perplexity,
  heldOutNotes,
}: TopicSummary): string {
  return [
    `The log-likelihood per token is ${formatFixed(logLikelihoodPerToken, 3)}.`,
    coherence !== null && `The mean coherence (NPMI) is ${formatCoherence(coherence)}.`,
    perplexity !== null &&
      `The perplexity of ${formatCount(heldOutNotes, 'held-out note')} is ${formatSignificant(perplexity)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describePriors({ topics, beta, discount, concentration }: TopicSummary): string {
  const alphaSum = topics.reduce((sum, { alpha }) => sum + alpha, 0);
  const dirichlet = `The sum of α is ${formatSignificant(alphaSum)}, and β is ${formatSignificant(beta)}.`;
  if (discount === null || concentration === null) return dirichlet;
  return `${dirichlet} The discount is ${formatFixed(discount, 3)}, and the concentration is ${formatSignificant(concentration)}.`;
}

export function buildTopicsTable({ topics }: TopicSummary): DisplayTable {
  return {
    title: 'Topics',
    columns: [...createNumberColumns('topic', 'share', 'NPMI'), ...createTextColumns('words')],
    rows: topics.map(({ topic, share, coherence, words }) => [
      String(topic),
      formatPercent(share),
      formatCoherence(coherence),
      formatTermList(words),
    ]),
  };
}

/** Has no rows unless several numbers of topics were compared. */
export function buildCandidatesTable({ candidates, topicCount, perplexity }: TopicSummary): DisplayTable {
  const hasPerplexity = perplexity !== null;
  return {
    title: 'Numbers of topics',
    columns: [
      ...createNumberColumns(
        'topics',
        'log-likelihood per token',
        'NPMI',
        ...(hasPerplexity ? ['perplexity'] : []),
      ),
      ...createTextColumns('kept'),
    ],
    rows: (candidates.length > 1 ? candidates : []).map((candidate) => [
      formatInteger(candidate.topicCount),
      formatFixed(candidate.logLikelihoodPerToken, 3),
      formatCoherence(candidate.coherence),
      ...(candidate.perplexity === null ? [] : [formatSignificant(candidate.perplexity)]),
      candidate.topicCount === topicCount ? 'yes' : '',
    ]),
    note: `The model with the ${hasPerplexity ? 'lowest perplexity' : 'highest NPMI'} is kept.`,
  };
}

export function buildGroupsTable({ groups, topics }: TopicSummary): DisplayTable {
  return {
    title: 'The most prevalent topics of each group',
    columns: [
      ...createTextColumns('group'),
      ...createNumberColumns('notes', 'topic', 'prevalence'),
      ...createTextColumns('words'),
    ],
    rows: groups.flatMap(({ group, notes, shares }) =>
      [...shares.keys()]
        .sort((a, b) => shares[b] - shares[a])
        .slice(0, TOPICS_PER_GROUP)
        .map((i) => [
          group,
          formatInteger(notes),
          String(i + 1),
          formatPercent(shares[i]),
          formatTermList(topics[i].words.slice(0, WORDS_PER_LABEL)),
        ]),
    ),
    note: "Prevalence is the topic's mean proportion in the group's notes.",
  };
}
