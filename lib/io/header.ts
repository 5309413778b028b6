// Detects the delimiter and the header row of a table, which may follow title rows and blank rows.

import { findTextColumn, looksLikeColumnName } from './columns.js';
import { DELIMITERS, isBlank, previewRows } from './delimited.js';
import type { ByteWindow } from './window.js';

export interface Header {
  /** The zero-based row index. */
  row: number;
  names: string[];
  /** Whether a cell names the key column. If not, this is the first non-blank row. */
  hasKeyColumn: boolean;
}

/** Identifies the header row by its key column: the column that holds the notes, numbers or terms. */
export interface HeaderQuery {
  hasKeyColumn(cells: string[], row: number, rows: string[][]): boolean;
  /** A matching row that may be a title is selected only if every matching row may be one. */
  mayBeTitle?(cells: string[]): boolean;
}

export interface TableCandidate {
  delimiter: string;
  rows: string[][];
  /** Undefined if every row is blank. */
  header?: Header;
}

export interface TableQuery extends HeaderQuery {
  /** At least one, in order of preference. */
  delimiters: string[];
  /** Returns the first rows of the input, split at `delimiter`. */
  getRows(delimiter: string): string[][];
  getScore(candidate: TableCandidate): number;
}

/** Exceeds any column count. */
const TEXT_COLUMN_SCORE = 2 ** 32;
const MAX_NAME_LENGTH = 200;

function detectHeader(rows: string[][], query: HeaderQuery): Header | undefined {
  const candidates = rows.flatMap((names, row) =>
    names.every(isBlank) ? [] : [{ row, names, hasKeyColumn: query.hasKeyColumn(names, row, rows) }],
  );
  const matches = candidates.filter(({ hasKeyColumn }) => hasKeyColumn);
  return matches.find(({ names }) => !query.mayBeTitle?.(names)) ?? matches[0] ?? candidates[0];
}

/** Detects the header under each delimiter, and returns the first candidate with the highest score. */
export function detectTable(query: TableQuery): TableCandidate {
  const candidates = query.delimiters.map((delimiter) => {
    const rows = query.getRows(delimiter);
    return { delimiter, rows, header: detectHeader(rows, query) };
  });
  const scores = candidates.map(query.getScore);
  return candidates[scores.indexOf(Math.max(...scores))];
}

function countFilledCells(cells: string[]): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

function canBeColumnName(cell: string): boolean {
  return cell.length <= MAX_NAME_LENGTH && (isBlank(cell) || Number.isNaN(Number(cell)));
}

/** Whether `row` is a data row of a table that starts above it, as opposed to a row after a title. */
function continuesTable(rows: string[][], row: number): boolean {
  const isAsWide = (cells: string[] = []): boolean => countFilledCells(cells) >= countFilledCells(rows[row]);
  const previous = rows[row - 1];
  return (
    isAsWide(previous) &&
    (isAsWide(rows[row - 2]) || previous.every((cell) => isBlank(cell) || looksLikeColumnName(cell)))
  );
}

function createNotesQuery(textColumn?: string): HeaderQuery {
  return {
    hasKeyColumn: (cells, row, rows) =>
      findTextColumn(cells, textColumn) >= 0 &&
      !continuesTable(rows, row) &&
      (cells.every(canBeColumnName) ||
        (textColumn !== undefined && rows.slice(0, row).flat().every(isBlank))),
    mayBeTitle: (cells) => countFilledCells(cells) === 1,
  };
}

/** Finds the header of a table of notes. Returns undefined if every row is blank. */
export function findHeader(rows: string[][], textColumn?: string): Header | undefined {
  return detectHeader(rows, createNotesQuery(textColumn));
}

/** `findHeader` for delimited text. Prefers a delimiter that yields a text column, then the widest header. */
export function findDelimitedHeader(
  window: ByteWindow,
  delimiters: string[] = DELIMITERS,
  textColumn?: string,
): (Header & { delimiter: string; rows: string[][] }) | undefined {
  const { header, delimiter, rows } = detectTable({
    ...createNotesQuery(textColumn),
    delimiters,
    getRows: (delimiter) => previewRows(window, delimiter),
    getScore: ({ header }) => (header?.hasKeyColumn ? TEXT_COLUMN_SCORE : 0) + (header?.names.length ?? 0),
  });
  return header && { ...header, delimiter, rows };
}
