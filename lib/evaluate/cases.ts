// Joins the labels, the gold standard and the diagnosis codes by case. A case is a note, or the notes that have
// the same value in the `by` column.

import type { ReaderSettings } from '../ingest/pipeline.js';
import type { Source } from '../io/source.js';
import { type FormatOption, LexitailError, OptionError } from '../runtime/errors.js';
import { formatCount, formatInteger } from '../runtime/number-format.js';
import type { Task } from '../runtime/task.js';
import { CategoryFilter } from './category-filter.js';
import { createCodeMatcher } from './codes.js';
import { createLabelParser } from './label-parser.js';
import { RowOrderCheck, type RowOrderProblem } from './row-order.js';
import { SampleDesign } from './sample-design.js';
import { ShardedMap } from './slices.js';
import { getStratumLabel, STRATA, type StratumLabel } from './strata.js';
import { readTable, type TableRow } from './table.js';

export interface CaseSettings extends Partial<ReaderSettings> {
  column: string;
  category?: string;
  gold?: Source;
  goldColumn?: string;
  positive: string[];
  coded?: Source;
  codeColumn?: string;
  codes: string[];
  idColumn?: string;
  by?: string;
  partial: boolean;
  weights: boolean;
}

export interface EvaluationCase {
  id: string;
  /** `label`, `gold` and `coded` are undefined if their table has no value for the case. */
  label?: boolean;
  gold?: boolean;
  coded?: boolean;
  probability?: number;
  /** The name of the label. It is defined if `label` is. */
  stratum?: StratumLabel;
  /** The label that the case had when it was drawn for review. */
  sampledStratum?: StratumLabel;
}

/** More would not fit in the JavaScript heap. */
const MAX_CASES = 2 ** 24 - 1;

function mergeWithOr(existing: boolean | undefined, incoming: boolean | undefined): boolean | undefined {
  return existing || (incoming ?? existing);
}

function mergeStrata(existing: StratumLabel | undefined, incoming: StratumLabel): StratumLabel {
  return existing && STRATA.indexOf(existing) < STRATA.indexOf(incoming) ? existing : incoming;
}

function createIdMismatchError(
  problem: string,
  formatAlternative?: (formatOption: FormatOption) => string,
): LexitailError {
  return new LexitailError(
    'BAD_VALUE',
    (formatOption) =>
      `the ids do not match: ${problem}; check that both tables describe the same notes, and set ` +
      `${formatOption('idColumn')}${formatAlternative ? `, or ${formatAlternative(formatOption)}` : ''}`,
  );
}

function createRowOrderError({ description, hasSharedColumn }: RowOrderProblem): LexitailError {
  return new LexitailError(
    'BAD_VALUE',
    (formatOption) =>
      `the tables cannot be joined by row number: ${description}; ` +
      (hasSharedColumn
        ? `join them by a shared column with ${formatOption('by')}`
        : `label the notes with ` +
          `${formatOption('keep')} set to a column that the gold standard has; if the ids are the same, ` +
          `name their column with ${formatOption('idColumn')}`),
  );
}

export class CaseIndex {
  /** In the order of the labels. */
  readonly cases: EvaluationCase[] = [];
  readonly #byId = new ShardedMap<string, EvaluationCase>();
  readonly design = new SampleDesign();
  category: string | null = null;
  /** The number of gold-standard rows that have a value but no matching label. */
  unmatchedCount = 0;
  readonly #task: Task;
  readonly #settings: CaseSettings;
  readonly #parseGold: (row: TableRow) => boolean | undefined;
  readonly #hasCode: (row: TableRow) => boolean;
  /** Undefined if there is no join, or if the caller named its key. */
  readonly #rowOrder: RowOrderCheck | undefined;

  constructor(task: Task, settings: CaseSettings) {
    this.#task = task;
    this.#settings = settings;
    const { goldColumn = '', positive, codeColumn = '', codes } = settings;
    const [parseGold, matchesCode] = [createLabelParser(goldColumn, positive), createCodeMatcher(codes)];
    this.#parseGold = (row) => parseGold(row.getCell(goldColumn) ?? '');
    this.#hasCode = (row) => matchesCode(row.getCell(codeColumn) ?? '');
    if (settings.gold && !settings.by && !settings.idColumn) this.#rowOrder = new RowOrderCheck(goldColumn);
  }

