// The CSV form of rows that have an id, a category and a label.

import type { NoteRow } from '../../annotate/rows.js';
import type { CsvCell } from './csv.js';
import type { CsvLayout } from './row-encoders.js';

export interface RowLayout<Row> {
  /** The possible values of a row's `label`. */
  labels: readonly string[];
  /** The CSV columns that follow id, category and label. At least one. */
  columns: readonly string[];
  /** Returns the values of `columns` for each CSV line of `row`. */
  getCells(row: Row): CsvCell[][];
}

export function createLabelCsvLayout<Row extends NoteRow>(
  { columns, getCells }: RowLayout<Row>,
  passthroughColumns: string[],
): CsvLayout<Row> {
  // A kept column, such as `section`, replaces an output column of its name.
  const isShown = (_: unknown, index: number): boolean => !passthroughColumns.includes(columns[index]);
  const showsAll = columns.every(isShown);
  return {
    listColumns: () => ['id', 'category', 'label', ...columns.filter(isShown), ...passthroughColumns],
    listLines: (row) =>
      getCells(row).map((cells) => {
        const line = [row.id, row.category, row.label, ...(showsAll ? cells : cells.filter(isShown))];
        for (const column of passthroughColumns) line.push(row[column] as string);
        return line;
      }),
  };
}
