import {
  addPassthroughColumns,
  flattenPages,
  iterateRowPages,
  type NoteRow,
  type RowPage,
} from '../annotate/rows.js';
import type { NoteStage } from '../annotate/stage.js';
import type { Source } from '../io/source.js';
import { loadSelectedLexicon } from '../lexicon/select-category.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createLanguageCheck, createMatcherStage } from './match-notes.js';
import { type CategoryLabel, type CategorySummary, type Label, MentionReader } from './mention.js';
import { type ChunkDefinitions, loadNative } from './native.js';
import { type LabelOptions, labelSchema } from './options.js';
import { compileRules, type RuleOptions } from './rules.js';
import { runStepsInSlices } from './steps.js';

export interface LabelRow extends NoteRow, CategoryLabel {
  label: Label;
}

/** A CSV line of `mine label`. */
export interface LabelSummaryRow extends NoteRow {
  label: Label;
  /** A kept column cannot have this name. */
  mentions: CategorySummary;
}

type LabelStageSettings = RuleOptions &
  Pick<ReturnType<typeof labelSchema.parse>, 'lexicon' | 'category' | 'threads'>;

async function createMentionStage<Result>(
  task: Task,
  settings: LabelStageSettings,
  decidingOnly: boolean,
  readResult: (reader: MentionReader) => Result,
): Promise<NoteStage<Result>> {
  const lexicon = await loadSelectedLexicon(settings.lexicon, settings.category);
  const rules = await runStepsInSlices(task, compileRules(lexicon, settings));
  const resources = new AsyncDisposableStack();
  const labeller = resources.use(await task.runJob(() => loadNative().loadLabeller(rules.tables)));
  const createAnnotator = (definitions: ChunkDefinitions) =>
    loadNative().createMentionAnnotator(definitions, decidingOnly);
  const checkLanguage = createLanguageCheck({ rules, labeller });
  return {
    ...resources.use(createMatcherStage(task, settings.threads, { rules, labeller, createAnnotator })),
    createResultReader({ values }) {
      checkLanguage();
      const reader = new MentionReader(rules, values);
      return () => readResult(reader);
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Returns a stage that gives each note a label and the mentions of each category. */
export function createLabelStage(
  task: Task,
  settings: LabelStageSettings,
): Promise<NoteStage<CategoryLabel[]>> {
  return createMentionStage(task, settings, false, (reader) => reader.readNoteLabels());
}

/** Returns a stage that gives each note a label and the deciding mention of each category. */
export function createLabelSummaryStage(
  task: Task,
  settings: LabelStageSettings,
): Promise<NoteStage<CategorySummary[]>> {
  return createMentionStage(task, settings, true, (reader) => reader.readNoteSummaries());
}

async function* iterateCategoryPages<Result, Row extends object>(
  source: Source,
  options: LabelOptions,
  createStage: (task: Task, settings: LabelStageSettings) => Promise<NoteStage<Result[]>>,
  createRow: (id: string, result: Result) => Row,
): AsyncGenerator<RowPage<Row>> {
  const settings = parseOptions(labelSchema, options);
  const task = new Task(settings);
  await using stage = await createStage(task, settings);
  yield* iterateRowPages<[Result[]], Row>(task, source, settings, {
    stages: [stage],
    createRows: (results, note) =>
      results[0].map((result) => addPassthroughColumns(createRow(note.id, result), settings.keep, note)),
  });
}

export function iterateLabelPages(source: Source, options: LabelOptions): AsyncGenerator<RowPage<LabelRow>> {
  return iterateCategoryPages(source, options, createLabelStage, (id, { category, label, mentions }) => ({
    id,
    category,
    label,
    mentions,
  }));
}

export function iterateLabelSummaryPages(
  source: Source,
  options: LabelOptions,
): AsyncGenerator<RowPage<LabelSummaryRow>> {
  return iterateCategoryPages(source, options, createLabelSummaryStage, (id, summary) => ({
    id,
    category: summary.category,
    label: summary.label,
    mentions: summary,
  }));
}

/** Labels notes with a lexicon. Yields one row per note and category, in input order, in bounded memory. */
export function label(source: Source, options: LabelOptions): AsyncGenerator<LabelRow> {
  return flattenPages(iterateLabelPages(source, options));
}
