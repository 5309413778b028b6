// From each word's p-value to the list of distinguishing words, and to the points of the volcano plot.

import { Z_95 } from '../fit/types.js';
import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import type { NativeComparison } from './native.js';
import { computeQValues, SIGNIFICANCE_LEVEL } from './p-values.js';
import type { DistinguishingWord, WordPoint } from './types.js';
import { describeWordShift, type WordTable } from './word-shifts.js';

/** The plot keeps one point in each cell of a grid, whose y axis is the square root of the significance. */
const GRID_SIZE = 80;

export interface WordTestResult {
  testedWords: number;
  words: DistinguishingWord[];
  points: WordPoint[];
}

function thinPoints(points: WordPoint[]): WordPoint[] {
  const maxLogRatio = points.reduce((max, { logRatio }) => Math.max(max, Math.abs(logRatio)), 1);
  const maxSignificance = Math.max(points[0]?.significance ?? 0, 1);
  const occupiedCells = new Set<number>();
  return points.filter(({ logRatio, significance }) => {
    const column = Math.round((GRID_SIZE * (1 + logRatio / maxLogRatio)) / 2);
    const cell = column + (GRID_SIZE + 1) * Math.round(GRID_SIZE * Math.sqrt(significance / maxSignificance));
    return !occupiedCells.has(cell) && Boolean(occupiedCells.add(cell));
  });
}

/** Only listable words are tested, so the false discovery rate holds for the list as it is shown. */
export async function listDistinguishingWords(
  task: Task,
  table: WordTable,
  { logPValues, standardErrors }: NativeComparison['words'],
): Promise<WordTestResult> {
  const wordIds: number[] = [];
  for (const [begin, end] of iterateRanges(logPValues.length)) {
    for (let wordId = begin; wordId < end; wordId++)
      if (!Number.isNaN(logPValues[wordId]) && table.isListable(wordId)) wordIds.push(wordId);
    await task.yieldToEventLoop();
  }
  wordIds.sort((a, b) => logPValues[a] - logPValues[b]);
  const pValues = Float64Array.from(wordIds, (wordId) => Math.exp(logPValues[wordId]));
  const qValues = computeQValues(pValues);

  const words: DistinguishingWord[] = [];
  const points: WordPoint[] = [];
  for (const [begin, end] of iterateRanges(wordIds.length)) {
    for (let rank = begin; rank < end; rank++) {
      const wordId = wordIds[rank];
      const shift = describeWordShift(table, wordId);
      const { word, logRatio } = shift;
      const significance = Math.abs(logPValues[wordId]) / Math.LN10;
      const isListed = qValues[rank] <= SIGNIFICANCE_LEVEL;
      points.push({ logRatio, significance, word: isListed ? word : null });
      if (!isListed) continue;
      const margin = (Z_95 * standardErrors[wordId]) / Math.LN2;
      words.push({
        ...shift,
        interval: [logRatio - margin, logRatio + margin],
        p: pValues[rank],
        q: qValues[rank],
      });
    }
    await task.yieldToEventLoop();
  }
  return { testedWords: wordIds.length, words, points: thinPoints(points) };
}
