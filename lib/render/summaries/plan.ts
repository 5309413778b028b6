// Terminal summaries of a sampling plan.

import { type RateOptions, rateSchema } from '../../plan/options.js';
import { planFromRate } from '../../plan/rate.js';
import type { Criteria, JuckettBreakdown, Plan } from '../../plan/types.js';
import { formatCount, formatInteger, formatPercent } from '../../runtime/number-format.js';
import { parseOptions } from '../../runtime/options.js';
import { type Block, createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';
import { CRITERION_LABELS, formatTarget } from './plan-labels.js';
import { describeStatistics } from './statistics.js';

const MAX_ROWS = 25;

function describeCriteria({ probability, listed }: Plan): Record<keyof Criteria, string> {
  const [share, term] = [formatTarget(probability), listed ? 'term' : 'word'];
  return {
    tokenWeighted: `the ${term}s captured make up ${share} of all their occurrences, on average`,
    meanOverTerms: `${share} of the ${term}s are captured, on average`,
    everyTerm: `each ${term} has a ${share} chance of being captured`,
    allTerms: `there is at least a ${share} chance that no ${term} is missed`,
  };
}

function formatHeadline(plan: Plan): string {
  const { documents, criterion, atLeast, method, notes } = plan;
  const examples =
    method === 'exact'
      ? `${formatInteger(atLeast)} notes that contain it`
      : `${formatInteger(atLeast)} occurrences`;
  return [
    `Read ${formatCount(documents, 'note')}, drawn at random, so that ${describeCriteria(plan)[criterion]}.`,
    atLeast > 1 && `Capturing a term takes ${examples}.`,
    notes.counted === 1 && 'The input is one note; if it has a note on each line, give --lines.',
    documents > notes.counted && 'That is more notes than there are here.',
  ]
    .filter(Boolean)
    .join(' ');
}

function buildCriteriaTable(plan: Plan): DisplayTable {
  const descriptions = describeCriteria(plan);
  return {
    title: `${formatTarget(plan.probability)} capture of ${formatCount(plan.planned, plan.listed ? 'term' : 'word')}`,
    columns: [
      ...createTextColumns('criterion'),
      ...createNumberColumns('read'),
      ...createTextColumns('so that'),
    ],
    rows: (Object.keys(CRITERION_LABELS) as (keyof Criteria)[]).map((criterion) => [
      CRITERION_LABELS[criterion],
      formatInteger(plan.criteria[criterion]),
      descriptions[criterion],
    ]),
  };
}

function buildTermsTable({ terms }: Plan): DisplayTable {
  const foundTerms = terms.filter(({ documents }) => documents !== null).sort((a, b) => a.notes - b.notes);
  return {
    title:
      foundTerms.length > MAX_ROWS
        ? `The ${MAX_ROWS} rarest terms; --json has them all`
        : 'Terms, the rarest first',
    columns: [
      ...createTextColumns('term'),
      ...createNumberColumns('in notes', 'occurrences', 'read', 'by Poisson'),
    ],
    rows: foundTerms
      .slice(0, MAX_ROWS)
      .map(({ term, notes, occurrences, documents, poissonDocuments }) => [
        term,
        ...[notes, occurrences, documents, poissonDocuments].map((count) => formatInteger(count ?? 0)),
      ]),
  };
}

function describeUnreachable({ terms, listed, unreachable, atLeast }: Plan): string {
  const tooRare = `in fewer than ${formatCount(atLeast, 'note')}`;
  if (!listed) return unreachable > 0 ? `Left out ${formatCount(unreachable, 'word')} found ${tooRare}.` : '';
  const describeOmittedTerms = (reason: string, predicate: (notes: number) => boolean): string[] => {
    const names = terms.filter(({ notes }) => predicate(notes)).map(({ term }) => `"${term}"`);
    const overflow =
      names.length > MAX_ROWS
        ? ` and ${formatInteger(names.length - MAX_ROWS)} more, which --json lists`
        : '';
    return names.length > 0
      ? [`Left out, ${reason}: ${names.slice(0, MAX_ROWS).join(', ')}${overflow}.`]
      : [];
  };
  return [
    ...describeOmittedTerms('as never found', (notes) => notes === 0),
    ...describeOmittedTerms(`as found ${tooRare}`, (notes) => notes > 0 && notes < atLeast),
  ].join('\n');
}

function buildDroppingTable({ dropping, method, planned }: Plan): DisplayTable {
  const [{ documents: baselineDocuments }] = dropping;
  return {
    title: `Without the rarest, for ${CRITERION_LABELS.everyTerm}`,
    columns: createNumberColumns(
      'dropped',
      'kept',
      method === 'exact' ? 'least notes' : 'least count',
      'occurrences kept',
      'read',
      'saved',
    ),
    rows: dropping.map(({ dropped, minFrequency, tokenShare, documents }) => [
      formatInteger(dropped),
      formatInteger(planned - dropped),
      formatInteger(minFrequency),
      formatPercent(tokenShare),
      formatInteger(documents),
      formatPercent(1 - documents / baselineDocuments),
    ]),
  };
}

function buildLengthsTable({ lengths, exactCapture }: JuckettBreakdown): DisplayTable {
  return {
    title: "Juckett's capture by length",
    columns: createNumberColumns('characters', 'terms', 'occurrences', 'capture'),
    rows: lengths
      .slice(0, MAX_ROWS)
      .map(({ length, terms, occurrences, capture }) => [
        ...[length, terms, occurrences].map(formatInteger),
        formatPercent(capture),
      ]),
    note: `Poisson's law takes words to fall independently of their notes. By the exact law this sample captures ${formatPercent(exactCapture)}.`,
  };
}

function buildGrowthTable({ vocabulary }: Plan): DisplayTable {
  return {
    title: 'Vocabulary growth',
    columns: [...createNumberColumns('notes', 'distinct words', 'coverage'), ...createTextColumns('')],
    rows: vocabulary.growth.map(({ documents, types, coverage, extrapolated }) => [
      formatInteger(documents),
      formatInteger(types),
      formatPercent(coverage),
      extrapolated ? 'extrapolated' : '',
    ]),
    note: "Coverage is the share of further notes' tokens that those words are expected to include.",
  };
}

export function summarizePlan(plan: Plan): Block[] {
  return [
    describeStatistics(plan.notes),
    formatHeadline(plan),
    describeUnreachable(plan),
    buildCriteriaTable(plan),
    plan.listed ? buildTermsTable(plan) : undefined,
    plan.dropping.length > 1 ? buildDroppingTable(plan) : undefined,
    plan.juckett ? buildLengthsTable(plan.juckett) : undefined,
    buildGrowthTable(plan),
  ];
}

export function describeRate(options: RateOptions): string {
  const { probability, atLeast } = parseOptions(rateSchema, options);
  const { documents } = planFromRate(options);
  return `Read ${formatCount(documents, 'note')} for a ${formatTarget(probability)} chance of at least ${formatCount(atLeast, 'occurrence')}.`;
}
