// Combines a model's probability with the lexicon's label of the same note.

import { visitIndices } from '../evaluate/slices.js';
import { LABELS, type Label } from '../labelling/mention.js';
import type { Task } from '../runtime/task.js';
import type { Classifier, LabelAgreement } from './classifier.js';

/** Keeps a negated note below any usual threshold, and preserves the order of such notes. */
const NEGATED_FACTOR = 0.1;
export const DEFAULT_THRESHOLD = 0.5;

export function applyLexiconLabel(
  { learner, version }: Pick<Classifier, 'learner' | 'version'>,
  probability: number,
  label: Label,
): number {
  if (label === 'positive' && learner === 'anchor') return 1;
  return label === 'negated' && version > 1 ? NEGATED_FACTOR * probability : probability;
}

/** `labels` has each note's index in LABELS, and `probabilities` what the model gives it before its label applies. */
export async function tabulateAgreement(
  task: Task,
  classifier: Classifier,
  labels: Uint8Array,
  probabilities: Float64Array,
): Promise<LabelAgreement[]> {
  const rows = LABELS.map((label) => ({ label, notes: 0, predicted: 0, predictedFromContext: 0 }));
  await visitIndices(task, labels.length, (note) => {
    const row = rows[labels[note]];
    row.notes++;
    row.predicted += Number(
      applyLexiconLabel(classifier, probabilities[note], row.label) >= DEFAULT_THRESHOLD,
    );
    row.predictedFromContext += Number(probabilities[note] >= DEFAULT_THRESHOLD);
  });
  return classifier.learner === 'anchor' ? rows : rows.map((row) => ({ ...row, predictedFromContext: null }));
}
