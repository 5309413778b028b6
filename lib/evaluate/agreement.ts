// Measures of agreement between two binary labellings of the same notes.

import { Z_95 } from '../fit/types.js';

/** A point estimate and its 95% confidence interval. */
export interface Estimate {
  value: number;
  interval: [number, number];
}

export interface ConfusionMatrix {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

/** A measure is null where it would be 0 / 0. */
export interface Agreement extends ConfusionMatrix {
  precision: Estimate | null;
  recall: Estimate | null;
  specificity: Estimate | null;
  f: Estimate | null;
  kappa: Estimate | null;
}

/** Wilson's score interval. */
function estimateProportion(successes: number, trials: number): Estimate | null {
  if (trials === 0) return null;
  const centre = successes + Z_95 ** 2 / 2;
  const margin = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + Z_95 ** 2 / 4);
  const [low, high] = [centre - margin, centre + margin].map((bound) => bound / (trials + Z_95 ** 2));
  return {
    value: successes / trials,
    interval: [successes === 0 ? 0 : low, successes === trials ? 1 : high],
  };
}

/** F = 2J / (1 + J), where the Jaccard index J is a proportion: TP / (TP + FP + FN). */
function estimateFMeasure({
  truePositives,
  falsePositives,
  falseNegatives,
}: ConfusionMatrix): Estimate | null {
  const jaccard = estimateProportion(truePositives, truePositives + falsePositives + falseNegatives);
  const toFMeasure = (j: number): number => (2 * j) / (1 + j);
  return (
    jaccard && {
      value: toFMeasure(jaccard.value),
      interval: [toFMeasure(jaccard.interval[0]), toFMeasure(jaccard.interval[1])],
    }
  );
}

/** Cohen's κ, with the large-sample variance of Fleiss, Cohen and Everitt. */
function estimateKappa({
  truePositives,
  falsePositives,
  falseNegatives,
  trueNegatives,
}: ConfusionMatrix): Estimate | null {
  const n = truePositives + falsePositives + falseNegatives + trueNegatives;
  const [a, b, c, d] = [truePositives, falsePositives, falseNegatives, trueNegatives].map(
    (count) => count / n,
  );
  const [predictedRate, referenceRate] = [a + b, a + c];
  const chanceAgreement = predictedRate * referenceRate + (1 - predictedRate) * (1 - referenceRate);
  if (!(chanceAgreement < 1)) return null;
  const value = (a + d - chanceAgreement) / (1 - chanceAgreement);
  const complement = 1 - value;
  const diagonalTerm =
    a * (1 - (predictedRate + referenceRate) * complement) ** 2 +
    d * (1 - (2 - predictedRate - referenceRate) * complement) ** 2;
  const offDiagonalTerm =
    complement ** 2 *
    (b * (referenceRate + 1 - predictedRate) ** 2 + c * (1 - referenceRate + predictedRate) ** 2);
  const variance =
    (diagonalTerm + offDiagonalTerm - (value - chanceAgreement * complement) ** 2) /
    (n * (1 - chanceAgreement) ** 2);
  const margin = Z_95 * Math.sqrt(Math.max(0, variance));
  return { value, interval: [Math.max(-1, value - margin), Math.min(1, value + margin)] };
}

export function computeAgreement(counts: ConfusionMatrix): Agreement {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = counts;
  return {
    ...counts,
    precision: estimateProportion(truePositives, truePositives + falsePositives),
    recall: estimateProportion(truePositives, truePositives + falseNegatives),
    specificity: estimateProportion(trueNegatives, trueNegatives + falsePositives),
    f: estimateFMeasure(counts),
    kappa: estimateKappa(counts),
  };
}

/** Returns the index of the first element of `sorted` for which `isBefore` is false. */
function findPartitionPoint(sorted: Float64Array, isBefore: (value: number) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns the share of `sorted` that is below `score`, with a tie counted as 0.5. The area under the ROC curve is
 * the mean share of the negatives that are below a positive.
 */
export function computeShareBelow(sorted: Float64Array, score: number): number {
  const countBelow = findPartitionPoint(sorted, (other) => other < score);
  return (countBelow + findPartitionPoint(sorted, (other) => other <= score)) / (2 * sorted.length);
}
