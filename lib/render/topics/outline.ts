// The content and order of the report of a topic model.

import { formatFlag } from '../../runtime/errors.js';
import { formatPercent } from '../../runtime/number-format.js';
import type { TopicSummary } from '../../topics/summary.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import type { Chapter, Outline } from '../report/outline.js';
import { createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';
import { buildConvergenceFigure, buildPrevalenceFigure } from './figures.js';
import { RESULT_FILE_NAME } from './paths.js';
import {
  buildCandidatesTable,
  buildGroupsTable,
  buildTopicsTable,
  describeMeasures,
  describeModel,
  describePriors,
} from './tables.js';

/** More columns would not fit a page. */
const MAX_TABULATED_GROUPS = 8;

function buildPrevalenceTable({ groups, topics }: TopicSummary): DisplayTable {
  const largestGroups = groups.slice(0, MAX_TABULATED_GROUPS);
  return {
    title: `Each topic's prevalence in ${groups.length > MAX_TABULATED_GROUPS ? `the ${MAX_TABULATED_GROUPS} largest groups` : 'each group'}`,
    columns: [
      ...createNumberColumns('topic'),
      ...createTextColumns('words'),
      ...createNumberColumns(...largestGroups.map(({ group }) => group)),
    ],
    rows: (groups.length > 0 ? topics : []).map(({ topic, words }, i) => [
      String(topic),
      words.slice(0, 3).join(', '),
      ...largestGroups.map(({ shares }) => formatPercent(shares[i])),
    ]),
    note: `${RESULT_FILE_NAME} has every topic's prevalence in every group.`,
  };
}

function buildMethodsChapter(summary: TopicSummary): Chapter {
  const model =
    summary.prior === 'dirichlet'
      ? 'Latent Dirichlet allocation'
      : 'Latent Dirichlet allocation with a Pitman–Yor process for each note';
  return {
    heading: 'Methods',
    text: [
      `${model} was fitted by collapsed Gibbs sampling, with the seed ${summary.seed}. ${describePriors(summary)}`,
    ],
    definitions: [
      ['Share', "The topic's part of the tokens that were drawn from a topic, in the last sweep."],
      [
        'NPMI',
        "The mean normalized pointwise mutual information of the pairs of a topic's top ten words, counted by note. It is 0 for independent words, and 1 for words that always occur together.",
      ],
      [
        'Perplexity',
        "Every fourth token of a held-out note is predicted from the note's other tokens. Lower is better.",
      ],
    ],
  };
}

export function buildTopicOutline(summary: TopicSummary): Outline {
  const hint = formatCommonWordsHint(summary, formatFlag);
  const chapters: Chapter[] = [
    { heading: 'Topics', text: hint ? [hint] : undefined, exhibits: { topics: buildTopicsTable(summary) } },
    {
      heading: 'Prevalence by group',
      exhibits: {
        prevalence: buildPrevalenceFigure(summary),
        'group-topics': buildGroupsTable(summary),
        'topic-prevalence': buildPrevalenceTable(summary),
      },
    },
    {
      heading: 'Fit',
      exhibits: {
        'topic-counts': buildCandidatesTable(summary),
        convergence: buildConvergenceFigure(summary),
      },
    },
    buildMethodsChapter(summary),
  ];
  return {
    title: 'Topics of the notes',
    lead: `${describeModel(summary)} ${describeMeasures(summary)}`,
    findings: [],
    chapters,
  };
}
