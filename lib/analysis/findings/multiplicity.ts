// Adjusts the goodness-of-fit tests of the power law for the number of data sets.

import { computeQValues } from '../../compare/p-values.js';
import { type BootstrapTest, SIGNIFICANCE_LEVEL } from '../../fit/types.js';
import { formatFixed, formatInteger } from '../../runtime/number-format.js';
import { formatList } from '../../runtime/text-format.js';
import { type DatasetEntry, isReliable } from '../entries.js';
import { isRejected, LEVEL_TEXT } from './phrases.js';
import type { CorpusFinding } from './types.js';

const MAX_NAMED_DATASETS = 4;

function formatTally({ length }: unknown[]): string {
  return length === 0 ? 'none' : formatInteger(length);
}

/** Counts the observed sample as a replicate, because a p-value of 0 would survive any adjustment. */
function computeValidP({ p, replicates }: BootstrapTest): number {
  return (p * replicates + 1) / (replicates + 1);
}

/** Returns the Benjamini–Hochberg q-value of each entry that has a test and a reliable tail. */
export function computeEntryQValues(entries: DatasetEntry[]): Map<DatasetEntry, number> {
  const tests = entries
    .filter(isReliable)
    .flatMap((entry) => (entry.fit.goodnessOfFit ? { entry, p: computeValidP(entry.fit.goodnessOfFit) } : []))
    .sort((a, b) => a.p - b.p);
  const qValues = computeQValues(Float64Array.from(tests, ({ p }) => p));
  return new Map(tests.map(({ entry }, i) => [entry, qValues[i]]));
}

export function describeMultiplicity(entries: DatasetEntry[]): CorpusFinding[] {
  const qValues = computeEntryQValues(entries);
  if (qValues.size < 2) return [];
  const rejected = entries.filter((entry) => qValues.has(entry) && isRejected(entry.fit?.goodnessOfFit));
  const isStillRejected = (entry: DatasetEntry): boolean => (qValues.get(entry) ?? 1) <= SIGNIFICANCE_LEVEL;
  const remaining = rejected.filter(isStillRejected);
  const names =
    remaining.length > 0 && remaining.length <= MAX_NAMED_DATASETS
      ? ` (${formatList(remaining.map(({ name }) => name))})`
      : '';
  const adjustment =
    rejected.length === 0
      ? ''
      : `, and in ${formatTally(remaining)} at a false discovery rate of ${LEVEL_TEXT} by the Benjamini–Hochberg method${names}`;
  // A p-value of 0 is only below the bootstrap's resolution, which can be too coarse for this many tests.
  const lacksReplicates = rejected.some(
    (entry) => entry.fit?.goodnessOfFit?.p === 0 && !isStillRejected(entry),
  );
  const text = [
    `${formatInteger(qValues.size)} data sets were tested, each at the ${LEVEL_TEXT} level, and no p-value is adjusted for that.`,
    `If all were pure power laws, chance would reject about ${formatFixed(SIGNIFICANCE_LEVEL * qValues.size, 1)}, and a rival would win some comparisons.`,
    `The pure law is rejected in ${formatTally(rejected)}${adjustment}.`,
    ...(lacksReplicates
      ? ['That adjusted count is limited by the number of replicates, which --bootstraps raises.']
      : []),
  ].join(' ');
  return [
    {
      kind: 'multiplicity',
      tests: qValues.size,
      rejected: rejected.length,
      rejectedAfterAdjustment: remaining.length,
      text,
    },
  ];
}
