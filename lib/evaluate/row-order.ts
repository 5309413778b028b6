// Checks a join by row number. Labels of notes without ids are numbered, and a gold standard with the same
// numbers may still hold other notes, or the same notes in another order.

import { findTextColumn, isPatientColumn, normalizeColumnName } from '../io/columns.js';
import { foldCase } from '../runtime/fold-case.js';
import { ShardedMap } from './slices.js';
import type { TableRow } from './table.js';

const MENTION_COLUMNS = ['term', 'start', 'end', 'mentions'];
/** What `label` and `predict` write about a note. Equal values in these do not identify it. */
const RESULT_COLUMNS = new Set(['id', 'category', 'label', 'probability', 'trigger', ...MENTION_COLUMNS]);
/** Terms are compared by a prefix of this length, because a mention may be inflected. */
const STEM_LENGTH = 3;
/** Irregular plurals lack the stem of their term, so this share of the notes may lack it too. */
const MAX_MISSING_STEM_SHARE = 0.1;
/** Increasing integer ids may be row numbers if they are at least this share of the integers up to the last. */
const MIN_ROW_NUMBER_DENSITY = 0.5;
/** A column that says who reviewed a note, when or why does not identify it. */
const REVIEW_COLUMN_PATTERN = /review|annotat|rater|comment|remark|reason|^by$/;
const ROW_NUMBER_PATTERN = /^[1-9]\d*$/;
const WORD_PATTERN = /[\p{L}\p{M}\p{N}]+/u;
const INSIDE_WORD_PATTERN = /^\p{L}{2}$/u;

interface MentionSpan {
  term: string;
  start: number;
  end: number;
}

interface LabelledNote {
  /** By normalized column name. */
  cells: Record<string, string | undefined>;
  mention: MentionSpan | undefined;
}

/** Why the row numbers cannot be trusted. */
export interface RowOrderProblem {
  description: string;
  /** Whether the tables have a column by which they could be joined instead. */
  hasSharedColumn: boolean;
}

/** Returns the normalized `names`, less those that are blank or repeated and so cannot be read. */
function listUniqueKeys(names: string[]): string[] {
  const keys = names.map(normalizeColumnName);
  return keys.filter((key) => key !== '' && keys.indexOf(key) === keys.lastIndexOf(key));
}

/** Reads a mention from the columns of CSV labels, or else from the list in JSON labels and library rows. */
function parseMention(row: TableRow): MentionSpan | undefined {
  const [term, start, end, mentions] = MENTION_COLUMNS.map(row.getCell);
  if (term) return { term, start: Number(start), end: Number(end) };
  if (!mentions?.startsWith('[{')) return undefined;
  try {
    const [mention] = JSON.parse(mentions);
    return typeof mention.term === 'string' ? mention : undefined;
  } catch {
    return undefined;
  }
}

function containsStem(text: string, term: string): boolean {
  return foldCase(text).includes((WORD_PATTERN.exec(foldCase(term))?.[0] ?? '').slice(0, STEM_LENGTH));
}

function isMentionAtOffsets(text: string, { term, start, end }: MentionSpan): boolean {
  const splitsWord = (offset: number): boolean =>
    INSIDE_WORD_PATTERN.test(text.slice(offset - 1, offset + 1));
  const span = text.slice(start, end);
  return (
    end <= text.length &&
    span === span.trim() &&
    !splitsWord(start) &&
    !splitsWord(end) &&
    containsStem(span, term)
  );
}

/** Receives every row of the labels, then every row of the gold standard. */
export class RowOrderCheck {
  readonly #goldColumn: string;
  readonly #notesById = new ShardedMap<string, LabelledNote>();
  readonly #labelColumns = new Set<string>();
  #areLabelsNumbered = false;
  /** Infinity unless the ids of the labels are increasing positive integers. */
  #lastLabelNumber = 0;
  #isGoldNumbered = false;
  /** Whether the gold standard has the columns of labels, so that its ids were copied from them. */
  #isGoldFromLabels = false;
  /** The distinct values, other than the row's id, of each gold column that may identify a note. */
  readonly #keyCandidates = new Map<string, Set<string | undefined>>();
  #doGoldIdsCountRows = true;
  #goldRowCount = 0;
  #hasOtherGoldColumns = false;
  #textColumn: string | undefined;
  #sharedColumns: string[] = [];
  readonly #sharedValues = new Set<string>();
  #comparedCount = 0;
  #firstDifferentRow: number | undefined;
  readonly #mentionCounts = { total: 0, atOffsets: 0, missing: 0 };

  constructor(goldColumn: string) {
    this.#goldColumn = normalizeColumnName(goldColumn);
  }

