// Distinguishes a table that has no notes from one whose text column has an unexpected name.

import { LexitailError } from '../runtime/errors.js';
import { type ColumnRequest, looksLikeColumnName, normalizeColumnName } from './columns.js';

/** The first cells of a column. */
export interface ColumnPreview {
  name: string;
  cells: string[];
}

/** Matches the normalized names of columns such as `report_text`, `Note Body` and `NOTE_TXT`. */
const NOTE_COLUMN_SUFFIX =
  /(text|txt|note|body|content|narrative|report|transcript(ion)?|summary|impression|finding|comment)s?\d*$/;
/** A column holds prose if its name has such a suffix and one cell has this many words, */
const MIN_WORDS_IN_NOTE_COLUMN = 2;
/** or if half of the cells that are not blank have this many, */
const MIN_WORDS_IN_TYPICAL_CELL = 8;
/** or if one cell has this many. */
const MIN_WORDS_IN_LONGEST_CELL = 30;

export function isNoteColumnName(name: string): boolean {
  return NOTE_COLUMN_SUFFIX.test(normalizeColumnName(name));
}

function countWords(cell: string): number {
  return cell.split(/\s+/).filter((chunk) => /\p{L}/u.test(chunk)).length;
}

function holdsProse({ name, cells }: ColumnPreview): boolean {
  // In a table without a header, the name is a cell.
  const values = looksLikeColumnName(name) || cells.length > 0 ? cells : [name];
  const wordCounts = values.filter((cell) => cell.trim() !== '').map(countWords);
  const typicalCount = wordCounts.sort((a, b) => a - b)[wordCounts.length >> 1] ?? 0;
  return (
    typicalCount >= MIN_WORDS_IN_TYPICAL_CELL ||
    (wordCounts.at(-1) ?? 0) >=
      (isNoteColumnName(name) ? MIN_WORDS_IN_NOTE_COLUMN : MIN_WORDS_IN_LONGEST_CELL)
  );
}

/** Transposes `rows`, which follow the header `names`. */
export function toColumnPreviews(names: string[], rows: string[][]): ColumnPreview[] {
  return names.map((name, index) => ({ name, cells: rows.map((cells) => cells[index] ?? '') }));
}

/** Throws if `table`, which has no text column and would be ignored, holds prose in one of `columns`. */
export function assertNoProse(table: string, columns: ColumnPreview[], request: ColumnRequest): void {
  // A request with its own remedy reads a table of labels or codes, not of notes.
  if (request.missingColumnRemedy) return;
  const index = columns.findIndex(holdsProse);
  if (index < 0) return;
  const { textColumn } = request;
  const name = columns[index].name.trim();
  const hasHeader = looksLikeColumnName(name);
  throw new LexitailError('NO_COLUMN', (formatOption) => {
    const expected = textColumn === undefined ? 'text column' : `column "${textColumn}"`;
    const remedy = hasHeader
      ? `list every text column, as in ${formatOption('textColumn', `${textColumn ?? 'text'},${name}`)}`
      : `name it in the header and in ${formatOption('textColumn')}`;
    return (
      `${table} has no ${expected}, but column ${hasHeader ? `"${name}"` : index + 1} holds prose; ` +
      `${remedy}, or remove the table from the input`
    );
  });
}
