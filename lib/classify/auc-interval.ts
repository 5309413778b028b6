// DeLong's variance of an AUC, with Obuchowski's correction for notes that are clustered in groups.

import { computeShareBelow, type Estimate } from '../evaluate/agreement.js';
import { sortNumbers, visitIndices } from '../evaluate/slices.js';
import { Z_95 } from '../fit/types.js';
import type { Task } from '../runtime/task.js';
import type { CrossValidation } from './classifier.js';
import type { NoteGroups } from './folds.js';

interface AucInfluence {
  auc: number;
  /** By group: the first-order effect of its notes on `auc`. They sum to 0. */
  influences: Float64Array;
}

async function computeInfluences(
  task: Task,
  scores: Float64Array,
  isPositive: Uint8Array,
  { groups, groupCount }: NoteGroups,
): Promise<AucInfluence> {
  const scoresByClass: number[][] = [[], []];
  await visitIndices(task, scores.length, (note) => scoresByClass[isPositive[note]].push(scores[note]));
  const sorted = [await sortNumbers(task, scoresByClass[0]), await sortNumbers(task, scoresByClass[1])];
  // The share of the other class with which each note is in the right order.
  const placements = new Float64Array(scores.length);
  let positiveSum = 0;
  await visitIndices(task, scores.length, (note) => {
    const shareBelow = computeShareBelow(sorted[1 - isPositive[note]], scores[note]);
    placements[note] = isPositive[note] ? shareBelow : 1 - shareBelow;
    positiveSum += isPositive[note] * shareBelow;
  });
  const auc = positiveSum / sorted[1].length;
  const influences = new Float64Array(groupCount);
  await visitIndices(task, scores.length, (note) => {
    influences[groups[note]] += (placements[note] - auc) / sorted[isPositive[note]].length;
  });
  return { auc, influences };
}

function computeMargin(influences: Float64Array): number {
  const sumOfSquares = influences.reduce((sum, influence) => sum + influence ** 2, 0);
  return Z_95 * Math.sqrt((sumOfSquares * influences.length) / (influences.length - 1));
}

/** The interval is symmetric in the logit, so it stays within 0 to 1. */
function estimateAuc({ auc, influences }: AucInfluence): Estimate {
  if (auc === 0 || auc === 1) return { value: auc, interval: [auc, auc] };
  const factor = Math.exp(computeMargin(influences) / (auc * (1 - auc)));
  return { value: auc, interval: [auc / (auc + (1 - auc) * factor), auc / (auc + (1 - auc) / factor)] };
}

/** `scores` and `covariateScores` are held out. */
export async function summarizeCrossValidation(
  task: Task,
  scores: Float64Array,
  covariateScores: Float64Array | undefined,
  isPositive: Uint8Array,
  noteGroups: NoteGroups,
): Promise<CrossValidation> {
  const full = await computeInfluences(task, scores, isPositive, noteGroups);
  const summary = { groups: noteGroups.groupCount, auc: estimateAuc(full) };
  if (!covariateScores) return { ...summary, covariatesAuc: null, gain: null };
  const baseline = await computeInfluences(task, covariateScores, isPositive, noteGroups);
  const value = full.auc - baseline.auc;
  const margin = computeMargin(full.influences.map((influence, i) => influence - baseline.influences[i]));
  return {
    ...summary,
    covariatesAuc: estimateAuc(baseline),
    gain: { value, interval: [value - margin, value + margin] },
  };
}
