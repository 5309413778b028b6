// Permutation p-values and intervals, and adjustments for multiple tests.

import type { Pair, PermutationTest } from './types.js';

export const SIGNIFICANCE_LEVEL = 0.05;
/** Statistics that differ by less than this fraction are tied. */
const TIE_TOLERANCE = 1e-9;

/**
 * `statistics` has the observed value, followed by that of each permutation. Large values are extreme, and so is NaN.
 * p is at most SIGNIFICANCE_LEVEL exactly if the observed value exceeds `criticalValue`.
 */
export function testUpperTail(statistics: Float64Array): { p: number; criticalValue: number } {
  const permuted = statistics
    .slice(1)
    .map((value) => (Number.isNaN(value) ? Number.POSITIVE_INFINITY : value))
    .sort();
  const threshold = statistics[0] - TIE_TOLERANCE * Math.abs(statistics[0]);
  const exceedanceCount = permuted.length - 1 - permuted.findLastIndex((value) => value < threshold);
  return {
    p: (1 + exceedanceCount) / statistics.length,
    criticalValue: permuted[permuted.length - Math.floor(SIGNIFICANCE_LEVEL * statistics.length)],
  };
}

/** The two-sided test of `first` − `second`, and the interval of the shifts that it would not reject. */
export function testDifference(
  first: Float64Array,
  second: Float64Array,
): { p: number; interval: Pair<number> | null } {
  const { p, criticalValue } = testUpperTail(first.map((value, i) => Math.abs(value - second[i])));
  const difference = first[0] - second[0];
  return {
    p,
    interval: Number.isFinite(criticalValue)
      ? [difference - criticalValue, difference + criticalValue]
      : null,
  };
}

/** Sets `adjustedP` in each of `tests` that has a p-value, by Holm's step-down method. */
export function adjustByHolm(tests: PermutationTest[]): void {
  const sorted = tests.filter(({ p }) => p !== null).sort((a, b) => Number(a.p) - Number(b.p));
  let adjustedP = 0;
  for (const [rank, test] of sorted.entries()) {
    adjustedP = Math.max(adjustedP, Math.min(1, Number(test.p) * (sorted.length - rank)));
    test.adjustedP = adjustedP;
  }
}

/** Returns Benjamini and Hochberg's q-value for each of `sortedPValues`, which must be ascending. */
export function computeQValues(sortedPValues: Float64Array): Float64Array {
  const qValues = new Float64Array(sortedPValues.length);
  for (let rank = qValues.length, q = 1; rank > 0; rank--) {
    q = Math.min(q, (sortedPValues[rank - 1] * qValues.length) / rank);
    qValues[rank - 1] = q;
  }
  return qValues;
}
