import type { ByteWriter } from '../../annotate/byte-writer.js';
import { escapeControlCharacters } from './escape.js';
import { type DisplayTable, formatFullLabel } from './table.js';

export type CsvCell = string | number | boolean | null;

const NUMBER = /^[-+]?[\d,]*\.?\d+(e[-+]?\d+)?%?$/i;
const FORMULA_PREFIX = /^[=+\-@\t\r＝＋－＠]/;
const NEEDS_QUOTES = /[",\r\n]/;
/** Matches nearly every cell, so that the common case costs one test. */
const NEEDS_NO_ESCAPING = /^(?:\w[\w .-]*)?$/;

function formatCsvCell(cell: CsvCell): string {
  if (typeof cell !== 'string') return `${cell ?? ''}`;
  if (NEEDS_NO_ESCAPING.test(cell)) return cell;
  const text = FORMULA_PREFIX.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Joins `cells` with commas, without a line terminator. Quoting follows RFC 4180, and text that a spreadsheet would
 * evaluate as a formula is prefixed with an apostrophe.
 */
export function formatCsvCells(cells: readonly CsvCell[]): string {
  let text = formatCsvCell(cells[0]);
  for (let i = 1; i < cells.length; i++) text += `,${formatCsvCell(cells[i])}`;
  return text;
}

const [COMMA, PERIOD, LINE_FEED, DIGIT_ZERO] = Buffer.from(',.\n0');
/** By ASCII code: 2 if a cell that needs no escaping can start with the character, and 1 if it can only contain it. */
const PLAIN_CHARACTERS = Uint8Array.from(
  { length: 128 },
  (_, code) =>
    ['', 'a'].filter((prefix) => NEEDS_NO_ESCAPING.test(prefix + String.fromCharCode(code))).length,
);

/** Returns false, and writes nothing, unless `text` needs no escaping. */
function writePlainText(writer: ByteWriter, text: string): boolean {
  const bytes = writer.reserveBytes(text.length);
  const start = writer.length;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 128 || PLAIN_CHARACTERS[code] < (i === 0 ? 2 : 1)) return false;
    bytes[start + i] = code;
  }
  writer.length += text.length;
  return true;
}

/** `value` is from 0 to 2³¹ - 1. */
function writeInteger(writer: ByteWriter, value: number): void {
  const bytes = writer.reserveBytes(10);
  const start = writer.length;
  for (let limit = 1; limit === 1 || limit <= value; limit *= 10) writer.length++;
  for (let index = writer.length - 1, rest = value; index >= start; index--, rest = (rest / 10) | 0)
    bytes[index] = DIGIT_ZERO + (rest % 10);
}

/** Returns false, and writes nothing, unless `value` is between 0 and 1 and has at most six decimal places. */
function writeProbability(writer: ByteWriter, value: number): boolean {
  let rest = Math.round(1e6 * value) | 0;
  if (!(value > 0 && value < 1 && rest / 1e6 === value)) return false;
  const bytes = writer.reserveBytes(8);
  bytes[writer.length++] = DIGIT_ZERO;
  bytes[writer.length++] = PERIOD;
  for (; rest > 0; rest = (rest % 100_000) * 10) bytes[writer.length++] = DIGIT_ZERO + ((rest / 100_000) | 0);
  return true;
}

/** Writes what `formatCsvCells` returns, and a line feed. */
export function writeCsvLine(writer: ByteWriter, cells: readonly CsvCell[]): void {
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (i > 0) writer.writeByte(COMMA);
    if (typeof cell === 'number' && writeProbability(writer, cell)) continue;
    if (typeof cell === 'number' && cell === (cell & 0x7fff_ffff)) writeInteger(writer, cell);
    else if (!writePlainText(writer, typeof cell === 'string' ? cell : `${cell ?? ''}`))
      writer.writeText(formatCsvCell(cell));
  }
  writer.writeByte(LINE_FEED);
}

/** Formats each row with `formatCsvCells`, and terminates it with a line feed. */
export function formatCsvRows(rows: readonly (readonly CsvCell[])[]): string {
  let text = '';
  for (const cells of rows) text += `${formatCsvCells(cells)}\n`;
  return text;
}

/** Removes the thousands separators from numeric columns, so that other programs parse them as numbers. */
export function formatCsvTable({ columns, rows }: DisplayTable): string {
  const normalizeCell = (cell: string, i: number): string =>
    columns[i].numeric ? cell.replace(/(?<=\d),(?=\d{3})/g, '') : escapeControlCharacters(cell);
  return formatCsvRows([
    columns.map((column) => escapeControlCharacters(formatFullLabel(column))),
    ...rows.map((row) => row.map(normalizeCell)),
  ]);
}
