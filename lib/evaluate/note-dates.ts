// Parses the cells by which notes are ordered in time.

import { normalizeColumnName } from '../io/columns.js';
import { LexitailError } from '../runtime/errors.js';

/** In order of preference. */
const DATE_COLUMNS = [
  ...['charttime', 'note_datetime', 'note_time', 'datetime', 'chartdate', 'note_date', 'date', 'note_dttm'],
  ...['service_date', 'contact_date', 'encounter_date', 'visit_date', 'report_date', 'timestamp'],
].map(normalizeColumnName);

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME_PATTERN =
  /[t\s:,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([ap]m)?\s*(?:z|utc|([+-]\d\d):?(\d\d)?)?$/;
const DATE_PATTERNS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<day>\d\d?)[- ]?(?<month>[a-z]{3})[a-z]*[- ]?(?<year>\d{4})$/,
  /^(?<month>[a-z]{3})[a-z]* +(?<day>\d\d?),? (?<year>\d{4})$/,
];
const YEAR_LAST_PATTERN = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const NUMBER_PATTERN = /^-?\d+(\.\d+)?$/;

/** A time if 03/04/2020 is read month first, and if it is read day first. NaN where that is no date. */
export type TimeReadings = [monthFirst: number, dayFirst: number];

/** Returns the usual date columns among `names`, the most precise first. */
export function findDateColumns(names: string[]): string[] {
  const keys = names.map(normalizeColumnName);
  return DATE_COLUMNS.filter((key) => keys.includes(key));
}

function convertDate(year: string, month: string, day: string): number {
  const monthIndex = MONTHS.includes(month) ? MONTHS.indexOf(month) : Number(month) - 1;
  const time = Date.UTC(Number(year), monthIndex, Number(day));
  return new Date(time).getUTCMonth() === monthIndex ? time : Number.NaN;
}

/** In milliseconds from midnight UTC. */
function convertTimeOfDay([, hour, minute, second, meridiem, offsetHours, offsetMinutes]: string[]): number {
  const hours = meridiem ? (Number(hour) % 12) + (meridiem === 'pm' ? 12 : 0) : Number(hour);
  const offset = offsetHours ? 60 * Number(offsetHours) + Number(offsetHours[0] + (offsetMinutes ?? 0)) : 0;
  return 1000 * (60 * (60 * hours + Number(minute) - offset) + Number(second ?? 0));
}

function parseDateTime(cell: string): TimeReadings {
  const timeMatch = TIME_PATTERN.exec(cell);
  const [date, time] = [cell.slice(0, timeMatch?.index), timeMatch ? convertTimeOfDay(timeMatch) : 0];
  const [, first, second, year] = YEAR_LAST_PATTERN.exec(date) ?? [];
  if (year) return [convertDate(year, first, second) + time, convertDate(year, second, first) + time];
  const fields = DATE_PATTERNS.map((pattern) => pattern.exec(date)?.groups).find(Boolean);
  const reading = fields ? convertDate(fields.year, fields.month, fields.day) + time : Number.NaN;
  return [reading, reading];
}

/** Parses dates, or numbers such as days since admission, and infers the order of day and month from all of them. */
export class NoteDateParser {
  /** The indices in `TimeReadings` under which every date so far is valid. */
  validReadings = [0, 1];
  #hasNumbers: boolean | undefined;

  parseCell(cell: string): TimeReadings {
    const isNumber = NUMBER_PATTERN.test(cell);
    // The length limit bounds the backtracking of TIME_PATTERN.
    const readings: TimeReadings = isNumber
      ? [Number(cell), Number(cell)]
      : parseDateTime(cell.length > 64 ? '' : cell.toLowerCase());
    this.#hasNumbers ??= isNumber;
    this.validReadings = this.validReadings.filter((index) => !Number.isNaN(readings[index]));
    if (this.validReadings.length > 0 && this.#hasNumbers === isNumber) return readings;
    const problem = readings.every(Number.isNaN)
      ? `a note's date is ${cell === '' ? 'empty' : 'not a date with a four-digit year, nor a number'}`
      : 'the dates of the notes are in several formats';
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) =>
        `${problem}; set ${formatOption('dateColumn')} to a column of dates such as 2020-03-04, or exclude those notes with ${formatOption('where')}`,
    );
  }
}
