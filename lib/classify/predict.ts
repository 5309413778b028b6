import {
  addPassthroughColumns,
  flattenPages,
  iterateRowPages,
  type NoteRow,
  type RowPage,
} from '../annotate/rows.js';
import type { NoteStage } from '../annotate/stage.js';
import type { Source } from '../io/source.js';
import { createLanguageCheck, createMatcherStage } from '../labelling/match-notes.js';
import { LABELS } from '../labelling/mention.js';
import { type ChunkDefinitions, loadNative as loadLabelling } from '../labelling/native.js';
import { LexitailError } from '../runtime/errors.js';
import { createCorruptionError } from '../runtime/model-file.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createBinFinder } from './covariates.js';
import { applyLexiconLabel } from './evidence.js';
import { readClassifier } from './file.js';
import { loadNative } from './native.js';
import { type PredictOptions, predictSchema } from './options.js';
import { compileClassifierRules } from './rules.js';

/** The result of one classifier for one note. */
export interface CategoryPrediction {
  category: string;
  /** Positive if `probability` is at least `threshold`. */
  label: 'positive' | 'negative';
  /** Rounded to six decimal places. */
  probability: number;
}

export interface Prediction extends NoteRow, CategoryPrediction {
  label: 'positive' | 'negative';
}

type PredictionStageSettings = Pick<
  ReturnType<typeof predictSchema.parse>,
  'model' | 'threshold' | 'threads' | 'language' | 'termsOnly'
>;

/** Returns a stage that applies a classifier to each note. */
export async function createPredictionStage(
  task: Task,
  { model, threshold, threads, language, termsOnly }: PredictionStageSettings,
): Promise<NoteStage<CategoryPrediction>> {
  const classifier = typeof model === 'string' ? await readClassifier(model, { signal: task.signal }) : model;
  const { category } = classifier;
  const covariates = classifier.learner === 'svm' ? classifier.covariates : [];
  const binFinders = covariates.map(createBinFinder);
  const rules = await compileClassifierRules(task, classifier.lexicon, {
    ...classifier,
    language: language ?? classifier.language,
    termsOnly: termsOnly ?? classifier.termsOnly,
  });
  await using resources = new AsyncDisposableStack();
  const labeller = resources.use(await task.runJob(() => loadLabelling().loadLabeller(rules.tables)));
  const predictor = resources.use(
    await task
      .runJob(() => loadNative().loadPredictor(labeller, classifier))
      .catch((error) => {
        if (!(error instanceof LexitailError && error.code === 'BAD_FORMAT')) throw error;
        throw createCorruptionError(typeof model === 'string' ? model : 'the classifier', error.message);
      }),
  );
  const createAnnotator = (definitions: ChunkDefinitions) =>
    loadNative().createPredictionAnnotator(predictor, definitions);
  const stage = resources.use(createMatcherStage(task, threads, { rules, labeller, createAnnotator }));
  // A version 1 classifier could be trained on any language.
  const checkLanguage = classifier.version > 1 ? createLanguageCheck({ rules, labeller }) : undefined;
  const ownedResources = resources.move();
  return {
    ...stage,
    columns: covariates.map(({ column }) => column),
    createResultReader({ values, notes, firstColumn }) {
      checkLanguage?.();
      return (note) => {
        let score = values[2 * note];
        for (let i = 0; i < covariates.length; i++)
          score += covariates[i].weights[binFinders[i](notes[note].stageCells[firstColumn + i])];
        const modelProbability = classifier.learner === 'svm' ? 1 / (1 + Math.exp(-score)) : score;
        const probability =
          Math.round(1e6 * applyLexiconLabel(classifier, modelProbability, LABELS[values[2 * note + 1]])) /
          1e6;
        return { category, label: probability >= threshold ? 'positive' : 'negative', probability };
      };
    },
    [Symbol.asyncDispose]: () => ownedResources.disposeAsync(),
  };
}

export async function* iteratePredictionPages(
  source: Source,
  options: PredictOptions,
): AsyncGenerator<RowPage<Prediction>> {
  const settings = parseOptions(predictSchema, options);
  const task = new Task(settings);
  await using stage = await createPredictionStage(task, settings);
  yield* iterateRowPages<[CategoryPrediction], Prediction>(task, source, settings, {
    stages: [stage],
    createRows(results, note) {
      const { category, label, probability } = results[0];
      return [addPassthroughColumns({ id: note.id, category, label, probability }, settings.keep, note)];
    },
  });
}

/** Applies a classifier. Yields one row per note, in input order, in bounded memory. */
export function predict(source: Source, options: PredictOptions): AsyncGenerator<Prediction> {
  return flattenPages(iteratePredictionPages(source, options));
}
