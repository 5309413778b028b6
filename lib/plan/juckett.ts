// Juckett's method is the token-weighted Poisson model: with aᵢⱼ = fᵢ/bⱼ, P = Σ bⱼPⱼ / Σ bⱼ is Σ fᵢ(1 − e^−λᵢ) / Σ fᵢ.
// This module computes its breakdown by term length.

import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import type { CountedTerms } from './terms.js';
import type { JuckettBreakdown } from './types.js';

/** Returns the length in code points, counting one separator between words. */
export function getTermLength(terms: CountedTerms, termId: number): number {
  let length = 0;
  for (const _character of terms.getSpelling(termId)) length++;
  return length;
}

/** `computeMiss` returns the probability that the planned sample misses a term with that many `occurrences`. */
export async function computeCaptureByLength(
  task: Task,
  terms: CountedTerms,
  isIncluded: (termId: number) => boolean,
  computeMiss: (occurrences: number) => number,
): Promise<JuckettBreakdown['lengths']> {
  const rows = new Map<number, { terms: number; occurrences: number; captured: number }>();
  for (const [begin, end] of iterateRanges(terms.notes.length)) {
    for (let termId = begin; termId < end; termId++) {
      if (!isIncluded(termId)) continue;
      const [length, occurrences] = [getTermLength(terms, termId), terms.occurrences[termId]];
      const row = rows.get(length) ?? { terms: 0, occurrences: 0, captured: 0 };
      if (row.terms++ === 0) rows.set(length, row);
      row.occurrences += occurrences;
      row.captured += occurrences * (1 - computeMiss(occurrences));
    }
    await task.yieldToEventLoop();
  }
  return Array.from(rows, ([length, { captured, ...row }]) => ({
    length,
    ...row,
    capture: captured / row.occurrences,
  })).sort((a, b) => a.length - b.length);
}
