import { isDigit } from './marks.js';

const QUANTITY = /^(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:[.,]\d+)?/;
const DATE = /\d\d?([-/.])\d\d?\1\d{2,4}|\d{4}-\d\d?-\d\d?|\d\d?\/(?:19|20)\d\d|\d\d?:\d\d/;
/** The part of a number that precedes its first digit. A hyphen after a word or a number is not a minus sign. */
const NUMBER_PREFIX = /(?:(?:^|[:=(<>])[-–]|−|^(?=\.))\.?$/;

/**
 * Parses the number at `start`: "7.2%", "7,2", "1,200mg", ".5" or "-2". Returns Infinity for a part of a date,
 * and NaN if there is no digit at `start`.
 */
export function parseQuantity(chunk: string, start: number): number {
  if (!isDigit(chunk, start)) return Number.NaN;
  const windowStart = Math.max(0, start - 8);
  const windowText = chunk.slice(windowStart, start + 24);
  const date = DATE.exec(windowText);
  if (date && date.index <= start - windowStart && start - windowStart < date.index + date[0].length)
    return Infinity;
  const digits = (QUANTITY.exec(windowText.slice(start - windowStart)) as RegExpExecArray)[0];
  const prefix =
    NUMBER_PREFIX.exec(chunk.slice(Math.max(0, start - 4), start))?.[0]
      .replace(/^[:=(<>]/, '')
      .replace(/[–−]/, '-') ?? '';
  return Number.parseFloat(prefix + digits.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.'));
}
