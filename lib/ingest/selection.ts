import { LexitailError } from '../runtime/errors.js';
import { Groups } from './groups.js';
import type { IngestStatistics } from './statistics.js';
import { type Condition, Filter, formatCondition } from './where.js';

/** Which notes are counted. The order is where, dedupe, sample. */
export interface SelectionSettings {
  where: Condition[];
  groupBy: string | null;
  /** Which copies of a text are dropped within a group: none, all, or those of the same patient. */
  dedupe: boolean | 'patient';
  /** Whether near-duplicates are dropped too. It implies `dedupe`. */
  dedupeNear?: boolean;
  sample: { size: number; seed: number } | null;
}

/** Maps a trimmed cell to a small integer. The addon memoizes the results, and applies them to the notes. */
export type ValueMap = (value: string) => number;

/** The part of selection that compares the values of columns. native/ingest/selection.h does the rest. */
export class Selection {
  readonly settings: SelectionSettings;
  readonly groups = new Groups();
  /** The column of each filter, and then that of the groups. */
  readonly columns: string[];
  /** One for each of `columns`. */
  readonly valueMaps: ValueMap[];
  /** Set by the pipeline when a table has no patient column, unless `patientColumn` is false. */
  hasUnknownPatients = false;
  readonly #filters: Filter[];

  constructor(settings: SelectionSettings) {
    const { where, groupBy } = settings;
    this.settings = settings;
    this.#filters = where.map((condition) => new Filter(condition));
    this.columns = where.map(({ column }) => column);
    this.valueMaps = this.#filters.map((filter) => (value) => Number(filter.acceptsValue(value)));
    if (groupBy === null) return;
    this.columns.push(groupBy);
    this.valueMaps.push((value) => this.groups.getGroupIndex(value));
  }

  /** Throws, with the cause, if no note was counted. */
  assertHasNotes({ read, counted, filtered, empty, skipped }: IngestStatistics): void {
    if (counted > 0) return;
    throw new LexitailError('NO_NOTES', (formatOption) => {
      if (filtered > 0 && this.#filters.length === 0)
        return `there are no notes to count: ${filtered} of ${read} were entered in error; ${formatOption('where', 'status=entered-in-error')} selects those`;
      if (filtered > 0 && empty === 0) {
        const conditions = this.settings.where.map(formatCondition).join(', ');
        const values = this.#filters.map((filter) => filter.describeValues()).join('; ');
        return `no notes match ${formatOption('where')} ${conditions}; ${values}`;
      }
      return read > 0
        ? `there are no notes to count: ${empty} are empty and ${skipped} could not be read; check ${formatOption('textColumn')}`
        : 'there are no notes in the input; check that it is the right one, and has rows under its header';
    });
  }
}