  async readLabels(labels: Source): Promise<void> {
    const { column, category, gold, goldColumn, coded, codeColumn, by, idColumn, positive } = this.#settings;
    const [inlineGoldColumn, inlineCodeColumn] = [
      gold ? undefined : goldColumn,
      coded ? undefined : codeColumn,
    ];
    const columns = [column, inlineGoldColumn, inlineCodeColumn].filter((name) => name !== undefined);
    // `positive` applies to both columns when two annotators are compared, but not to `label`, which holds
    // lexitail's label names.
    const parseLabel = createLabelParser(column, column === 'label' ? [] : positive);
    const categories = new CategoryFilter(category);
    const request = {
      columns,
      optional: column === 'label' ? ['category', 'probability'] : [],
      selectColumns: (names: string[]) => [
        ...(this.#rowOrder?.selectLabelColumns(names) ?? []),
        ...(inlineGoldColumn ? this.#selectDesignColumns([column, ...names]) : []),
      ],
      keys: by ? [by] : ['id', idColumn],
      remedy: (formatOption: FormatOption) =>
        `pass the output of mine label or mine predict, or name the column with ${formatOption('column')}`,
    };
    await readTable(this.#task, labels, gold || coded ? {} : this.#settings, request, (row) => {
      if (!categories.acceptsRow(row.getCell('category'))) return;
      const entry = this.#getOrCreateCase(row.id);
      this.#rowOrder?.addLabelRow(row);
      const cell = row.getCell(column) as string;
      const label = parseLabel(cell);
      entry.label = mergeWithOr(entry.label, label);
      if (label !== undefined) entry.stratum = mergeStrata(entry.stratum, getStratumLabel(cell, label));
      if (inlineGoldColumn) entry.sampledStratum = this.design.addRow(row);
      const probability = Number.parseFloat(row.getCell('probability') ?? '');
      if (probability >= (entry.probability ?? -Infinity)) entry.probability = probability;
      if (inlineGoldColumn) entry.gold = mergeWithOr(entry.gold, this.#parseGold(row));
      if (inlineCodeColumn) entry.coded = mergeWithOr(entry.coded, this.#hasCode(row));
    });
    categories.assertOneCategory();
    this.category = categories.category;
  }

  async readGold(gold: Source, goldColumn: string): Promise<void> {
    const { by, idColumn, partial } = this.#settings;
    const request = {
      columns: [goldColumn],
      selectColumns: (names: string[]) => [
        ...(this.#rowOrder?.selectGoldColumns(names) ?? []),
        ...this.#selectDesignColumns(names),
      ],
      keys: [by ?? idColumn],
      remedy: (formatOption: FormatOption) => `name it with ${formatOption('goldColumn')}`,
    };
    let [rowCount, matchedCount, usesRowNumbers] = [0, 0, false];
    await readTable(this.#task, gold, this.#settings, request, (row) => {
      const [entry, goldLabel] = [this.#byId.get(row.id), this.#parseGold(row)];
      [rowCount, usesRowNumbers] = [rowCount + 1, row.isNumbered];
      this.#rowOrder?.addGoldRow(row);
      const sampledStratum = this.design.addRow(row);
      if (entry) [matchedCount, entry.sampledStratum] = [matchedCount + 1, sampledStratum];
      else if (goldLabel !== undefined) this.unmatchedCount++;
      if (!entry || goldLabel === undefined) return;
      if (!by && entry.gold === !goldLabel)
        throw createIdMismatchError(
          `row ${formatInteger(rowCount)} of the gold standard contradicts an earlier row with the same id`,
        );
      entry.gold = mergeWithOr(entry.gold, goldLabel);
    });
    if (matchedCount === 0) throw createIdMismatchError('no row of the gold standard has the id of a label');
    if (usesRowNumbers && matchedCount < this.cases.length)
      throw createIdMismatchError(
        `the gold standard has no id column, and its row numbers match ${formatInteger(matchedCount)} of ${formatCount(this.cases.length, 'label')}`,
      );
    const rowOrderProblem = this.#rowOrder?.findProblem(this.cases.length, this.unmatchedCount);
    if (rowOrderProblem) throw createRowOrderError(rowOrderProblem);
    if (this.unmatchedCount > 0 && !partial) {
      const problem = `there is no label for ${formatInteger(this.unmatchedCount)} of ${formatCount(rowCount, 'row')} of the gold standard`;
      throw createIdMismatchError(
        problem,
        (formatOption) => `exclude those rows with ${formatOption('partial', true)}`,
      );
    }
  }

  /** `coded` may have several rows per case, and rows for cases that were not labelled. */
  async readCodes(coded: Source, codeColumn: string): Promise<void> {
    const { by, idColumn } = this.#settings;
    const request = {
      columns: [codeColumn],
      keys: [by ?? idColumn],
      remedy: (formatOption: FormatOption) => `name it with ${formatOption('codeColumn')}`,
    };
    let hasMatch = false;
    await readTable(this.#task, coded, this.#settings, request, (row) => {
      const entry = this.#byId.get(row.id);
      if (!entry) return;
      entry.coded = mergeWithOr(entry.coded, this.#hasCode(row));
      hasMatch = true;
    });
    if (!hasMatch) throw createIdMismatchError('no row of the code table has the id of a label');
  }

  #selectDesignColumns(names: string[]): string[] {
    const { weights, by } = this.#settings;
    const columns = weights ? this.design.selectColumns(names) : [];
    if (by === undefined || by === 'id') return columns;
    if (!columns.includes('strata')) return this.design.selectColumns([]);
    throw new OptionError(
      'by',
      'cannot regroup a review sample, whose weights are for its own rows; sample the result of mine label --by',
    );
  }

  #getOrCreateCase(id: string): EvaluationCase {
    const { by } = this.#settings;
    if (id === '') {
      const keyColumn = by ?? 'id';
      throw new LexitailError(
        'BAD_VALUE',
        (formatOption) =>
          `a label has an empty ${keyColumn}; exclude such notes from labelling with ${formatOption('where', `${keyColumn}!=`)}`,
      );
    }
    const existing = this.#byId.get(id);
    if (existing && by) return existing;
    if (existing) {
      throw new LexitailError(
        'BAD_VALUE',
        (formatOption) =>
          `two labels have the same id; label the notes with a unique ${formatOption('idColumn')}, ` +
          `or merge them with ${formatOption('by', 'id')}`,
      );
    }
    if (this.cases.length === MAX_CASES)
      throw new LexitailError(
        'TOO_LARGE',
        `the labels exceed the limit of ${formatCount(MAX_CASES, 'case')}; split the table`,
      );
    const entry: EvaluationCase = {
      id,
      label: undefined,
      gold: undefined,
      coded: undefined,
      probability: undefined,
      stratum: undefined,
      sampledStratum: undefined,
    };
    this.#byId.set(id, entry);
    this.cases.push(entry);
    return entry;
  }
}
