// Infers the data rows and numeric columns of a file from its first rows.

import { describeColumns, normalizeColumnName } from '../../io/columns.js';
import { isBlank, previewRows } from '../../io/delimited.js';
import { detectTable, type Header } from '../../io/header.js';
import type { ByteWindow } from '../../io/window.js';
import { type FormatOption, LexitailError } from '../../runtime/errors.js';
import { isNumeral } from './numeral-parser.js';

/** In order of preference. A comma may be part of a number, and a space part of a label. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
/** No numeral contains a tab. */
const SINGLE_COLUMN_DELIMITER = '\t';
/** A valid, missing or mistyped number, which must not be classified as a column name. */
const VALUE_PATTERN = /^([^\p{L}\p{Nd}]*\p{Nd}\S*|[-+]?(nan?|n\/a|null|none|inf(inity)?)|#\S+[!?]|#n\/a)$/iu;
/** Digits with any separators, including those that `isNumeral` rejects. */
const SEPARATED_DIGITS_PATTERN = /^\s*[-+]?\d[\d.,'’\s]*$/;
const INDEX_COLUMN_PATTERN =
  /^(|rank|index|row|no\.?|#|id|.+[\s_-]id|unnamed: 0|key|mrn|(node|vertex|item|user|patient|subject)(id)?)$/i;
const COUNT_COLUMN_PATTERN = /^(count|freq(uency)?|frequencies|occurrence|n|word|type)s?$/i;
const COUNTS_TABLE_PREFIX = 'variant,group,section';

/** Row and column indices are zero-based. */
export interface Layout {
  /** Consecutive spaces are one delimiter. */
  delimiter: string;
  firstDataRow: number;
  /** The maximum number of cells in a row, excluding trailing blank cells. */
  width: number;
  valueColumn: number;
  /** The index of the count column, if the table is a spectrum. */
  count?: number;
  /** Whether the header identifies the table as a spectrum. */
  hasSpectrumHeader?: boolean;
  /** Whether the first of two columns is not named `value`, and so may hold ids. */
  couldBeIds?: boolean;
  /** Whether each row, such as 1,5, is also valid as one number with a decimal comma. */
  couldBeDecimals?: boolean;
}

/** The structure of the first rows, before a column is selected. */
interface TableShape extends Pick<Layout, 'firstDataRow' | 'width'> {
  names?: string[];
  /** The indices of the columns with a numeral in at least half of the data rows. */
  numericColumns: number[];
}

export function isComment(firstCell: string): boolean {
  return /^\s*#(?!\S+[!?]$|n\/a$)/i.test(firstCell);
}

/** Returns the first rows without their trailing blank cells. A comment becomes an empty row. */
function previewTrimmedRows(window: ByteWindow, delimiter: string): string[][] {
  return previewRows(window, delimiter).map((row) => {
    const cells = (delimiter === ' ' ? row.filter((cell) => cell !== '') : row).map((cell) => cell.trim());
    return isComment(cells[0] ?? '') ? [] : cells.slice(0, cells.findLastIndex((cell) => !isBlank(cell)) + 1);
  });
}

/** Counts the first rows in which `delimiter` isolates a number. `rows` is from `previewTrimmedRows`. */
function scoreDelimiter(window: ByteWindow, delimiter: string, rows: string[][]): number {
  // Without the pattern, a separator inside an unsupported numeral would outscore the actual delimiter.
  const isNumber = (cell: string): boolean =>
    isNumeral(cell) || (!', '.includes(delimiter) && SEPARATED_DIGITS_PATTERN.test(cell));
  const score = previewRows(window, delimiter).filter(
    (cells) => cells.length > 1 && cells.some(isNumber),
  ).length;
  if (delimiter !== SINGLE_COLUMN_DELIMITER) return score;
  // The 0.5 resolves a tie in favor of multiple columns.
  return Math.max(score, rows.filter((cells) => cells.length === 1 && isNumeral(cells[0])).length - 0.5);
}

/** Whether a `column` of digits is a column number, although `header` has a cell with the same text. */
function isColumnNumber(column: string, header: Header, rows: string[][]): boolean {
  return /^\d+$/.test(column) && (column.length < 3 || rows.slice(0, header.row).flat().some(isNumeral));
}

/** Returns undefined if no cell matches `VALUE_PATTERN` or is in the position of a value. */
function inferShape(rows: string[][], delimiter: string): TableShape | undefined {
  const dataRows = rows.filter((cells) => cells.some(isNumeral));
  const medianWidth =
    dataRows.map((cells) => cells.length).sort((a, b) => a - b)[(dataRows.length - 1) >> 1] ?? 1;
  const numericColumns = Array.from({ length: medianWidth }, (_, i) => i).filter(
    (i) => 2 * dataRows.filter((cells) => isNumeral(cells[i] ?? '')).length >= dataRows.length,
  );
  const firstDataRow = rows.findIndex((cells, row) => {
    // pandas writes the index of an unnamed column as its name.
    if (row === 0 && cells.length > 1 && cells.every((cell, i) => cell === (i === 0 ? '' : `${i - 1}`)))
      return false;
    const followsHeader = cells.length > 0 && rows[row - 1]?.length === medianWidth;
    return numericColumns.some(
      (i) => VALUE_PATTERN.test(cells[i] ?? '') || (followsHeader && /\s\d\S*$|^\d|^$/.test(cells[i] ?? '')),
    );
  });
  if (firstDataRow < 0) return undefined;
  const names = rows.slice(0, firstDataRow).findLast((cells) => cells.length > 0);
  const width = Math.max(medianWidth, delimiter === ' ' ? 0 : (names?.length ?? 0));
  return { firstDataRow, names, numericColumns, width };
}

/** Returns the remedy for a table whose value column is ambiguous. */
export function formatColumnRemedy(formatOption: FormatOption, couldBeSpectrum: boolean): string {
  const remedy = `select one with ${formatOption('column')}, by name or number`;
  return couldBeSpectrum ? `${remedy}, or name the columns value and count if they are a spectrum` : remedy;
}

/** Selects the only value column, or the value and count columns of a spectrum. */
function selectDefaultColumns(
  file: string,
  shape: TableShape,
): Pick<Layout, 'valueColumn' | 'count' | 'hasSpectrumHeader' | 'couldBeIds'> {
  const { numericColumns, width } = shape;
  const names = shape.names?.length === width ? shape.names : [];
  if (names.join().startsWith(COUNTS_TABLE_PREFIX)) {
    throw new LexitailError(
      'BAD_FORMAT',
      (formatOption) =>
        `${file} may contain several data sets; fit a counts file instead, or set ${formatOption('column')} to pool its rows`,
    );
  }
  const valueColumn = names.findIndex((cell) => normalizeColumnName(cell) === 'value');
  const count = names.findLastIndex((cell) => COUNT_COLUMN_PATTERN.test(cell));
  if (valueColumn >= 0 && count >= 0 && (width === 2 || /^count$/i.test(names[count])))
    return { valueColumn, count, hasSpectrumHeader: true };
  const candidates = numericColumns.filter(
    (i) => numericColumns.length === 1 || !INDEX_COLUMN_PATTERN.test(names[i] ?? 'unnamed'),
  );
  if (candidates.length === 1) return { valueColumn: candidates[0] };
  const couldBeSpectrum = candidates.length === 2 && width === 2;
  if (couldBeSpectrum && (names.length === 0 || count === 1))
    return { valueColumn: 0, count: 1, hasSpectrumHeader: count === 1, couldBeIds: true };
  throw new LexitailError(
    'NO_COLUMN',
    (formatOption) =>
      `${file} has ${width} columns${couldBeSpectrum ? ' but is not a spectrum, because its header names no count' : ''}: ${describeColumns(names)}; ${formatColumnRemedy(formatOption, couldBeSpectrum)}`,
  );
}

export function findLayout(
  file: string,
  window: ByteWindow,
  options: { delimiter?: string; column?: string },
): Layout {
  const { column } = options;
  const isRequestedColumn = (cell: string): boolean =>
    column !== undefined && normalizeColumnName(cell) === normalizeColumnName(column);
  const { delimiter, rows, header } = detectTable({
    delimiters: options.delimiter ? [options.delimiter] : DELIMITERS,
    getRows: (delimiter) => previewTrimmedRows(window, delimiter),
    hasKeyColumn: (cells) => cells.some(isRequestedColumn) && !cells.every(isNumeral),
    mayBeTitle: (cells) => cells.length === 1,
    getScore: ({ delimiter, rows }) => scoreDelimiter(window, delimiter, rows),
  });
  if (!header) return { delimiter, firstDataRow: 0, width: 1, valueColumn: 0 };
  if (column !== undefined && header.hasKeyColumn && !isColumnNumber(column, header, rows)) {
    const { row, names } = header;
    if (names.filter(isRequestedColumn).length > 1) {
      throw new LexitailError('BAD_FORMAT', `${file} has two columns named "${column}"; rename one`);
    }
    return {
      delimiter,
      firstDataRow: row + 1,
      width: names.length,
      valueColumn: names.findIndex(isRequestedColumn),
    };
  }

  const shape = inferShape(rows, delimiter);
  if (!shape) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${file} has no number on line 1 or the lines after it; write one value per line, or use analyze for notes`,
    );
  }
  const { firstDataRow, width, names } = shape;
  if (column !== undefined) {
    const valueColumn = /^\d+$/.test(column) ? Number(column) - 1 : -1;
    if (valueColumn >= 0 && valueColumn < width) return { delimiter, firstDataRow, width, valueColumn };
    throw new LexitailError(
      'NO_COLUMN',
      (formatOption) =>
        `${file} has no column "${column}": ${describeColumns(names ?? [])}; set ${formatOption('column')} to a name, or a number from 1 to ${width}`,
    );
  }

  const isCommaInferred = !options.delimiter && delimiter === ',' && names?.length !== width;
  const couldBeDecimals =
    isCommaInferred &&
    previewTrimmedRows(window, SINGLE_COLUMN_DELIMITER).slice(firstDataRow).flat().every(isNumeral);
  // The commas are decimal marks if the header has one name, or if splitting leaves a non-numeral, as in 1 155,89.
  if (couldBeDecimals && (names || shape.numericColumns.length < width))
    return { delimiter: SINGLE_COLUMN_DELIMITER, firstDataRow, width: 1, valueColumn: 0 };
  return { delimiter, firstDataRow, width, couldBeDecimals, ...selectDefaultColumns(file, shape) };
}
