// Shifts a written date, and keeps its format.

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const PART_PATTERN = /\d+(?:st|nd|rd|th)?|\p{L}+/giu;
const ORDINAL_SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
/** A date this many years ago could be the birth date of someone over 89. */
const MAX_AGE_YEARS = 89;
/** For a date without a year, if no earlier date of the note has one. */
const DEFAULT_YEAR = 2001;
const MID_MONTH_DAY = 15;

type Field = 'y' | 'm' | 'd';

let ordinalRules: Intl.PluralRules | undefined;

/** Returns `text` in upper or lower case if `model` is entirely so, and otherwise unchanged. */
export function copyCase(model: string, text: string): string {
  if (model === model.toLowerCase()) return model === model.toUpperCase() ? text : text.toLowerCase();
  return model === model.toUpperCase() ? text.toUpperCase() : text;
}

/** Returns the month's number from 1, or 0 if `word` names none. */
function findMonth(word: string): number {
  const prefix = word.toLowerCase();
  return word.length < 3 ? 0 : 1 + MONTHS.findIndex((month) => month.toLowerCase().startsWith(prefix));
}

/** By the shape of a date's parts: Y for four digits, N for another number and M for a word. */
const UNAMBIGUOUS_ORDERS = {
  YNN: ['ymd'],
  YMN: ['ymd'],
  YN: ['ym'],
  NY: ['my'],
  M: ['m'],
  MY: ['my'],
  MN: ['md', 'my'],
  NM: ['dm'],
  MNY: ['mdy'],
  MNN: ['mdy'],
  NMY: ['dmy'],
  NMN: ['dmy'],
};
const MONTH_FIRST_ORDERS = new Map(
  Object.entries({ ...UNAMBIGUOUS_ORDERS, NNY: ['mdy', 'dmy'], NNN: ['mdy', 'dmy'], NN: ['md', 'dm', 'my'] }),
);
const DAY_FIRST_ORDERS = new Map(
  Object.entries({ ...UNAMBIGUOUS_ORDERS, NNY: ['dmy', 'mdy'], NNN: ['dmy', 'mdy'], NN: ['dm', 'md', 'my'] }),
);

/** A part starts with either an ASCII digit or a letter. */
function isNumeric(part: string): boolean {
  return part[0] <= '9';
}

function hasOnlyDigits(part: string): boolean {
  return part[part.length - 1] <= '9';
}

/** Returns the possible orders of the fields of `parts`, most probable first. */
function listFieldOrders(parts: string[], dayFirst: boolean): string[] {
  let shape = '';
  for (const part of parts)
    shape += part.length === 4 && hasOnlyDigits(part) ? 'Y' : isNumeric(part) ? 'N' : 'M';
  return (dayFirst ? DAY_FIRST_ORDERS : MONTH_FIRST_ORDERS).get(shape) ?? [];
}

function isFiller(part: string): boolean {
  return !isNumeric(part) && /^(of|the)$/i.test(part);
}

function formatPart(original: string, field: Field, date: Date, isPadded: boolean): string {
  if (field === 'y') return String(date.getUTCFullYear()).slice(-original.length);
  if (!isNumeric(original)) {
    const isFullName = MONTHS[findMonth(original) - 1].length === original.length;
    return copyCase(original, MONTHS[date.getUTCMonth()].slice(0, isFullName ? undefined : 3));
  }
  const value = field === 'm' ? date.getUTCMonth() + 1 : date.getUTCDate();
  if (hasOnlyDigits(original)) return String(value).padStart(isPadded ? 2 : 1, '0');
  ordinalRules ??= new Intl.PluralRules('en', { type: 'ordinal' });
  return value + copyCase(original, ORDINAL_SUFFIXES[ordinalRules.select(value)]);
}

/** Shifts the dates of one note, in order. */
export class DateShifter {
  readonly #dayCount: number;
  readonly #dayFirst: boolean;
  readonly #currentYear = new Date().getUTCFullYear();
  #latestYear = DEFAULT_YEAR;

  constructor(dayCount: number, dayFirst: boolean) {
    this.#dayCount = dayCount;
    this.#dayFirst = dayFirst;
  }

  /** Returns undefined if `text` is not one valid date, or is old enough to imply an age over 89. */
  shiftDate(text: string): string | undefined {
    if (/^\d{8}$/.test(text))
      return this.shiftDate(text.replace(/(....)(..)/, '$1-$2-'))?.replaceAll('-', '');
    const parts = (text.match(PART_PATTERN) ?? []).filter((part) => !isFiller(part));
    // In "March 3-5" and "May '19", the last number is not what its position suggests.
    if (/\p{L}\.? \d+\w*[-–]\d/u.test(text)) return undefined;
    const hasShortYear = parts.length === 2 && /['’]\d\d$/.test(text);
    for (const order of hasShortYear ? ['my'] : listFieldOrders(parts, this.#dayFirst)) {
      const date = this.#parseParts(parts, order);
      if (!date) continue;
      if (order.includes('y')) {
        if (date.getUTCFullYear() < this.#currentYear - MAX_AGE_YEARS) return undefined;
        this.#latestYear = date.getUTCFullYear();
      }
      date.setUTCDate(date.getUTCDate() + this.#dayCount);
      // Two-digit fields do not show whether the format pads, but the usual numeric formats do.
      const isPadded =
        parts.some((part) => part.length === 2 && part[0] === '0') ||
        parts.every((part) => part.length > 1 && hasOnlyDigits(part));
      // A part's first occurrence after the previous part is the part itself, since no filler contains one.
      let result = '';
      let offset = 0;
      for (let i = 0; i < parts.length; i++) {
        const start = text.indexOf(parts[i], offset);
        result += text.slice(offset, start) + formatPart(parts[i], order[i] as Field, date, isPadded);
        offset = start + parts[i].length;
      }
      return result + text.slice(offset);
    }
    return undefined;
  }

  #parseParts(parts: string[], order: string): Date | undefined {
    const fields = { y: this.#latestYear, m: 0, d: MID_MONTH_DAY };
    for (let i = 0; i < parts.length; i++)
      fields[order[i] as Field] = isNumeric(parts[i]) ? Number.parseInt(parts[i], 10) : findMonth(parts[i]);
    if (fields.y < 100) fields.y += fields.y <= (this.#currentYear % 100) + 5 ? 2000 : 1900;
    const date = new Date(Date.UTC(fields.y, fields.m - 1, fields.d));
    return date.getUTCMonth() === fields.m - 1 && date.getUTCDate() === fields.d ? date : undefined;
  }
}
