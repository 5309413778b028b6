// Results with a row for each note.

import { type CorpusOptions, toSelectionSettings } from '../ingest/options.js';
import { Selection } from '../ingest/selection.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import { CustomSource, type InternalSource } from '../io/source.js';
import type { Task } from '../runtime/task.js';
import { annotateNotes } from './annotate-notes.js';
import type { NoteStage, PassthroughValues } from './stage.js';

export interface NoteRow {
  id: string;
  category: string;
  label: string;
  /** The columns that `keep` names, as text. */
  [column: string]: unknown;
}

/** Some rows, few enough for one iteration of the event loop. */
export interface RowPage<Row> {
  rows: Row[];
  /** Valid only in the last page. */
  statistics: IngestStatistics;
}

export interface RowRequest<Results extends unknown[], Row> {
  stages: { [Index in keyof Results]: NoteStage<Results[Index]> };
  /** Returns the rows of a note, from the result of each stage. `results` is reused. */
  createRows(results: Results, note: PassthroughValues): Row[];
  /** Gives blank notes a row too, and accepts an input without notes. */
  keepsBlankNotes?: boolean;
}

/** The options that select the notes and their passthrough columns. */
export type RowSettings = Omit<CorpusOptions, 'groupBy'> & { idColumn?: string | false; keep?: string[] };

/** In rows and native values. */
const PAGE_SIZE = 1 << 15;
const ROW_WEIGHT = 8;

interface BlockReader<Results extends unknown[], Row> extends Pick<RowRequest<Results, Row>, 'createRows'> {
  readers: ((note: number) => unknown)[];
  notes: PassthroughValues[];
  noteWeight: number;
}

/** Appends the rows of the notes from `firstNote` until the page is full. Returns the index of the next note. */
function fillPage<Results extends unknown[], Row>(
  rows: Row[],
  { readers, notes, noteWeight, createRows }: BlockReader<Results, Row>,
  firstNote: number,
): number {
  const results = [] as unknown[] as Results;
  let note = firstNote;
  for (
    ;
    note < notes.length && (note - firstNote) * noteWeight + ROW_WEIGHT * rows.length < PAGE_SIZE;
    note++
  ) {
    for (let i = 0; i < readers.length; i++) results[i] = readers[i](note);
    const noteRows = createRows(results, notes[note]);
    for (let i = 0; i < noteRows.length; i++) rows.push(noteRows[i]);
  }
  return note;
}

/** Runs stages on the selected notes in one pass, and yields their rows in input order. */
export async function* iterateRowPages<Results extends unknown[], Row>(
  task: Task,
  source: InternalSource,
  settings: RowSettings,
  { stages, createRows, keepsBlankNotes }: RowRequest<Results, Row>,
): AsyncGenerator<RowPage<Row>> {
  const { idColumn, keep = [] } = settings;
  const selection = new Selection(toSelectionSettings(settings));
  // A stream may have no end.
  const countsDuplicates = !(source instanceof CustomSource);
  const selectPassthrough = () => ({ idColumn, columns: keep });
  const request = {
    selection,
    stages,
    selectPassthrough,
    keepsBlankNotes,
    countsDuplicates,
  };
  for await (const block of annotateNotes(task, source, settings, request)) {
    const { notes, statistics } = block;
    if (notes.length === 0) {
      if (!keepsBlankNotes) selection.assertHasNotes(statistics);
      yield { rows: [], statistics };
      continue;
    }
    const readers = stages.map((stage, i) => stage.createResultReader(block.stages[i]));
    const noteWeight = block.stages.reduce((sum, { values }) => sum + values.length, 0) / notes.length;
    for (let note = 0; note < notes.length;) {
      const rows: Row[] = [];
      note = fillPage(rows, { readers, notes, noteWeight, createRows }, note);
      yield { rows, statistics };
      await task.yieldToEventLoop();
    }
  }
  await task.waitForProgressReports();
}

export function addPassthroughColumns<Row extends object>(
  row: Row,
  keep: string[],
  { cells }: PassthroughValues,
): Row {
  for (let i = 0; i < keep.length; i++) (row as Record<string, unknown>)[keep[i]] = cells[i];
  return row;
}

export async function* flattenPages<Row>(pages: AsyncIterable<RowPage<Row>>): AsyncGenerator<Row> {
  for await (const { rows } of pages) for (const row of rows) yield row;
}
