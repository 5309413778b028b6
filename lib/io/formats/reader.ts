import type { Task } from '../../runtime/task.js';
import type { Batch } from '../batch.js';
import type { ColumnRequest } from '../columns.js';
import type { Dialect } from '../dialects.js';
import type { IgnoredInput } from '../ignored-input.js';
import type { Input } from '../input.js';
import type { TextFormat } from '../markup/text-formats.js';
import type { ByteWindow } from '../window.js';

/** How the addon splits a text format into records. See native/io/record_format.h. */
export type TablePlan = {
  /** For each selected column: the index of its field, or its constant value. */
  columns: (number | string)[];
} & (
  | { format: 'csv'; delimiter: string; header: string[]; dialectIndex: number; nullableColumnCount: number }
  | { format: 'json'; keys: string[]; isArray: boolean }
  | { format: 'lines'; lineEnd: string }
);

/** The rest of an input, for the addon to read. */
export interface NativeTable {
  plan: TablePlan;
  /** The offset in the reader's window at which the first record starts. */
  start: number;
  /** For JSON: receives whether any record had each of the plan's keys, once all the inputs are read. */
  onKeysFound?(isFound: boolean[]): void;
}

/** The job's `where` conditions, for a reader that excludes notes by itself. */
export interface RowFilter {
  /** Whether a row, given by column name, satisfies every condition. */
  acceptsRow(cells: Record<string, string>): boolean;
  /** Whether a `column=value` condition has `value`, which must be in lower case. */
  requestsValue(value: string): boolean;
  /** Adds a note that is in no batch to the statistics. */
  excludeNote(outcome: 'filtered' | 'dropped'): void;
  /** Adds a record that is no note to the statistics. */
  ignoreRecord(): void;
}

/** What all the inputs of one job are read with. */
export interface ReaderOptions extends ColumnRequest {
  delimiter?: string;
  dialect?: Dialect;
  /** Each line of a text file is a note. */
  lines?: boolean;
  textFormat?: TextFormat;
  rowFilter: RowFilter;
  threads: number;
  task: Task;
  /** Takes rows that have the columns of the latest `selectColumns`. It resolves when more may be added. */
  addBatch(batch: Batch): Promise<void>;
  /** Records a part of the input that is not read. */
  ignoreInput(input: IgnoredInput): Promise<void>;
  /** Takes the share of the input that is done, from a reader that does not read it sequentially. */
  onShare?(share: number): void;
}

/** Reads one format. It is created once for a job, and then given each input of that format in turn. */
export interface Reader extends Partial<AsyncDisposable> {
  /**
   * Adds the input's batches, or returns how the addon can read it. `window` is at the start of the input, and
   * holds UTF-8 if the format is text.
   */
  readInput(input: Input, window: ByteWindow): Promise<NativeTable | undefined>;
  /** Adds the batches that had to wait for the last input. */
  flushBatches?(): Promise<void>;
  /** Throws for a defect that shows only after every record has been read. */
  validateResult?(): void;
}

export type CreateReader = (options: ReaderOptions) => Reader;
