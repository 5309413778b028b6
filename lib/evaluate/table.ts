// Tables of labels, gold standards and codes, in any format that notes may have.

import { availableParallelism } from 'node:os';
import { annotateNotes } from '../annotate/annotate-notes.js';
import type { PassthroughColumns } from '../ingest/column-planner.js';
import type { ReaderSettings } from '../ingest/pipeline.js';
import { Selection } from '../ingest/selection.js';
import { normalizeColumnName } from '../io/columns.js';
import type { Source } from '../io/source.js';
import type { Message } from '../runtime/errors.js';
import type { Task } from '../runtime/task.js';

export interface TableRequest {
  /** The first distinguishes the header row from a title. */
  columns: string[];
  /** Read if the table has them. */
  optional?: string[];
  /** Returns more columns to read, given the names of all but the first of `columns`. */
  selectColumns?(names: string[]): string[];
  /** The first of these that the table has identifies its rows; the last is required. By default, a usual name. */
  keys: (string | undefined)[];
  /** What to do if the first column is missing. */
  remedy: Message;
}

export interface TableRow {
  id: string;
  /** Whether `id` is the row's number, because the table has no id column. */
  isNumbered: boolean;
  getCell(column: string): string | undefined;
}

/** Undoes a data frame's conversion to a decimal, and the apostrophe that guards against spreadsheet formulas. */
export function normalizeId(cell: string): string {
  return cell.includes('.') || cell[0] === "'"
    ? cell.replace(/^(\d+)\.0+$/, '$1').replace(/^'(?=[-=+@])/, '')
    : cell;
}

export async function readTable(
  task: Task,
  source: Source,
  settings: Partial<ReaderSettings>,
  { columns: [firstColumn, ...requiredColumns], optional = [], selectColumns, keys, remedy }: TableRequest,
  visitRow: (row: TableRow) => void,
): Promise<void> {
  // The first column takes the place of the text.
  const layouts: { columns: string[]; isFirstColumnId: boolean }[] = [];
  function selectPassthrough(names: string[], input: number): PassthroughColumns {
    const hasColumn = (column = ''): boolean =>
      names.some((name) => normalizeColumnName(name) === normalizeColumnName(column));
    const key = keys.find(hasColumn) ?? keys.at(-1);
    const columns = [
      ...new Set([...requiredColumns, ...optional.filter(hasColumn), ...(selectColumns?.(names) ?? [])]),
    ].filter((column) => column !== firstColumn);
    layouts[input] = { columns, isFirstColumnId: key === firstColumn };
    return { columns, idColumn: key === firstColumn ? undefined : key };
  }
  const blocks = annotateNotes(
    task,
    source,
    {
      threads: availableParallelism(),
      ...settings,
      textColumn: firstColumn,
      patientColumn: false,
      textFormat: 'plain',
      missingColumnRemedy: remedy,
    },
    {
      selection: new Selection({ where: [], groupBy: null, dedupe: false, sample: null }),
      selectPassthrough,
      keepsBlankNotes: true,
      includesText: true,
    },
  );
  for await (const { notes, input, getText } of blocks) {
    for (const [i, { id, isNumbered, cells }] of notes.entries()) {
      const { columns, isFirstColumnId } = layouts[input];
      const getCell = (column: string): string | undefined =>
        column === firstColumn ? getText(i).trim() : cells[columns.indexOf(column)];
      visitRow({
        id: normalizeId(isFirstColumnId ? getText(i).trim() : id),
        isNumbered: isNumbered && !isFirstColumnId,
        getCell,
      });
      if (i % 256 === 0) await task.yieldToEventLoop();
    }
  }
}
