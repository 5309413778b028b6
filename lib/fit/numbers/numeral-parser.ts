// Parses numerals, with optional thousands separators and a decimal point or decimal comma.

const PLAIN_PATTERN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED_PATTERN = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL_COMMA_PATTERN = /^[+-]?(\d*|[1-9]\d{0,2}([.\s]\d{3})+),\d+(e[+-]?\d+)?$/i;
/** Divisors for numerals of up to 15 bytes. Each is an exact double, so the quotient is correctly rounded. */
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const ASCII_ZERO = 48;
const ASCII_PERIOD = 46;

export function isNumeral(cell: string): boolean {
  const text = cell.trim();
  return PLAIN_PATTERN.test(text) || GROUPED_PATTERN.test(text) || DECIMAL_COMMA_PATTERN.test(text);
}

/** Parses the cells of one file, and records which decimal marks they use. */
export class NumeralParser {
  hasDecimalPoint = false;
  hasDecimalComma = false;
  /** Whether the last numeral had the form 1,234, which is parsed as 1234 but may mean 1.234. */
  isAmbiguous = false;

  /** Returns NaN if the bytes from `begin` to `end` are not a numeral. */
  parseCell(bytes: Buffer, begin: number, end: number): number {
    this.isAmbiguous = false;
    if (end === begin || end - begin > 15) return this.#parseText(bytes, begin, end);
    let significand = 0;
    let pointIndex = -1;
    for (let i = begin; i < end; i++) {
      const digit = bytes[i] - ASCII_ZERO;
      if (digit >= 0 && digit <= 9) significand = significand * 10 + digit;
      else if (bytes[i] === ASCII_PERIOD && pointIndex < 0 && i > begin) pointIndex = i;
      else return this.#parseText(bytes, begin, end);
    }
    if (pointIndex < 0) return significand;
    this.hasDecimalPoint = true;
    return significand / POWERS_OF_TEN[end - pointIndex - 1];
  }

  #parseText(bytes: Buffer, begin: number, end: number): number {
    const text = bytes.toString('utf8', begin, end).trim();
    if (PLAIN_PATTERN.test(text)) {
      this.hasDecimalPoint ||= text.includes('.');
      return Number(text);
    }
    if (GROUPED_PATTERN.test(text)) {
      this.isAmbiguous = DECIMAL_COMMA_PATTERN.test(text);
      this.hasDecimalPoint ||= !this.isAmbiguous;
      return Number(text.replaceAll(',', ''));
    }
    if (!DECIMAL_COMMA_PATTERN.test(text))
      return /^\+?inf(inity)?$/i.test(text) ? Number.POSITIVE_INFINITY : Number.NaN;
    this.hasDecimalComma = true;
    return Number(text.replace(/[.\s]/g, '').replace(',', '.'));
  }
}
