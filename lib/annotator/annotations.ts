// Combines the stages that the options select into one result for each note.

import { iterateRowPages, type RowPage, type RowSettings } from '../annotate/rows.js';
import type { NoteStage, PassthroughValues } from '../annotate/stage.js';
import { type CategoryPrediction, createPredictionStage } from '../classify/predict.js';
import { stageSchema as deidStageSchema } from '../deid/options.js';
import type { DeidentifiedText } from '../deid/replace.js';
import type { InternalSource } from '../io/source.js';
import { createLabelStage, createLabelSummaryStage } from '../labelling/label.js';
import type { CategoryLabel, CategorySummary } from '../labelling/mention.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import type { Task } from '../runtime/task.js';
import type { NoteTopics } from '../topics/infer.js';
import type { AnnotationSettings } from './options.js';
import { createStructureStage, type NoteStructure } from './structure-stage.js';

export interface Annotation extends NoteStructure {
  /** With `lexicon`: the label and the mentions of each category, by its name. */
  labels?: Record<string, Omit<CategoryLabel, 'category'>>;
  /** With `model`: the result of each classifier, by the name of its category. */
  predictions?: Record<string, Omit<CategoryPrediction, 'category'>>;
  /** With `topicModel`. */
  topics?: NoteTopics;
  /** With `deid`. The offsets of every other property refer to the original text. */
  deid?: DeidentifiedText;
}

/** A stage, and a function that stores its result. */
interface Contributor {
  stage: NoteStage<unknown>;
  storeResult(annotation: Annotation, result: never): void;
}

function storeStructure(annotation: Annotation, { tokenCount, sections }: NoteStructure): void {
  annotation.tokenCount = tokenCount;
  annotation.sections = sections;
}

function storeLabels(annotation: Annotation, labels: CategoryLabel[]): void {
  annotation.labels = {};
  for (const { category, label, mentions } of labels) annotation.labels[category] = { label, mentions };
}

function storeLabelsWithoutMentions(annotation: Annotation, summaries: CategorySummary[]): void {
  annotation.labels = {};
  for (const { category, label } of summaries) annotation.labels[category] = { label, mentions: [] };
}

function storePrediction(annotation: Annotation, { category, label, probability }: CategoryPrediction): void {
  if (annotation.predictions && Object.hasOwn(annotation.predictions, category))
    throw new OptionError('model', `has two classifiers of the category "${category}"; pass one of them`);
  annotation.predictions = { ...annotation.predictions, [category]: { label, probability } };
}

/** Returns a stage whose result is the error, for a note that `stage` refuses. */
function catchNoteErrors<Result>(stage: NoteStage<Result>): NoteStage<Result | LexitailError> {
  return {
    ...stage,
    createResultReader(block) {
      const readResult = stage.createResultReader(block);
      return (note) => {
        try {
          return readResult(note);
        } catch (error) {
          if (error instanceof LexitailError) return error;
          throw error;
        }
      };
    },
  };
}

async function createContributors(
  task: Task,
  settings: AnnotationSettings,
  resources: AsyncDisposableStack,
): Promise<Contributor[]> {
  const { lexicon, category, topicModel, deid, tokenizer, language } = settings;
  const contributors: Contributor[] = [];
  const addStage = <Result>(
    stage: NoteStage<Result>,
    storeResult: (annotation: Annotation, result: Result) => void,
  ): number => contributors.push({ stage: resources.use(stage), storeResult });

  if (lexicon !== undefined && settings.omitsMentions)
    addStage(await createLabelSummaryStage(task, { ...settings, lexicon }), storeLabelsWithoutMentions);
  else if (lexicon !== undefined)
    addStage(await createLabelStage(task, { ...settings, lexicon }), storeLabels);
  else if (category !== undefined)
    throw new OptionError('category', (formatOption) => `requires ${formatOption('lexicon')}`);
  for (const model of [settings.model ?? []].flat())
    addStage(await createPredictionStage(task, { ...settings, model }), storePrediction);
  if (topicModel !== undefined) {
    const { createTopicStage } = await import('../topics/infer.js');
    const topicSettings = {
      model: topicModel,
      tokenizer: typeof tokenizer === 'function' ? tokenizer : undefined,
    };
    addStage(await createTopicStage(task, topicSettings), (annotation, topics) =>
      Object.assign(annotation, { topics }),
    );
  }
  if (deid) {
    const { createDeidStage } = await import('../deid/stage.js');
    const deidSettings = deid === true ? parseOptions(deidStageSchema, {}) : deid;
    const stage = await createDeidStage({ ...deidSettings, language: deidSettings.language ?? language });
    addStage(catchNoteErrors(stage), (annotation, result) =>
      Object.assign(annotation, result instanceof LexitailError ? { error: result } : { deid: result }),
    );
  }
  const scans = contributors.flatMap(({ stage }) => stage.scan ?? []);
  return [
    { stage: createStructureStage(task, settings, scans), storeResult: storeStructure },
    ...contributors,
  ];
}

/**
 * Annotates every selected note, blank ones too. `createRow` returns the object that receives a note's results, and
 * an `error` if a stage refuses the note.
 */
export async function* iterateAnnotationPages<Row extends object>(
  task: Task,
  source: InternalSource,
  settings: AnnotationSettings & RowSettings,
  createRow: (note: PassthroughValues) => Row,
): AsyncGenerator<RowPage<Row & Annotation & { error?: LexitailError }>> {
  await using resources = new AsyncDisposableStack();
  const contributors = await createContributors(task, settings, resources);
  yield* iterateRowPages(task, source, settings, {
    stages: contributors.map(({ stage }) => stage),
    keepsBlankNotes: true,
    createRows(results: unknown[], note) {
      const row = createRow(note) as Row & Annotation;
      for (let i = 0; i < results.length; i++) contributors[i].storeResult(row, results[i] as never);
      return [row];
    },
  });
}
