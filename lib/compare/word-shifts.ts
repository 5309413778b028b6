// What the word counts of two groups show by themselves: ratios of frequencies, and the divergence.

import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import type { DivergentWord, Pair, WordShift } from './types.js';

const PSEUDO_COUNT = 0.5;
const DIVERGENT_WORD_COUNT = 20;

/** `vocabulary` and each of `counts` are indexed by word id. */
export interface WordTable {
  groups: Pair<string>;
  vocabulary: string[];
  counts: Pair<Float64Array>;
  tokenCounts: Pair<number>;
  /** Applies the privacy rule. */
  isListable(wordId: number): boolean;
}

export function describeWordShift(
  { groups, vocabulary, counts, tokenCounts }: WordTable,
  wordId: number,
): WordShift {
  const [first, second] = [counts[0][wordId], counts[1][wordId]];
  return {
    word: vocabulary[wordId],
    group: groups[first * tokenCounts[1] > second * tokenCounts[0] ? 0 : 1],
    counts: [first, second],
    logRatio: Math.log2(
      ((first + PSEUDO_COUNT) * tokenCounts[1]) / ((second + PSEUDO_COUNT) * tokenCounts[0]),
    ),
  };
}

/** The term of the Jensen–Shannon divergence, in bits, of a word with the frequencies `p` and `q`. */
function computeContribution(p: number, q: number): number {
  const mean = (p + q) / 2;
  return ((p > 0 ? p * Math.log2(p / mean) : 0) + (q > 0 ? q * Math.log2(q / mean) : 0)) / 2;
}

export async function measureDivergence(
  task: Task,
  table: WordTable,
): Promise<{ value: number; words: DivergentWord[] }> {
  const { counts, tokenCounts } = table;
  let value = 0;
  /** In descending order of contribution. */
  const words: DivergentWord[] = [];
  for (const [begin, end] of iterateRanges(table.vocabulary.length)) {
    for (let wordId = begin; wordId < end; wordId++) {
      const contribution = computeContribution(
        counts[0][wordId] / tokenCounts[0],
        counts[1][wordId] / tokenCounts[1],
      );
      value += contribution;
      if (contribution <= (words[DIVERGENT_WORD_COUNT - 1]?.contribution ?? 0) || !table.isListable(wordId))
        continue;
      const rank = words.findLastIndex((word) => word.contribution >= contribution) + 1;
      words.splice(rank, 0, { ...describeWordShift(table, wordId), contribution });
      words.splice(DIVERGENT_WORD_COUNT);
    }
    await task.yieldToEventLoop();
  }
  return { value: Math.min(Math.max(value, 0), 1), words };
}
