// Reads and validates the numbers of a table with a known layout.

import { getCells, isBlank, type RecordBlock, readRecordBlocks } from '../../io/delimited.js';
import type { ByteWindow } from '../../io/window.js';
import { LexitailError, type Message, renderMessage } from '../../runtime/errors.js';
import { iterateRanges } from '../../runtime/lines.js';
import type { Task } from '../../runtime/task.js';
import { describeInvalidCount, describeInvalidValue } from '../sample.js';
import { isComment, type Layout } from './layout.js';
import { NumeralParser } from './numeral-parser.js';

const MAX_ROWS = 50_000_000;
const TOTAL_LABEL_PATTERN = /^\s*((grand |sub-?)?totals?|sum)\W*$/i;
const ASCII_QUOTE = 34;
const ASCII_LINE_FEED = 10;
const ASCII_ZERO = 48;

export interface NumericColumns {
  values: Float64Array;
  /** Empty unless the table is a spectrum. */
  counts: Float64Array;
  decimalCommas: boolean;
  /** Whether a count has a leading zero, which suggests that it is the fractional part of a decimal. */
  hasZeroPaddedCount: boolean;
}

class GrowableFloat64Array {
  numbers = new Float64Array(1024);
  length = 0;

  push(number: number): void {
    if (this.length === this.numbers.length) {
      const resized = new Float64Array(2 * this.length);
      resized.set(this.numbers);
      this.numbers = resized;
    }
    this.numbers[this.length++] = number;
  }
}

/** Counts the line feeds inside the fields of the records before `record`. */
function countEmbeddedLineFeeds({ bytes, fields, starts }: RecordBlock, record: number): number {
  if (!bytes.includes(ASCII_QUOTE)) return 0;
  let lineFeedCount = 0;
  for (let field = 0; field < starts[record]; field++) {
    for (let i = fields[2 * field]; i < fields[2 * field + 1]; i++)
      lineFeedCount += Number(bytes[i] === ASCII_LINE_FEED);
  }
  return lineFeedCount;
}

/** Removes the empty fields, in place. */
function removeEmptyFields(block: RecordBlock): RecordBlock {
  const { fields, starts } = block;
  let fieldCount = 0;
  for (let record = 0, field = 0; record < starts.length; record++) {
    for (; field < starts[record]; field++) {
      if (fields[2 * field] < fields[2 * field + 1])
        fields.copyWithin(2 * fieldCount++, 2 * field, 2 * field + 2);
    }
    starts[record] = fieldCount;
  }
  return block;
}

class TableReader {
  readonly #name: string;
  readonly #layout: Layout;
  readonly #parser = new NumeralParser();
  readonly #values = new GrowableFloat64Array();
  readonly #counts = new GrowableFloat64Array();
  /** The indices of the values of the form 1,234, where the comma may be a decimal mark. */
  readonly #ambiguousIndices: number[] = [];
  #firstAmbiguousLocation?: string;
  #hasZeroPaddedCount = false;
  #embeddedLineFeedCount = 0;
  #sum = 0;

  constructor(name: string, layout: Layout) {
    this.#name = name;
    this.#layout = layout;
  }

  formatLocation(record: number, block?: RecordBlock): string {
    const lineOffset = block ? block.firstRecordIndex + countEmbeddedLineFeeds(block, record) : 0;
    return `${this.#name}: line ${this.#embeddedLineFeedCount + lineOffset + record + 1}`;
  }

  async addBlock(block: RecordBlock, task: Task): Promise<void> {
    const recordCount = block.starts.length - 1;
    for (const [begin, end] of iterateRanges(recordCount, 1 << 15)) {
      for (
        let record = Math.max(begin, this.#layout.firstDataRow - block.firstRecordIndex);
        record < end;
        record++
      ) {
        this.#addRow(block, record);
      }
      await task.yieldToEventLoop();
    }
    this.#embeddedLineFeedCount += countEmbeddedLineFeeds(block, recordCount);
    if (this.#values.length > MAX_ROWS) {
      throw new LexitailError(
        'TOO_LARGE',
        `${this.#name} has over 50 million values; convert them to a spectrum`,
      );
    }
  }

  #parseField({ bytes, fields, starts }: RecordBlock, record: number, column: number): number {
    const field = starts[record] + column;
    if (field >= starts[record + 1]) return Number.NaN;
    return this.#parser.parseCell(bytes, fields[2 * field], fields[2 * field + 1]);
  }

