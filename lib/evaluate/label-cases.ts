// Labels cases. A case is the notes that share a value of the `by` column, such as a patient's or an admission's.

import { annotateNotes } from '../annotate/annotate-notes.js';
import { flattenPages, type NoteRow, type RowPage } from '../annotate/rows.js';
import type { PassthroughValues } from '../annotate/stage.js';
import { toSelectionSettings } from '../ingest/options.js';
import { Selection } from '../ingest/selection.js';
import { createEmptyStatistics } from '../ingest/statistics.js';
import { describeColumns, normalizeColumnName } from '../io/columns.js';
import type { Source } from '../io/source.js';
import { createLabelSummaryStage } from '../labelling/label.js';
import type { CategorySummary, Label } from '../labelling/mention.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { getMemoryBudget, requireMemory } from '../runtime/memory.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { type LabelCasesOptions, type LabelCasesSettings, labelCasesSchema } from './case-options.js';
import { MISSING_PATTERN } from './label-parser.js';
import { findDateColumns, NoteDateParser, type TimeReadings } from './note-dates.js';
import { normalizeId } from './table.js';

export interface CaseRow extends NoteRow {
  label: Label;
  /** The number of the case's notes. */
  notes: number;
  /** The number of its notes with this label. */
  positive: number;
  negated: number;
  irrelevant: number;
  /** The id of a note that has the case's label: the latest under `latest`, and otherwise the first. */
  evidence: string;
}

interface Vote {
  label: Label;
  time: number;
  note: PassthroughValues;
}

/** The notes of one case that mention one category. */
interface Tally {
  counts: Record<Exclude<Label, 'absent'>, number>;
  firstNotes: Partial<Record<Label, PassthroughValues>>;
  /** The latest positive or negated note under each of `TimeReadings`. */
  latestVotes: Vote[];
}

interface Case {
  noteCount: number;
  firstNote: PassthroughValues;
  /** By category index. Sparse. */
  tallies: Tally[];
}

const CASE_COLUMNS = /^(notes|positive|negated|irrelevant|evidence)$/;
const ROWS_PER_PAGE = 2048;
/** An upper estimate of the heap memory of a case or a tally. */
const BYTES_PER_ENTRY = 500;

function createTally(): Tally {
  return { counts: { positive: 0, negated: 0, irrelevant: 0 }, firstNotes: {}, latestVotes: [] };
}

/** Of two notes at the same time, a positive one prevails, so that the order of the input has no effect. */
function addVote({ latestVotes }: Tally, label: Label, note: PassthroughValues, times: TimeReadings): void {
  for (const [i, time] of times.entries()) {
    const latest = latestVotes[i];
    if (!latest || time > latest.time || (time === latest.time && label === 'positive'))
      latestVotes[i] = { label, time, note };
  }
}

class CaseLabeller {
  readonly #settings: LabelCasesSettings;
  readonly #cases = new Map<string, Case>();
  readonly #dates = new NoteDateParser();
  #categories: string[] = [];
  #tallyCount = 0;

  constructor(settings: LabelCasesSettings) {
    this.#settings = settings;
  }

