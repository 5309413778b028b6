// Descriptive statistics of a vocabulary. They depend only on its spectrum, not on the notes or the words.

import { fitPowerLawFromOne } from '../../fit/likelihood.js';
import type { Curve, Spectrum } from '../../fit/types.js';

export interface Vocabulary {
  /** Types divided by tokens. */
  density: number;
  seenOnce: number;
  seenTwice: number;
  meanFrequency: number;
  medianFrequency: number;
  /** The share of all tokens that belong to the 10 most frequent words. */
  topTenShare: number;
  /** The entropy of the unigram distribution, in bits. */
  entropy: number;
  perplexity: number;
  /** Zipf's exponent of frequency against rank, 1/(α − 1), for the fitted tail. */
  rankExponent: number | null;
  /** α by least squares on the log–log spectrum. The estimate is biased, and is reported to show the bias. */
  regressionAlpha: number | null;
  /** α by maximum likelihood on the same points, with xmin = 1. */
  alphaFromOne: number | null;
  /** β in types ∝ tokens^β, over the last two decades of the growth curve. */
  heapsExponent: number | null;
}

export interface RegressionLine {
  slope: number;
  intercept: number;
}

/** Regresses ln y on ln x by least squares. Returns null if `x` is constant. */
export function fitLogLogLine(x: ArrayLike<number>, y: ArrayLike<number>): RegressionLine | null {
  const [logX, logY] = [x, y].map((values) => Float64Array.from(values).map(Math.log));
  const [meanLogX, meanLogY] = [logX, logY].map(
    (logs) => logs.reduce((sum, log) => sum + log, 0) / logs.length,
  );
  const sumOfSquares = logX.reduce((sum, log) => sum + (log - meanLogX) ** 2, 0);
  const slope = logX.reduce((sum, log, i) => sum + (log - meanLogX) * (logY[i] - meanLogY), 0) / sumOfSquares;
  return sumOfSquares > 1e-12 ? { slope, intercept: meanLogY - slope * meanLogX } : null;
}

/** Returns the sum of `computeTerm(count)` over all words. */
export function sumOverWords({ values, counts }: Spectrum, computeTerm: (count: number) => number): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += counts[i] * computeTerm(values[i]);
  return sum;
}

/** Computes the expected types under binomial sampling, at `pointCount` sizes from `minTokens` to `tokens`. */
export function computeGrowthCurve(
  spectrum: Spectrum,
  tokens: number,
  minTokens: number,
  pointCount: number,
): Curve {
  const x = Array.from(
    { length: pointCount },
    (_, i) => minTokens * (tokens / minTokens) ** (i / (pointCount - 1)),
  );
  const y = x.map((size) => {
    const logMissProbability = Math.log1p(-Math.min(1, size / tokens));
    return sumOverWords(spectrum, (count) => -Math.expm1(count * logMissProbability));
  });
  return { x, y };
}

/** Returns the count of the word at the zero-based `index`, in ascending order of count. */
function getCountAt({ values, counts }: Spectrum, index: number): number {
  let i = 0;
  for (let cumulativeWords = counts[0]; cumulativeWords <= index; cumulativeWords += counts[i]) i++;
  return values[i];
}

/** `spectrum` must be ascending and non-empty. `alpha` is the exponent of the fitted tail. */
export function describeVocabulary(spectrum: Spectrum, alpha: number | undefined): Vocabulary {
  const types = sumOverWords(spectrum, () => 1);
  const tokens = sumOverWords(spectrum, (count) => count);
  const entropy = sumOverWords(spectrum, (count) => (count / tokens) * Math.log2(tokens / count));
  const topCounts = Array.from({ length: Math.min(10, types) }, (_, rank) =>
    getCountAt(spectrum, types - 1 - rank),
  );
  const regression = fitLogLogLine(spectrum.values, spectrum.counts);
  const growth = computeGrowthCurve(spectrum, tokens, Math.max(1, tokens / 100), 9);
  return {
    density: types / tokens,
    seenOnce: sumOverWords(spectrum, (count) => Number(count === 1)),
    seenTwice: sumOverWords(spectrum, (count) => Number(count === 2)),
    meanFrequency: tokens / types,
    medianFrequency: (getCountAt(spectrum, (types - 1) >> 1) + getCountAt(spectrum, types >> 1)) / 2,
    topTenShare: topCounts.reduce((sum, count) => sum + count, 0) / tokens,
    entropy,
    perplexity: 2 ** entropy,
    rankExponent: alpha !== undefined && alpha > 1 ? 1 / (alpha - 1) : null,
    regressionAlpha: regression && 0 - regression.slope,
    alphaFromOne: fitPowerLawFromOne(spectrum)?.alpha ?? null,
    heapsExponent: fitLogLogLine(growth.x, growth.y)?.slope ?? null,
  };
}
