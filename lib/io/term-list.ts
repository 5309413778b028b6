// Reads a term list: one term per line, or the `term` column of a table.

import { LexitailError } from '../runtime/errors.js';
import { readSmallTextFile } from '../runtime/small-file.js';
import { detectTable } from './header.js';
import { loadNative } from './native.js';

/** A longer entry is probably a note, which must not be returned as a term. */
const MAX_TERM_LENGTH = 200;
const MAX_TITLE_LINES = 4;
/** In order of preference. */
const DELIMITERS = ['\t', ';', ',', '|'];
const NO_DELIMITER = '';
const TERM_COLUMN_PATTERN = /^(?:terms?|words?|phrases?|keywords?)$/i;
const TOTAL_ROW_PATTERN = /^"?totals?"?[\t;,|]/i;
const BULLET_PATTERN = /^(?:[-*•]|\d{1,4}[.)])\s+/;
/** A comment, a Markdown fence, a spreadsheet's `sep=` directive, or an empty line. */
const IGNORED_LINE_PATTERN = /^(?:#|```|sep=?$|""$|$)/;
const PADDING_PATTERN = /[\s,;|]/;
const ASCII_QUOTE = 34;

interface Line {
  text: string;
  lineNumber: number;
  followsBlankLine: boolean;
}

/**
 * Splits `text` after each of the `terminators` outside a quoted field. The fields keep their quotes.
 * Unlike in RFC 4180, spaces may precede an opening quote, and an unmatched quote is literal text.
 */
function splitFields(text: string, terminators: string[]): string[] {
  const source = Buffer.from(text);
  // The parser reports errors per record, so its input has one field per record, at the offsets of `source`.
  const lines = terminators.reduce((result, terminator) => result.replaceAll(terminator, '\n'), text);
  const bytes = Buffer.from(lines.replace(/^( +)("+)/gm, '$2$1'));
  const offsets: number[] = [];
  for (let offset = 0; offset < bytes.length;) {
    const { fields, consumed, error } = loadNative().splitCsvRecords(bytes.subarray(offset), 0, true);
    for (let i = 0; i < fields.length; i += 2) {
      const begin = offset + fields[i];
      offsets.push(bytes[begin - 1] === ASCII_QUOTE ? begin - 1 : begin);
    }
    offset += consumed;
    // Overwrites the unmatched quote, so that the next call parses its field as unquoted.
    if (error !== 'none') bytes.write(' ', offset);
  }
  return offsets.map((begin, i) => source.toString('utf8', begin, offsets[i + 1]));
}

function stripQuotes(cell: string): string {
  const content = /^"(.*)"$/.exec(cell.trim())?.[1];
  return (content?.replaceAll('""', '"') ?? cell).trim();
}

/** Removes whitespace and the delimiters of empty cells from both ends of `line`. */
function trimPadding(line: string): string {
  let [begin, end] = [0, line.length];
  while (begin < end && PADDING_PATTERN.test(line[begin])) begin++;
  while (begin < end && PADDING_PATTERN.test(line[end - 1])) end--;
  return line.slice(begin, end);
}

function splitCells(line: string, delimiter: string): string[] {
  if (delimiter === NO_DELIMITER) return [stripQuotes(trimPadding(line))];
  return splitFields(line + delimiter, [delimiter]).map((field) => stripQuotes(field.slice(0, -1)));
}

/** Returns the lines that hold an entry. A line break inside a quoted field becomes a space. */
function splitLines(text: string): Line[] {
  const fields = splitFields(text, [...DELIMITERS, '\r']).map((field) => field.replace(/[\r\n](?!$)/g, ' '));
  const lines = fields.join('').split(/\r\n?|\n/);
  return lines
    .map((text, i) => ({ text, lineNumber: i + 1, followsBlankLine: i > 0 && !trimPadding(lines[i - 1]) }))
    .filter(({ text }) => !IGNORED_LINE_PATTERN.test(trimPadding(text)));
}

/** Returns the cells of the term column, or undefined if no header names one. */
function readTermColumn(lines: Line[]): Line[] | undefined {
  const isTermColumn = (cell: string): boolean => TERM_COLUMN_PATTERN.test(cell);
  const { delimiter, header } = detectTable({
    delimiters: [NO_DELIMITER, ...DELIMITERS],
    getRows: (delimiter) =>
      lines.slice(0, MAX_TITLE_LINES + 1).map(({ text }) => splitCells(text, delimiter)),
    // A line with only "term" may be an entry, so it is a header only at the start or after a blank line.
    hasKeyColumn: (cells, row) =>
      cells.some(isTermColumn) &&
      (row === 0 ||
        lines[row].followsBlankLine ||
        !splitCells(lines[row].text, NO_DELIMITER).some(isTermColumn)),
    getScore: ({ header }) => (header?.hasKeyColumn ? -header.row : Number.NEGATIVE_INFINITY),
  });
  if (!header?.hasKeyColumn) return undefined;
  const column = header.names.findIndex(isTermColumn);
  const hasTotalRow = delimiter !== NO_DELIMITER && TOTAL_ROW_PATTERN.test(lines[lines.length - 1].text);
  return lines
    .slice(header.row + 1, hasTotalRow ? -1 : undefined)
    .map((line) => ({ ...line, text: splitCells(line.text, delimiter)[column] ?? '' }));
}

/** A comma may be part of a term ("diabetes, type 2"), so it is a delimiter only if every line uses it as one. */
function hasMultipleColumns(lines: string[]): boolean {
  return DELIMITERS.some((delimiter) => {
    const isDelimited = (line: string): boolean =>
      line.includes(delimiter) && splitCells(line, delimiter).length > 1;
    if (delimiter !== ',') return lines.some(isDelimited);
    return lines.length > 0 && lines.every((line) => isDelimited(line) && /,[^ ]|,.*,/.test(line));
  });
}

function parseTermList(path: string, text: string): string[] {
  const createFormatError = (problem: string) =>
    new LexitailError('BAD_FORMAT', `${path} ${problem}; write one term per line, in plain text`);
  if (/^\s*(?:\{|\[\s*["{\]])|\0/.test(text)) throw createFormatError('is not a list of terms');
  const lines = splitLines(text);
  let entries = readTermColumn(lines);
  if (!entries) {
    if (hasMultipleColumns(lines.map((line) => trimPadding(line.text)))) {
      throw createFormatError('has several entries on a line, and no column named "term"');
    }
    entries = lines.map((line) => ({ ...line, text: splitCells(line.text, NO_DELIMITER)[0] }));
  }
  const oversized = entries.find(({ text }) => text.length > MAX_TERM_LENGTH);
  if (oversized)
    throw createFormatError(`has over ${MAX_TERM_LENGTH} characters on line ${oversized.lineNumber}`);
  const terms = new Set(entries.map(({ text }) => text.replace(BULLET_PATTERN, '').replace(/\s+/g, ' ')));
  terms.delete('');
  if (terms.size === 0) throw createFormatError('has no terms');
  return [...terms];
}

/** Returns the distinct terms in file order, without blank lines, `#` comments, bullets and quotes. */
export function readTermList(path: string): string[] {
  return parseTermList(path, readSmallTextFile(path, 'term list'));
}
