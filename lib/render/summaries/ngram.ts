// Terminal summaries of n-gram training and perplexity.

import type { Perplexity } from '../../ngram/perplexity.js';
import type { NgramTraining } from '../../ngram/train.js';
import {
  formatCount,
  formatFixed,
  formatInteger,
  formatPercent,
  formatSignificant,
} from '../../runtime/number-format.js';
import { type Block, createNumberColumns, createTextColumns } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

/** Above this fraction of unknown tokens, perplexity mainly measures vocabulary mismatch. */
const UNKNOWN_WARNING_THRESHOLD = 0.2;

export function summarizeNgramTraining({ notes, tokens, orders }: NgramTraining, path: string): Block[] {
  const table = {
    columns: createNumberColumns('order', 'n-grams', 'D1', 'D2', 'D3+'),
    rows: orders.map(({ order, ngrams, discounts }) => [
      String(order),
      formatInteger(ngrams),
      ...discounts.map((discount) => formatFixed(discount, 3)),
    ]),
  };
  return [
    `${describeStatistics(notes)} Trained on ${formatCount(tokens, 'token')}, and saved ${path}.`,
    table,
  ];
}

export function describeDiscountFallback({ orders }: NgramTraining): string | undefined {
  const fallbackOrders = orders.filter(({ fallback }) => fallback).map(({ order }) => order);
  if (fallbackOrders.length === 0) return undefined;
  return (
    `The notes are too few or too alike to estimate the discounts of order ${fallbackOrders.join(', ')}, ` +
    'so those are 0.5, 1 and 1.5. More notes, --dedupe or a lower --order may help.'
  );
}

function formatPerplexity(perplexity: number | null): string {
  if (perplexity === null) return 'undefined';
  return perplexity < 1000 ? formatFixed(perplexity, 2) : formatSignificant(perplexity);
}

export function summarizePerplexity(result: Perplexity): Block[] {
  const { perplexity, perplexityKnown, tokens, unknown, notes, datasets } = result;
  const isGrouped = datasets.some(({ group }) => group !== null);
  const table = {
    columns: [
      ...createTextColumns(...(isGrouped ? ['group'] : []), 'section'),
      ...createNumberColumns('notes', 'tokens', 'unknown', 'perplexity', 'known only'),
    ],
    rows: datasets.map((dataset) => [
      ...(isGrouped ? [dataset.group ?? ''] : []),
      dataset.section,
      formatInteger(dataset.notes),
      formatInteger(dataset.tokens),
      formatPercent(dataset.unknown / dataset.tokens),
      formatPerplexity(dataset.perplexity),
      formatPerplexity(dataset.perplexityKnown),
    ]),
  };
  const headline = `Perplexity is ${formatPerplexity(perplexity)} over ${formatCount(tokens, 'token')}`;
  const knownWordsClause = `, and ${formatPerplexity(perplexityKnown)} without the ${formatCount(unknown, 'unknown word')} (${formatPercent(unknown / tokens)})`;
  const warnings = [
    perplexity === null && 'The model has no <unk>, so it gives unknown words no probability.',
    unknown / tokens > UNKNOWN_WARNING_THRESHOLD &&
      "Many words are unknown. If the model is another toolkit's, give the --tokenizer that matches its training text.",
  ];
  return [
    describeStatistics(notes),
    `${headline}${unknown > 0 ? knownWordsClause : ''}.`,
    datasets.length > 1 ? table : undefined,
    warnings.filter(Boolean).join(' '),
  ];
}
