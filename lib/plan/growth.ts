// Vocabulary size as a function of the note count: interpolated within the corpus, and extrapolated beyond it.

import type { Task } from '../runtime/task.js';
import { computeExpectedMisses, createExactMissFunction, type FrequencyBin, sumWeights } from './capture.js';
import { computeExactMissProbability } from './miss-probability.js';
import type { GrowthPoint, VocabularyGrowth } from './types.js';

/** Multiples of the corpus size. No estimate is reliable beyond twice that size. */
const SIZE_FACTORS = [0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2];

/** `bins` must contain all words, binned by note count. `extraSizes` are evaluated in addition to SIZE_FACTORS. */
export async function estimateVocabularyGrowth(
  task: Task,
  bins: FrequencyBin[],
  corpusSize: number,
  extraSizes: number[],
): Promise<VocabularyGrowth> {
  const [types, tokens] = [sumWeights(bins, 'terms'), sumWeights(bins, 'occurrences')];
  const [singletons, doubletons] = [1, 2].map((notes) => bins.find(({ frequency }) => frequency === notes));
  const uncoveredShare = (singletons?.occurrences ?? 0) / tokens;

  // A word of a held-out note is covered if the sample includes another note that contains the word.
  const computeHeldOutMiss = (notes: number, size: number): number =>
    computeExactMissProbability(corpusSize - 1, notes - 1, size, 1);
  const interpolateGrowth = (size: number) => ({
    types: types - computeExpectedMisses(bins, createExactMissFunction(corpusSize, 1), size).terms,
    coverage:
      1 -
      computeExpectedMisses(bins, computeHeldOutMiss, Math.min(size, corpusSize - 1)).occurrences / tokens,
  });

  // Chao's incidence estimate of the unseen types. An additional note misses each with `missProbability`.
  const [q1, q2] = [singletons?.terms ?? 0, doubletons?.terms ?? 0];
  const unseenTypes = ((corpusSize - 1) / corpusSize) * (q2 > 0 ? q1 ** 2 / (2 * q2) : (q1 * (q1 - 1)) / 2);
  const missProbability = q1 > 0 ? 1 - q1 / (corpusSize * unseenTypes + q1) : 0;
  const extrapolateGrowth = (size: number) => ({
    types: types + unseenTypes * (1 - missProbability ** (size - corpusSize)),
    coverage: 1 - uncoveredShare * missProbability ** (size - corpusSize),
  });

  const growth: GrowthPoint[] = [];
  const sizes = new Set([...SIZE_FACTORS.map((factor) => Math.round(factor * corpusSize)), ...extraSizes]);
  // Extrapolation depends on the variation between notes, so it requires at least two.
  const maxSize = corpusSize > 1 ? 2 * corpusSize : corpusSize;
  for (const documents of [...sizes].filter((size) => size >= 1 && size <= maxSize).sort((a, b) => a - b)) {
    const extrapolated = documents > corpusSize;
    growth.push({
      documents,
      ...(extrapolated ? extrapolateGrowth : interpolateGrowth)(documents),
      extrapolated,
    });
    await task.yieldToEventLoop();
  }
  return { tokens, types, coverage: 1 - uncoveredShare, growth };
}
