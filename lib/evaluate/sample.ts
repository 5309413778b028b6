// Draws a sample of labelled notes for review, stratified by label.

import { addPassthroughColumns, iterateRowPages } from '../annotate/rows.js';
import type { NoteStage } from '../annotate/stage.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { createLabelSummaryStage } from '../labelling/label.js';
import type { Mention } from '../labelling/mention.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { loadSelectedLexicon } from '../lexicon/select-category.js';
import { type FormatOption, LexitailError, OptionError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { CategoryFilter } from './category-filter.js';
import { extractSentence } from './excerpt.js';
import { createLabelParser } from './label-parser.js';
import { type SampleOptions, type SampleSettings, sampleSchema } from './sample-options.js';
import { getStratumLabel, STRATA, type StratumLabel } from './strata.js';
import { StratifiedSampler } from './stratified-sampler.js';
import { readTable } from './table.js';

export interface ReviewRow {
  id: string;
  category: string;
  label: StratumLabel;
  /** The number of notes that the row stands for, if every row is reviewed. */
  weight: number;
  /** Empty, for the reviewer to fill with 1 or 0. */
  gold: string;
  /** With `snippets`: the sentence of the deciding mention, which is in [[brackets]], or else the note's first. */
  snippet?: string;
  /** The number of notes with each label, as in "positive=120 absent=9000". `evaluate` reads it. */
  strata: string;
  /** The columns that `keep` names, as text. */
  [column: string]: unknown;
}

export interface ReviewSample {
  category: string;
  /** Null if the source is labels. */
  notes: IngestStatistics | null;
  strata: { label: StratumLabel; size: number; sampled: number }[];
  /** In random order. */
  rows: ReviewRow[];
}

interface SampledNote {
  id: string;
  /** The snippet and the kept columns. */
  cells: Record<string, string>;
}

function createSnippet(mention: Mention | undefined, text: string): string {
  const { start = 0, end = 0 } = mention ?? {};
  const { before, match, after } = extractSentence(end > 0 ? text : text.trimStart(), start, end);
  return end > 0 ? `${before}[[${match}]]${after}` : after;
}

/** Labels the notes and offers them to `sampler`. */
async function offerNotes(
  task: Task,
  source: Source,
  settings: SampleSettings,
  sampler: StratifiedSampler<SampledNote>,
): Promise<Pick<ReviewSample, 'category' | 'notes'>> {
  const { snippets, keep } = settings;
  const lexicon = await loadSelectedLexicon(settings.lexicon as Lexicon, settings.category);
  const categories = new CategoryFilter(undefined);
  for (const category of Object.keys(lexicon.categories)) categories.acceptsRow(category);
  categories.assertOneCategory();
  await using labelStage = await createLabelSummaryStage(task, { ...settings, lexicon });
  const stage: NoteStage<unknown> = {
    ...labelStage,
    includesText: snippets || labelStage.includesText,
    createResultReader(block) {
      const readLabels = labelStage.createResultReader(block);
      return (i) => {
        const [[{ label, mention }], note] = [readLabels(i), block.notes[i]];
        sampler.offerItem(label, () => {
          const cells: SampledNote['cells'] = snippets
            ? { snippet: createSnippet(mention, block.getText(i)) }
            : {};
          return { id: note.id, cells: addPassthroughColumns(cells, keep, note) };
        });
      };
    },
  };
  let notes = null;
  const pages = iterateRowPages<[unknown], never>(task, source, settings, {
    stages: [stage],
    createRows: () => [],
  });
  for await (const { statistics } of pages) notes = statistics;
  return { category: categories.category as string, notes };
}

/** Offers the rows of a table of labels to `sampler`. */
async function offerLabelRows(
  task: Task,
  source: Source,
  settings: SampleSettings,
  sampler: StratifiedSampler<SampledNote>,
): Promise<Pick<ReviewSample, 'category' | 'notes'>> {
  const { category, idColumn, keep } = settings;
  const noteOption = (['snippets', 'where', 'dedupe', 'textColumn'] as const).find((key) => settings[key]);
  if (noteOption)
    throw new OptionError(
      noteOption,
      (formatOption) =>
        `applies to notes; pass the notes and ${formatOption('lexicon')} instead of their labels`,
    );
  const [categories, parseLabel] = [new CategoryFilter(category), createLabelParser('label')];
  const request = {
    columns: ['label', ...keep],
    optional: ['category'],
    selectColumns(names: string[]): string[] {
      if (names.includes('negated') && names.includes('term'))
        throw new LexitailError(
          'BAD_FORMAT',
          (formatOption) =>
            `the labels have a row for each mention; label the notes without ${formatOption('mentions')}`,
        );
      return [];
    },
    keys: [idColumn],
    remedy: (formatOption: FormatOption) =>
      `pass the output of mine label or mine predict, or notes and ${formatOption('lexicon')}`,
  };
  await readTable(task, source, settings, request, ({ id, getCell }) => {
    const cell = getCell('label') as string;
    const isPositive = parseLabel(cell);
    if (isPositive === undefined || !categories.acceptsRow(getCell('category'))) return;
    sampler.offerItem(getStratumLabel(cell, isPositive), () => ({
      id,
      cells: Object.fromEntries(keep.map((column) => [column, getCell(column) ?? ''])),
    }));
  });
  categories.assertOneCategory();
  return { category: categories.category ?? '', notes: null };
}

/**
 * Draws `size` notes of each label at random, in one pass. `source` is notes if `lexicon` is given, and otherwise
 * the result of `label` or `predict`. Once `gold` is filled in, `evaluate` weights the rows.
 */
export async function sampleForReview(source: Source, options?: SampleOptions): Promise<ReviewSample> {
  const settings = parseOptions(sampleSchema, options);
  const sampler = new StratifiedSampler<SampledNote>(settings.size, settings.seed);
  const offerCases = settings.lexicon === undefined ? offerLabelRows : offerNotes;
  const { category, notes } = await Task.run(settings, (task) => offerCases(task, source, settings, sampler));
  const rows = sampler.listItems().map(({ item: { id, cells }, label, weight, strata }) => ({
    id,
    category,
    label,
    weight,
    gold: '',
    ...cells,
    strata,
  }));
  if (new Set(rows.map(({ id }) => id).filter(Boolean)).size < rows.length)
    throw new OptionError(
      'idColumn',
      'must name a column of unique ids; some sampled ids are empty or repeated',
    );
  const strata = STRATA.filter((label) => sampler.sizes.has(label)).map((label) => {
    const size = sampler.sizes.get(label) as number;
    return { label, size, sampled: Math.min(size, settings.size) };
  });
  return { category, notes, strata, rows };
}