  get memoryBytes(): number {
    return BYTES_PER_ENTRY * (this.#cases.size + this.#tallyCount);
  }

  /** The note's cells are those of `keep`, then that of `by`, then its dates. */
  addNote(note: PassthroughValues, labels: CategorySummary[]): void {
    const { keep, by, aggregate } = this.#settings;
    const [cell, ...dates] = note.cells.slice(keep.length);
    const id = normalizeId(cell);
    if (MISSING_PATTERN.test(id.toLowerCase())) {
      throw new LexitailError(
        'BAD_VALUE',
        (formatOption) =>
          `a note has no ${by}; exclude such notes with ${formatOption('where', `${by}!=${id}`)}`,
      );
    }
    if (this.#cases.size === 0) this.#categories = labels.map(({ category }) => category);
    const entry = this.#cases.getOrInsertComputed(id, () => ({ noteCount: 0, firstNote: note, tallies: [] }));
    entry.noteCount++;
    let times: TimeReadings | undefined;
    for (const [category, { label }] of labels.entries()) {
      if (label === 'absent') continue;
      if (!entry.tallies[category])
        [entry.tallies[category], this.#tallyCount] = [createTally(), this.#tallyCount + 1];
      const tally = entry.tallies[category];
      tally.counts[label]++;
      tally.firstNotes[label] ??= note;
      if (aggregate !== 'latest' || label === 'irrelevant') continue;
      times ??= this.#dates.parseCell(dates.find(Boolean) ?? '');
      addVote(tally, label, note, times);
    }
  }

  /** Throws if the label of a case depends on whether the dates have the day or the month first. */
  assertUnambiguousDates(): void {
    if (this.#dates.validReadings.length === 1) return;
    const isAmbiguous = ({ latestVotes: [monthFirst, dayFirst] }: Tally) =>
      monthFirst?.label !== dayFirst?.label;
    if (!this.#cases.values().some(({ tallies }) => tallies.some(isAmbiguous))) return;
    throw new LexitailError(
      'BAD_VALUE',
      'the dates of the notes may have the day or the month first, and the labels depend on which; write them as 2020-03-04',
    );
  }

  *iterateRows(): Generator<CaseRow> {
    const { keep, by } = this.#settings;
    const emptyTally = createTally();
    for (const [id, { noteCount, firstNote, tallies }] of this.#cases) {
      for (const [i, category] of this.#categories.entries()) {
        const tally = tallies[i] ?? emptyTally;
        const { label, note = firstNote } = this.#decideLabel(tally);
        const row: CaseRow = { id, category, label, notes: noteCount, ...tally.counts, evidence: note.id };
        for (const column of listCopiedColumns(keep, by))
          row[column] = note.cells[keep.indexOf(column)] ?? id;
        yield row;
      }
    }
  }

  #decideLabel({ counts, firstNotes, latestVotes }: Tally): { label: Label; note?: PassthroughValues } {
    const { positive, negated, irrelevant } = counts;
    if (latestVotes.length > 0) return latestVotes[this.#dates.validReadings[0]];
    const isPositive = positive > (this.#settings.aggregate === 'majority' ? negated : 0);
    const label = isPositive
      ? 'positive'
      : negated > 0
        ? 'negated'
        : irrelevant > 0
          ? 'irrelevant'
          : 'absent';
    return { label, note: firstNotes[label] };
  }
}

/** Returns the input columns that the rows have. `by` is one, so that `evaluate` can join by it. */
export function listCopiedColumns(keep: string[], by: string): string[] {
  const isOutputColumn = CASE_COLUMNS.test(by) || /^(id|category|label|__proto__)$/i.test(by);
  const isKept = keep.some((column) => normalizeColumnName(column) === normalizeColumnName(by));
  return isOutputColumn || isKept ? keep : [...keep, by];
}

function selectDateColumns(names: string[], { aggregate, dateColumn }: LabelCasesSettings): string[] {
  if (aggregate !== 'latest') return [];
  const columns = dateColumn === undefined ? findDateColumns(names) : [dateColumn];
  if (columns.length > 0) return columns;
  throw new OptionError(
    'dateColumn',
    (formatOption) =>
      `is required with ${formatOption('aggregate', 'latest')}, because the input has no usual date column: ${describeColumns(names)}`,
  );
}

export async function* iterateCasePages(
  source: Source,
  options: LabelCasesOptions,
): AsyncGenerator<RowPage<CaseRow>> {
  const settings = parseOptions(labelCasesSchema, options);
  const { idColumn, keep, by, aggregate, dateColumn } = settings;
  if (dateColumn !== undefined && aggregate !== 'latest')
    throw new OptionError('dateColumn', (formatOption) => `needs ${formatOption('aggregate', 'latest')}`);
  if (keep.some((column) => CASE_COLUMNS.test(column)))
    throw new OptionError(
      'keep',
      'must be a list of columns whose names differ from those of the output columns',
    );
  const task = new Task(settings);
  await using stage = await createLabelSummaryStage(task, settings);
  const [cases, budget] = [new CaseLabeller(settings), getMemoryBudget()];
  const selection = new Selection(toSelectionSettings(settings));
  const selectPassthrough = (names: string[]) => ({
    idColumn,
    columns: [...keep, by, ...selectDateColumns(names, settings)],
  });
  let statistics = createEmptyStatistics();
  const request = { selection, stages: [stage], selectPassthrough };
  for await (const block of annotateNotes(task, source, settings, request)) {
    statistics = block.statistics;
    if (block.notes.length === 0) continue;
    const readLabels = stage.createResultReader(block.stages[0]);
    for (const [i, note] of block.notes.entries()) {
      cases.addNote(note, readLabels(i));
      if (i % 256 === 255) await task.yieldToEventLoop();
    }
    requireMemory('labelling these cases', cases.memoryBytes, budget);
  }
  selection.assertHasNotes(statistics);
  cases.assertUnambiguousDates();
  let rows: CaseRow[] = [];
  for (const row of cases.iterateRows()) {
    if (rows.push(row) < ROWS_PER_PAGE) continue;
    yield { rows, statistics };
    rows = [];
    await task.yieldToEventLoop();
  }
  yield { rows, statistics };
  await task.waitForProgressReports();
}

/**
 * Labels patients or admissions. After all the notes are read, yields one row per value of the column `by` and
 * category, in order of first appearance.
 */
export function labelCases(source: Source, options: LabelCasesOptions): AsyncGenerator<CaseRow> {
  return flattenPages(iterateCasePages(source, options));
}
