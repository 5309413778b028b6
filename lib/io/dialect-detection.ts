// Detects the dialect of delimited text from the head of an input. RFC 4180 is the default: another dialect
// requires both an escape that is typical of it and rows that have the header's width.

import { LexitailError } from '../runtime/errors.js';
import { findTextColumn } from './columns.js';
import { getCells, isBlank, isWholeInput, PREVIEW_BYTES, splitHead } from './delimited.js';
import type { Dialect } from './dialects.js';
import type { ByteWindow } from './window.js';

export interface TableHead {
  window: ByteWindow;
  delimiter: string;
  /** The cells of the header row. */
  names: string[];
  /** The offset in `window` at which the header row starts. */
  headerOffset: number;
  /** The offset in `window` at which the first record starts. */
  start: number;
}

/** A drive or UNC path, or a relative path to a file with an extension. */
const WINDOWS_PATH_PATTERN = /(?<!\w)[A-Za-z]:\\\S*|(?<!\S)\\\\\w\S*|\\[\w-]+\.[a-z]{3,4}\b/g;
/** Fewer escaped line breaks between letters than this may be stray backslashes, as in `yes\no`. */
const MIN_ESCAPE_COUNT = 3;

/** Returns the number of complete records in `dialect`, or -1 if one is malformed or differs from the header in width. */
function countValidRecords({ window, delimiter, names, start }: TableHead, dialect: Dialect): number {
  const records = splitHead(window, delimiter, { start, dialect });
  const recordCount = records.starts.length - 1;
  for (let record = 0; record < recordCount; record++) {
    const width = records.starts[record + 1] - records.starts[record];
    if (width !== names.length && !getCells(records, record).every(isBlank)) return -1;
  }
  return records.error === 'none' ? recordCount : -1;
}

/** Whether the notes, split at every delimiter and line break, have escapes such as `\n` outside Windows paths. */
function hasEscapedNotes(lines: string[][], textIndex: number, hasNullField: boolean): boolean {
  const text = lines
    .map((cells) => cells[textIndex] ?? '')
    .join('\n')
    .replace(WINDOWS_PATH_PATTERN, ' ')
    .replaceAll('\\\\', '_');
  const escapeCount = text.match(/\\[nrt]/g)?.length ?? 0;
  return escapeCount >= (hasNullField ? 1 : MIN_ESCAPE_COUNT) || /[.:]\\n|\\n[A-Z\\]/.test(text);
}

/** Lists the dialects whose typical escapes occur in `text`, in order of preference. */
function listCandidates(
  text: string,
  { delimiter, names }: TableHead,
  textColumn: string | undefined,
  isRfc4180: boolean,
): Dialect[] {
  const lines = text.split(/\r?\n/).map((line) => line.split(delimiter));
  const hasNullField = lines.some((cells) => cells.includes('\\N'));
  const escapes = Array.from(text.matchAll(/\\(.)/gs), (match) => match[1]);
  const hasOnlyEscapes = (characters: string): boolean =>
    escapes.every((character) => `${characters}${delimiter}\\N`.includes(character));
  // In well-formed RFC 4180, a backslash before a delimiter or a quote is the last character of a field.
  const hasEscape = (character: string): boolean => !isRfc4180 && escapes.includes(character);
  const lineBreakCount = escapes.filter((character) => character === '\n').length;

  const candidates: Dialect[] = [];
  const mayHaveEscapedNotes = delimiter === '\t' || hasNullField;
  const textIndex = Math.max(0, findTextColumn(names, textColumn));
  if (hasOnlyEscapes('bfnrtv.')) {
    if (hasEscape(delimiter) || (mayHaveEscapedNotes && hasEscapedNotes(lines, textIndex, hasNullField)))
      candidates.push('postgres');
  }
  if (hasOnlyEscapes('0"\n')) {
    const hasEscapedLineBreaks = lineBreakCount >= (hasNullField || !isRfc4180 ? 1 : MIN_ESCAPE_COUNT);
    if (hasEscapedLineBreaks || hasEscape(delimiter) || (hasNullField && hasEscape('"')))
      candidates.push('mysql');
  }
  if (hasEscape('"')) candidates.push('spark');
  return candidates;
}

function isHeaderQuoted({ window, headerOffset, start }: TableHead): boolean {
  return window.bytes.subarray(headerOffset, start).includes('"');
}

/** MySQL's default output has tabs and no quoting, which is the syntax of PostgreSQL's. */
export function resolveDialect(dialect: Dialect, head: TableHead): Dialect {
  return dialect === 'mysql' && head.delimiter === '\t' && !isHeaderQuoted(head) ? 'postgres' : dialect;
}

/**
 * Returns the dialect of the input `name`. Throws if its head is well-formed both with and without quoting, and the
 * two give different records.
 */
export function detectDialect(name: string, head: TableHead, textColumn?: string): Dialect {
  const bytes = head.window.bytes.subarray(head.start, PREVIEW_BYTES);
  const mayBeUnquoted = !isHeaderQuoted(head);
  // Prose has commas and semicolons, so lines of a quoted note often have the header's width by chance.
  const mayHaveLiteralQuotes =
    mayBeUnquoted && head.names.length > 1 && !',;'.includes(head.delimiter) && bytes.includes('"');
  const hasBackslash = bytes.includes('\\');
  if (!hasBackslash && !mayHaveLiteralQuotes) return 'rfc4180';

  const recordCount = countValidRecords(head, 'rfc4180');
  const candidates = hasBackslash
    ? listCandidates(bytes.toString('latin1'), head, textColumn, recordCount >= 0)
    : [];
  const dialect = candidates
    .filter((candidate) => mayBeUnquoted || candidate !== 'postgres')
    .find((candidate) => countValidRecords(head, resolveDialect(candidate, head)) >= 0);
  if (dialect) return dialect;
  // If the head ends inside a quoted field, the first line of that field is one extra record by itself.
  const minLineCount = recordCount + (isWholeInput(head.window) ? 1 : 2);
  const hasMoreRecords = (other: Dialect): boolean => countValidRecords(head, other) >= minLineCount;
  if (
    mayHaveLiteralQuotes &&
    recordCount >= 0 &&
    (hasMoreRecords('unquoted') || hasMoreRecords('postgres'))
  ) {
    throw new LexitailError(
      'BAD_FORMAT',
      (formatOption) =>
        `${name} has a quoted field that spans lines, each of which is also a complete record; set ` +
        `${formatOption('dialect', 'postgres')} for PostgreSQL COPY text, ${formatOption('dialect', 'unquoted')} ` +
        `for another export without quoting, or ${formatOption('dialect', 'rfc4180')} if quotes enclose fields`,
    );
  }
  return 'rfc4180';
}
