import { normalizeColumnName, type SelectedColumns } from '../io/columns.js';
import type { FormatName } from '../io/format-detection.js';
import type { ColumnLayout } from './native.js';
import type { Selection, ValueMap } from './selection.js';

/** In order of preference. */
const ID_KEYS = ['note_id', 'row_id', 'id', 'document_id', 'doc_id', 'report_id', 'file'].map(
  normalizeColumnName,
);

/** The columns that accompany each note to a sink that has a result for each. */
export interface PassthroughColumns {
  /** By default a column with a usual name, and otherwise the note's number in the input, from 1. False selects the number. */
  idColumn?: string | false;
  columns: string[];
}

/** Takes a table's columns, less the text, and the index that its results will have as `input`. */
export type SelectPassthrough = (names: string[], input: number) => PassthroughColumns;

/** Sees each table before it is read. */
export interface TableObserver {
  onInput(format: FormatName): void;
  /** Returns the columns whose cells are to be counted by the result of a value map, in all the rows. */
  selectTallies(names: string[]): { column: string; valueMap: ValueMap }[];
  onColumns(names: string[], selected: SelectedColumns): void;
}

/** Decides which columns the pipeline reads from each table, and what they are for. */
export class ColumnPlanner {
  /** The index of each is its id in the addon. */
  readonly valueMaps: ValueMap[];
  /** Of the latest table. */
  layout: ColumnLayout = { input: -1, hasPatient: false, passthroughCount: 0, hasId: false, tallies: [] };
  readonly #selection: Selection;
  readonly #readsLines: boolean;
  readonly #selectPassthrough: SelectPassthrough | undefined;
  readonly #observer: TableObserver | undefined;

  constructor(
    selection: Selection,
    readsLines: boolean,
    selectPassthrough?: SelectPassthrough,
    observer?: TableObserver,
  ) {
    this.valueMaps = [...selection.valueMaps];
    this.#selection = selection;
    this.#readsLines = readsLines;
    this.#selectPassthrough = selectPassthrough;
    this.#observer = observer;
  }

  /** Returns the columns to read after the text and the patient, from the next table, which has `names`. */
  listOtherColumns(names: string[]): string[] {
    const input = this.layout.input + 1;
    const passthrough = this.#selectPassthrough?.(names, input);
    const id = (passthrough && (passthrough.idColumn ?? this.#findIdColumn(names))) || undefined;
    const columns = passthrough?.columns ?? [];
    const tallies = this.#observer?.selectTallies(names) ?? [];
    this.layout = {
      input,
      hasPatient: false,
      passthroughCount: columns.length,
      hasId: id !== undefined,
      tallies: tallies.map(({ valueMap }) => this.#registerValueMap(valueMap)),
    };
    return [
      ...this.#selection.columns,
      ...columns,
      ...(id === undefined ? [] : [id]),
      ...tallies.map(({ column }) => column),
    ];
  }

  confirmColumns(names: string[], selected: SelectedColumns): void {
    this.layout.hasPatient = selected.hasPatient;
    this.#observer?.onColumns(names, selected);
  }

  #findIdColumn(names: string[]): string | undefined {
    const keys = names.map(normalizeColumnName);
    // All the lines of a file share its name.
    return ID_KEYS.find((key) => keys.includes(key) && !(this.#readsLines && key === 'file'));
  }

  #registerValueMap(valueMap: ValueMap): number {
    if (!this.valueMaps.includes(valueMap)) this.valueMaps.push(valueMap);
    return this.valueMaps.indexOf(valueMap);
  }
}
