// The output of `deid`.

import { formatCsvCells } from './csv.js';
import type { CsvLayout } from './row-encoders.js';

/**
 * Notes often start with a bullet or a rule, and must stay unchanged. So a note gets the apostrophe that marks text
 * only if a spreadsheet could run something from it: an expression, a function or an external command.
 */
const EXPRESSION_PATTERN = /^\s*[=＝][\p{L}\p{N}("']/u;
const FORMULA_START_PATTERN = /^\s*[=+\-@＝＋－＠]/;
const CALL_PATTERN = /\w\(|\|[^|]*!/;

function formatTextCell(text: string): string {
  const isFormula =
    EXPRESSION_PATTERN.test(text) || (FORMULA_START_PATTERN.test(text) && CALL_PATTERN.test(text));
  return `"${isFormula ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

/** The columns are `row`, those of `keep`, and `text`. */
export function createDeidLayout(keep: string[]): CsvLayout<Record<string, unknown>> {
  const columns = ['row', ...keep, 'text'];
  return {
    listColumns: () => columns,
    listLines: (row) => [columns.map((column) => row[column] as string)],
    formatLine: (cells) => `${formatCsvCells(cells.slice(0, -1))},${formatTextCell(cells.at(-1) as string)}`,
  };
}