  #addRow(block: RecordBlock, record: number): void {
    const { bytes, fields, starts } = block;
    const layout = this.#layout;
    const count = layout.count === undefined ? 1 : this.#parseField(block, record, layout.count);
    const value = this.#parseField(block, record, layout.valueColumn);
    const isValid = value >= 0 && value <= Number.MAX_VALUE && count >= 0 && Number.isSafeInteger(count);
    if (
      !(isValid && starts[record + 1] - starts[record] <= layout.width) &&
      !this.#validateRow(block, record, value, count)
    )
      return;
    if (this.#parser.isAmbiguous) {
      this.#firstAmbiguousLocation ??= this.formatLocation(record, block);
      this.#ambiguousIndices.push(this.#values.length);
    }
    if (this.#parser.hasDecimalPoint && this.#parser.hasDecimalComma) {
      this.#throwRowError(
        block,
        record,
        'has a different decimal mark from the preceding numbers; use one decimal mark throughout',
      );
    }
    if (
      Math.abs(value - this.#sum) < 0.01 * value &&
      this.#values.length > 1 &&
      TOTAL_LABEL_PATTERN.test(getCells(block, record)[0])
    ) {
      this.#throwRowError(block, record, 'is the total of the rows above it; remove it');
    }
    this.#sum += value;
    this.#values.push(value);
    if (layout.count === undefined) return;
    this.#counts.push(count);
    this.#hasZeroPaddedCount ||=
      count > 0 && bytes[fields[2 * (starts[record] + layout.count)]] === ASCII_ZERO;
  }

  /** The slow path. Returns false for a blank row or a comment, true for a valid row, and throws otherwise. */
  #validateRow(block: RecordBlock, record: number, value: number, count: number): boolean {
    const cells = getCells(block, record);
    if (cells.every(isBlank) || isComment(cells[0])) return false;
    const { width, valueColumn } = this.#layout;
    if (!cells.slice(width).every(isBlank)) {
      this.#throwRowError(
        block,
        record,
        'has more fields than the rows above it; check it for a decimal comma or a thousands separator',
      );
    }
    const valueProblem = isBlank(cells[valueColumn] ?? '') ? 'is missing' : describeInvalidValue(value);
    if (valueProblem)
      this.#throwRowError(block, record, `has a value that ${valueProblem}; correct or remove it`);
    const countProblem = describeInvalidCount(count);
    if (!countProblem) return true;
    return this.#throwRowError(
      block,
      record,
      (formatOption) =>
        `has a count that ${countProblem}; correct or remove it, or set ${formatOption('column')} if the file is not a spectrum`,
    );
  }

  #throwRowError(block: RecordBlock, record: number, problem: Message): never {
    const location = this.formatLocation(record, block);
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) => `${location} ${renderMessage(problem, formatOption)}`,
    );
  }

  getColumns(): NumericColumns {
    const { hasDecimalPoint, hasDecimalComma } = this.#parser;
    if (this.#firstAmbiguousLocation && !hasDecimalPoint && !hasDecimalComma) {
      throw new LexitailError(
        'BAD_VALUE',
        `${this.#firstAmbiguousLocation} has a comma that may mark decimals or thousands; save the numbers without thousands separators, and with a decimal point`,
      );
    }
    const [values, counts] = [this.#values, this.#counts].map(({ numbers, length }) =>
      numbers.subarray(0, length),
    );
    if (hasDecimalComma) for (const i of this.#ambiguousIndices) values[i] /= 1000;
    return { values, counts, decimalCommas: hasDecimalComma, hasZeroPaddedCount: this.#hasZeroPaddedCount };
  }
}

export async function readColumns(
  name: string,
  window: ByteWindow,
  layout: Layout,
  task: Task,
): Promise<NumericColumns> {
  const reader = new TableReader(name, layout);
  for await (const block of readRecordBlocks(window, layout.delimiter, (record) =>
    reader.formatLocation(record),
  )) {
    await reader.addBlock(layout.delimiter === ' ' ? removeEmptyFields(block) : block, task);
  }
  return reader.getColumns();
}
