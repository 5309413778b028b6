// What training needs to know of each note, apart from its words.

import { createLabelParser } from '../evaluate/label-parser.js';
import { visitIndices } from '../evaluate/slices.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { MatchedBlock } from '../labelling/match-notes.js';
import { LABELS } from '../labelling/mention.js';
import { LexitailError } from '../runtime/errors.js';
import { getMemoryBudget, requireMemory } from '../runtime/memory.js';
import { formatCount, formatInteger } from '../runtime/number-format.js';
import type { Task } from '../runtime/task.js';
import { CovariateColumn } from './covariates.js';
import { countInSmallestFold, createFolds, FOLD_COUNT, type NoteGroups } from './folds.js';
import type { TrainSettings } from './options.js';
import type { Target } from './target.js';

/** The peak occurs while phrases are counted. */
const PEAK_BYTES_PER_WORD = 24;
/** See TrainingSet::addBlock in native/classify/training_set.h. */
const VALUES_PER_NOTE = 4;
export const [POSITIVE, NEGATED, ABSENT] = (['positive', 'negated', 'absent'] as const).map((label) =>
  LABELS.indexOf(label),
);

/** The arrays are indexed by note. */
export interface TrainingNotes extends NoteGroups {
  /** Indices in LABELS. A negative value of a label column is `absent`. */
  labels: Uint8Array;
  isPositive: Uint8Array;
  positiveCount: number;
  sources: Uint8Array;
  folds: Uint8Array;
  covariates: CovariateColumn[];
  statistics: IngestStatistics;
  hasUnknownPatients: boolean;
}

function requireBothClasses(
  positiveCount: number,
  noteCount: number,
  category: string,
  hasLabelColumn: boolean,
): void {
  if (Math.min(positiveCount, noteCount - positiveCount) >= FOLD_COUNT) return;
  if (positiveCount === 0 && !hasLabelColumn) {
    throw new LexitailError(
      'NO_MATCHES',
      `no note has a positive mention of ${category}; add terms to the lexicon, and check it with mine label`,
    );
  }
  throw new LexitailError(
    'TOO_FEW_VALUES',
    `${formatInteger(positiveCount)} of ${formatCount(noteCount, 'note')} ${positiveCount === 1 ? 'is' : 'are'} positive for ${category}, ` +
      `but training needs at least ${FOLD_COUNT} of each class; add notes of the smaller class`,
  );
}

function createTooFewPatientsError(): LexitailError {
  return new LexitailError(
    'TOO_FEW_VALUES',
    (formatOption) =>
      `cross-validation needs notes of each class in each of ${FOLD_COUNT} folds, and keeps a patient's notes and copies in one; ` +
      `add the notes of more patients, or check ${formatOption('patientColumn')}`,
  );
}

function createColumnLabeller(column: string, positive: string[]): (cell: string) => number {
  const parseLabel = createLabelParser(column, positive);
  return (cell) => {
    const label = parseLabel(cell);
    if (label !== undefined) return label ? POSITIVE : ABSENT;
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) =>
        `the column "${column}" has empty cells; exclude those notes with ${formatOption('where', `${column}!=`)}`,
    );
  };
}

/** The passthrough cells of `blocks` are those of the covariates, and then that of any label column. */
export async function collectTrainingNotes(
  task: Task,
  blocks: AsyncIterable<MatchedBlock>,
  { learner, category }: Target,
  { labelColumn, positive, covariate, seed }: TrainSettings,
): Promise<TrainingNotes> {
  const budget = getMemoryBudget();
  const getColumnLabel = labelColumn === undefined ? undefined : createColumnLabeller(labelColumn, positive);
  const covariates = covariate.map(() => new CovariateColumn());
  const [labelList, patients, texts]: number[][] = [[], [], []];
  const sources: Uint8Array[] = [];
  let lastBlock: MatchedBlock | undefined;
  let wordCount = 0;
  for await (const block of blocks) {
    const { notes, values } = block;
    for (const [i, { cells }] of notes.entries()) {
      const offset = VALUES_PER_NOTE * i;
      labelList.push(getColumnLabel?.(cells[covariates.length]) ?? values[offset]);
      wordCount += values[offset + 1];
      patients.push(values[offset + 2]);
      texts.push(values[offset + 3]);
      for (const [j, column] of covariates.entries()) column.addCell(cells[j]);
    }
    requireMemory('training on these notes', PEAK_BYTES_PER_WORD * wordCount, budget);
    sources.push(block.sources);
    lastBlock = block;
  }
  const labels = new Uint8Array(labelList);
  const isPositive = new Uint8Array(labels.length);
  let positiveCount = 0;
  await visitIndices(task, labels.length, (note) => {
    isPositive[note] = Number(labels[note] === POSITIVE);
    positiveCount += isPositive[note];
  });
  requireBothClasses(positiveCount, labels.length, category, labelColumn !== undefined);
  const hasBothClasses = (folds: Uint8Array): boolean =>
    [0, 1].every((label) => countInSmallestFold(folds, (note) => isPositive[note] === label) > 0);
  const partition = await createFolds(
    task,
    { patients, texts },
    { classes: labels, classCount: LABELS.length, seed },
    (folds) => learner === 'forest' || hasBothClasses(folds),
  );
  if (!partition) throw createTooFewPatientsError();
  const { statistics, hasUnknownPatients } = lastBlock as MatchedBlock;
  return {
    ...partition,
    labels,
    isPositive,
    positiveCount,
    sources: Buffer.concat(sources),
    covariates,
    statistics,
    hasUnknownPatients,
  };
}
