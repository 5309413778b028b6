import { findDataset, spectrumOf } from '../../counts/counts.js';
import { decodeCounts, hasCountsSignature } from '../../counts/read-file.js';
import { createFileInput, openByteWindow, openTextWindow } from '../../io/input.js';
import type { ByteWindow } from '../../io/window.js';
import { LexitailError, type Message, OptionError, renderMessage } from '../../runtime/errors.js';
import { parseOptions } from '../../runtime/options.js';
import { type Path, parsePath } from '../../runtime/path.js';
import { Task } from '../../runtime/task.js';
import type { Spectrum } from '../types.js';
import { findLayout, formatColumnRemedy, type Layout } from './layout.js';
import { type ReadNumbersOptions, type ReadNumbersSettings, readNumbersSchema } from './options.js';
import { type NumericColumns, readColumns } from './table.js';

/** The file signatures of XLSX, XLS and Parquet. */
const BINARY_TABLE_SIGNATURES = ['PK\x03\x04', '\xd0\xcf\x11\xe0', 'PAR1'];

/** Input for `fit`. The values are in file order, and may repeat. */
export interface Numbers extends Spectrum {
  /** Whether the values are the word counts of a counts file. */
  counted: boolean;
  /** Describes the chosen interpretation if the file is ambiguous. */
  notice?: string;
}

/** `Numbers` before its notice is rendered for the library or the CLI. */
type LoadedNumbers = Omit<Numbers, 'notice'> & { notice?: Message };

function assertOptionsUnset(
  settings: ReadNumbersSettings,
  keys: (keyof ReadNumbersSettings)[],
  problem: string,
): void {
  const setKey = keys.find((key) => settings[key] !== undefined);
  if (setKey) throw new OptionError(setKey, `(${JSON.stringify(settings[setKey])}) ${problem}; omit it`);
}

function isStrictlyMonotonic(values: Float64Array): boolean {
  const isIncreasing = values[1] > values[0];
  return values.every(
    (value, i) => i === 0 || (isIncreasing ? value > values[i - 1] : value < values[i - 1]),
  );
}

/**
 * Whether the distinct `values` are the integers from 0 or 1 without a gap, in more rows than a heavy-tailed
 * spectrum has. More rows are needed to overrule a header that names a count.
 */
function isRowNumbering(values: Float64Array, { hasSpectrumHeader }: Layout): boolean {
  if (values.length < (hasSpectrumHeader ? 100 : 10)) return false;
  const lastId = values.includes(0) ? values.length - 1 : values.length;
  return values.every((value) => Number.isInteger(value) && value <= lastId);
}

/** Interprets two numeric columns as a spectrum. Throws if they may be decimals or ids, or if a value repeats. */
function toSpectrum(
  file: string,
  { values, counts, hasZeroPaddedCount: padded }: NumericColumns,
  layout: Layout,
): LoadedNumbers {
  if (layout.couldBeDecimals && (padded || !isStrictlyMonotonic(values))) {
    throw new LexitailError(
      'BAD_FORMAT',
      (formatOption) =>
        `${file} may have decimal commas or two columns; set ${formatOption('delimiter', ';')} for decimals, or ${formatOption('delimiter', ',')} for columns`,
    );
  }
  if (!isStrictlyMonotonic(values) && !isStrictlyMonotonic(values.toSorted())) {
    throw new LexitailError(
      'NO_COLUMN',
      (formatOption) =>
        `${file} has two columns but is not a spectrum, because a value repeats; ${formatColumnRemedy(formatOption, false)}`,
    );
  }
  if (layout.couldBeIds && isRowNumbering(values, layout)) {
    throw new LexitailError(
      'NO_COLUMN',
      (formatOption) =>
        `${file} has two columns, and the first numbers the rows; ${formatColumnRemedy(formatOption, true)}`,
    );
  }
  const notice: Message = (formatOption) => {
    const alternative = layout.couldBeDecimals
      ? `if its commas mark decimals, add ${formatOption('delimiter', ';')}`
      : `to fit one column, add ${formatOption('column')}`;
    return `${file} was read as a spectrum, each row a value and how often it occurs; ${alternative}`;
  };
  return { values, counts, counted: false, ...(!layout.hasSpectrumHeader && { notice }) };
}

async function readTextNumbers(
  file: string,
  window: ByteWindow,
  settings: ReadNumbersSettings,
  task: Task,
): Promise<LoadedNumbers> {
  assertOptionsUnset(
    settings,
    ['section', 'group', 'variant'],
    `requires a counts file, and ${file} is not one`,
  );
  if (BINARY_TABLE_SIGNATURES.includes(window.bytes.toString('latin1', 0, 4))) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${file} is a workbook or a Parquet file, not text; save the numbers as CSV`,
    );
  }
  const layout = findLayout(file, window, settings);
  const columns = await readColumns(file, window, layout, task);
  const { values, decimalCommas } = columns;
  if (values.length === 0) throw new LexitailError('TOO_FEW_VALUES', `${file} has no values; check the file`);
  if (layout.count !== undefined) return toSpectrum(file, columns, layout);
  const isDecimalMarkInferred = decimalCommas && !settings.delimiter && layout.width === 1;
  const notice: Message = (formatOption) =>
    `the commas of ${file} were read as decimal marks; if they separate columns, add ${formatOption('delimiter', ',')}`;
  return {
    values,
    counts: new Float64Array(values.length).fill(1),
    counted: false,
    ...(isDecimalMarkInferred && { notice }),
  };
}

export async function loadNumbers(path: Path, options?: ReadNumbersOptions): Promise<LoadedNumbers> {
  const settings = parseOptions(readNumbersSchema, options);
  return Task.run(settings, async (task) => {
    const input = createFileInput(parsePath('path', path), task.signal);
    let window = await openByteWindow(input);
    await using resources = new AsyncDisposableStack();
    resources.defer(() => window.close());
    if (hasCountsSignature(window)) {
      assertOptionsUnset(
        settings,
        ['column', 'delimiter', 'encoding'],
        `does not apply to the counts file ${input.name}`,
      );
      const { datasets } = await decodeCounts(input.name, window, task);
      return { ...spectrumOf(findDataset(datasets, settings)), counted: true };
    }
    window = await openTextWindow(window, settings.encoding);
    return await readTextNumbers(input.name, window, settings, task);
  });
}

/** Reads one value per line, a spectrum, a table column, or a data set of a counts file. `-` is standard input. */
export async function readNumbers(path: Path, options?: ReadNumbersOptions): Promise<Numbers> {
  const { notice, ...numbers } = await loadNumbers(path, options);
  return notice ? { ...numbers, notice: renderMessage(notice) } : numbers;
}