  /** Selects the optional columns to read from the labels. */
  selectLabelColumns(names: string[]): string[] {
    const keys = listUniqueKeys(names);
    for (const key of keys)
      if (!RESULT_COLUMNS.has(key) && key !== this.#goldColumn) this.#labelColumns.add(key);
    return keys.filter((key) => this.#labelColumns.has(key) || MENTION_COLUMNS.includes(key));
  }

  /** Selects the optional columns to read from the gold standard. */
  selectGoldColumns(names: string[]): string[] {
    const keys = listUniqueKeys(names);
    this.#hasOtherGoldColumns = keys.length > 1 && keys.includes('id');
    this.#textColumn = keys[findTextColumn(keys)];
    this.#sharedColumns = keys.filter((key) => this.#labelColumns.has(key));
    this.#isGoldFromLabels = ['id', 'category', 'label'].every((key) => keys.includes(key));
    for (const key of this.#lastLabelNumber < Infinity ? keys : [])
      if (key !== this.#textColumn && !REVIEW_COLUMN_PATTERN.test(key))
        this.#keyCandidates.set(key, new Set());
    return [
      ...this.#sharedColumns,
      ...this.#keyCandidates.keys(),
      ...(this.#textColumn ? [this.#textColumn] : []),
    ];
  }

  addLabelRow(row: TableRow): void {
    const number = ROW_NUMBER_PATTERN.test(row.id) ? Number(row.id) : 0;
    this.#lastLabelNumber = number > this.#lastLabelNumber ? number : Infinity;
    if (number === 0) return;
    this.#areLabelsNumbered ||= row.isNumbered;
    const cells: LabelledNote['cells'] = {};
    for (const column of this.#labelColumns) cells[column] = row.getCell(column);
    this.#notesById.set(row.id, { cells, mention: parseMention(row) });
  }

  addGoldRow(row: TableRow): void {
    this.#goldRowCount++;
    this.#isGoldNumbered ||= row.isNumbered;
    this.#doGoldIdsCountRows &&= row.id === String(this.#goldRowCount);
    const note = this.#notesById.get(row.id);
    if (!note || !(this.#isJoinPositional() || this.#lastLabelNumber < Infinity)) return;
    this.#comparedCount++;
    for (const [column, values] of this.#keyCandidates)
      if (Number(row.getCell(column)) !== Number(row.id)) values.add(row.getCell(column));
    const cells = this.#sharedColumns.map(row.getCell);
    this.#sharedValues.add(JSON.stringify(cells));
    if (this.#sharedColumns.some((column, i) => note.cells[column] !== cells[i]))
      this.#firstDifferentRow ??= this.#goldRowCount;
    const text = this.#textColumn === undefined ? undefined : row.getCell(this.#textColumn);
    if (text === undefined || !note.mention) return;
    this.#mentionCounts.total++;
    if (isMentionAtOffsets(text, note.mention)) this.#mentionCounts.atOffsets++;
    else if (!containsStem(text, note.mention.term)) this.#mentionCounts.missing++;
  }

  /** Returns undefined if the join is by true ids, or if the rows are shown to be the same. */
  findProblem(labelCount: number, unmatchedCount: number): RowOrderProblem | undefined {
    // The row numbers of filtered notes are sparse, so that other integer ids match only some of them.
    const mayBeRowNumbers =
      this.#lastLabelNumber < Infinity &&
      (labelCount >= MIN_ROW_NUMBER_DENSITY * this.#lastLabelNumber || unmatchedCount > 0);
    if (!this.#isJoinPositional() && !mayBeRowNumbers) return undefined;
    const hasSharedColumn = this.#sharedColumns.length > 0;
    const description = this.#describeProblem(labelCount, hasSharedColumn);
    return description === undefined ? undefined : { description, hasSharedColumn };
  }

  #isJoinPositional(): boolean {
    return this.#areLabelsNumbered || this.#isGoldNumbered || this.#doGoldIdsCountRows;
  }

  #describeProblem(labelCount: number, hasSharedColumn: boolean): string | undefined {
    const { total, atOffsets, missing } = this.#mentionCounts;
    const isRowIdentified = hasSharedColumn && this.#sharedValues.size === this.#comparedCount;
    if (this.#firstDifferentRow !== undefined)
      return `row ${this.#firstDifferentRow} of the gold standard and its label differ in a shared column`;
    if (isRowIdentified || (total > 0 && atOffsets === total)) return undefined;
    if (missing > MAX_MISSING_STEM_SHARE * total)
      return 'the notes of the gold standard lack the mentions of the labels with their row numbers';
    if (this.#isGoldNumbered || this.#areLabelsNumbered)
      return `the ${this.#isGoldNumbered ? 'gold standard' : 'label table'} has no id column, and nothing shows that both tables have the same rows in the same order`;
    if (this.#isGoldFromLabels) return undefined;
    // A sample that was numbered after it was drawn.
    if (this.#doGoldIdsCountRows && this.#hasOtherGoldColumns && this.#goldRowCount < labelCount)
      return 'the id column of the gold standard counts its own rows, and nothing shows that they are the first labelled notes';
    const isCorroborated = total > 0 || this.#sharedValues.size > 1;
    // A table with the text of every labelled note, in the same order, is the table that was labelled.
    const isNoteTable =
      this.#textColumn !== undefined && this.#doGoldIdsCountRows && this.#goldRowCount >= labelCount;
    if (!isCorroborated && !isNoteTable && this.#hasOtherKey())
      return 'the ids of the labels may be row numbers, the gold standard has a column that identifies its notes in another way, and nothing shows that its ids are the same';
    return undefined;
  }

  /** Without another key, a reviewer could have found the notes only by the ids of the labels. */
  #hasOtherKey(): boolean {
    return this.#keyCandidates
      .entries()
      .some(
        ([column, values]) =>
          values.size > (isPatientColumn(column) ? 0 : Math.max(2, this.#comparedCount / 2)),
      );
  }
}
