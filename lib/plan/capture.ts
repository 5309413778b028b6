// The probability that a sample captures a set of terms.

import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import {
  computeExactMissProbability,
  computePoissonMissProbability,
  findMinSampleSize,
} from './miss-probability.js';
import type { Capture, Criteria, DropStep } from './types.js';

/** Indexed by term id: the number of notes that contain the term, and its number of occurrences. */
export interface TermCounts {
  notes: ArrayLike<number>;
  occurrences: ArrayLike<number>;
}

/** The terms of one frequency. They have the same miss probability, and there are few distinct frequencies. */
export interface FrequencyBin {
  frequency: number;
  terms: number;
  occurrences: number;
}

/** `frequency` is a term's note count under the exact model, and its occurrence count under the Poisson model. */
export type MissFunction = (frequency: number, sampleSize: number) => number;

export function createExactMissFunction(corpusSize: number, atLeast: number): MissFunction {
  return (notes, sampleSize) =>
    computeExactMissProbability(corpusSize, notes, Math.min(sampleSize, corpusSize), atLeast);
}

export function createPoissonMissFunction(corpusSize: number, atLeast: number): MissFunction {
  return (occurrences, sampleSize) =>
    computePoissonMissProbability((occurrences * sampleSize) / corpusSize, atLeast);
}

/** Groups the terms that satisfy `isIncluded` by `counts[frequencyKey]`, in ascending order of frequency. */
export async function binByFrequency(
  task: Task,
  counts: TermCounts,
  frequencyKey: keyof TermCounts,
  isIncluded: (termId: number) => boolean = () => true,
): Promise<FrequencyBin[]> {
  const bins = new Map<number, FrequencyBin>();
  for (const [begin, end] of iterateRanges(counts.notes.length)) {
    for (let termId = begin; termId < end; termId++) {
      if (!isIncluded(termId)) continue;
      const frequency = counts[frequencyKey][termId];
      const bin = bins.get(frequency) ?? { frequency, terms: 0, occurrences: 0 };
      if (bin.terms++ === 0) bins.set(frequency, bin);
      bin.occurrences += counts.occurrences[termId];
    }
    await task.yieldToEventLoop();
  }
  return [...bins.values()].sort((a, b) => a.frequency - b.frequency);
}

type WeightKey = 'terms' | 'occurrences';

export function sumWeights(bins: FrequencyBin[], weightKey: WeightKey): number {
  return bins.reduce((sum, bin) => sum + bin[weightKey], 0);
}

/** Returns the expected numbers of terms and of occurrences that a sample of `sampleSize` notes misses. */
export function computeExpectedMisses(
  bins: FrequencyBin[],
  computeMiss: MissFunction,
  sampleSize: number,
): Record<WeightKey, number> {
  const misses = { terms: 0, occurrences: 0 };
  for (const { frequency, terms, occurrences } of bins) {
    const missProbability = computeMiss(frequency, sampleSize);
    // Later bins have higher frequencies, and therefore lower miss probabilities.
    if (missProbability < 1e-30) break;
    misses.terms += missProbability * terms;
    misses.occurrences += missProbability * occurrences;
  }
  return misses;
}

/** Maps a sample size to the probability that the sample fails a criterion. */
type FailureFunction = (sampleSize: number) => number;

/** `bins` must not be empty. */
export function createFailureFunctions(
  bins: FrequencyBin[],
  computeMiss: MissFunction,
): Record<keyof Criteria, FailureFunction> {
  const [terms, occurrences] = [sumWeights(bins, 'terms'), sumWeights(bins, 'occurrences')];
  const missesBySize = new Map<number, Record<WeightKey, number>>();
  const getMisses = (size: number) =>
    missesBySize.getOrInsertComputed(size, () => computeExpectedMisses(bins, computeMiss, size));
  return {
    tokenWeighted: (size) => getMisses(size).occurrences / occurrences,
    meanOverTerms: (size) => getMisses(size).terms / terms,
    everyTerm: (size) => computeMiss(bins[0].frequency, size),
    // Boole's inequality, which holds for any dependence between the terms.
    allTerms: (size) => Math.min(1, getMisses(size).terms),
  };
}

async function mapCriteria(
  task: Task,
  failureFunctions: Record<keyof Criteria, FailureFunction>,
  evaluateCriterion: (computeFailure: FailureFunction) => number,
): Promise<Criteria> {
  const results: [string, number][] = [];
  for (const [criterion, computeFailure] of Object.entries(failureFunctions)) {
    results.push([criterion, evaluateCriterion(computeFailure)]);
    await task.yieldToEventLoop();
  }
  return Object.fromEntries(results) as unknown as Criteria;
}

/** Returns the minimum sample size that meets each criterion with `probability`. */
export function findRequiredSizes(
  task: Task,
  failureFunctions: Record<keyof Criteria, FailureFunction>,
  probability: number,
): Promise<Criteria> {
  return mapCriteria(task, failureFunctions, (computeFailure) =>
    findMinSampleSize(probability, computeFailure),
  );
}

const CURVE_STEP_COUNT = 60;

/** Returns distinct log-spaced integers from 1 to `maxSize`. */
export function listLogSpacedSizes(maxSize: number): number[] {
  const sizes = Array.from({ length: CURVE_STEP_COUNT + 1 }, (_, i) =>
    Math.round(maxSize ** (i / CURVE_STEP_COUNT)),
  );
  return [...new Set(sizes)];
}

/** Computes the capture probability under each criterion, at each of `sizes`. */
export async function computeCaptureCurve(
  task: Task,
  failureFunctions: Record<keyof Criteria, FailureFunction>,
  sizes: number[],
): Promise<Capture[]> {
  const curve: Capture[] = [];
  for (const documents of [...new Set(sizes)].sort((a, b) => a - b)) {
    const capture = await mapCriteria(task, failureFunctions, (computeFailure) =>
      Math.max(0, 1 - computeFailure(documents)),
    );
    curve.push({ documents, ...capture });
  }
  return curve;
}

/** After this many steps, a step is listed only if it halves the sample size and retains half the occurrences. */
const INITIAL_STEP_COUNT = 4;

/** Computes the sample size that `everyTerm` requires as the rarest terms are successively dropped. */
export async function computeDropSteps(
  task: Task,
  bins: FrequencyBin[],
  computeMiss: MissFunction,
  probability: number,
): Promise<DropStep[]> {
  const totalOccurrences = sumWeights(bins, 'occurrences');
  const steps: DropStep[] = [];
  let [droppedTerms, droppedOccurrences] = [0, 0];
  for (const { frequency, terms, occurrences } of bins) {
    if (steps.length >= INITIAL_STEP_COUNT && droppedOccurrences > totalOccurrences / 2) break;
    const previousSize = steps.at(-1)?.documents;
    const maxSize =
      previousSize && (steps.length < INITIAL_STEP_COUNT ? previousSize - 1 : Math.floor(previousSize / 2));
    if (maxSize === undefined || 1 - computeMiss(frequency, maxSize) >= probability) {
      const documents = findMinSampleSize(probability, (size) => computeMiss(frequency, size));
      steps.push({
        dropped: droppedTerms,
        minFrequency: frequency,
        tokenShare: 1 - droppedOccurrences / totalOccurrences,
        documents,
      });
      await task.yieldToEventLoop();
    }
    droppedTerms += terms;
    droppedOccurrences += occurrences;
  }
  return steps;
}
