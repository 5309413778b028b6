import type { DatasetCounts } from '../counts/counts.js';
import { LexitailError } from '../runtime/errors.js';
import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import type { Fit, Spectrum } from './types.js';

const MAX_HISTOGRAM_SIZE = 1 << 14;

/** One number per observation, a spectrum, or a data set from `count`, whose word counts are the observations. */
export type Data = ArrayLike<number> | Spectrum | DatasetCounts;

/** Validated and filtered observations. */
export interface Sample {
  values: Float64Array;
  counts: Float64Array;
  n: number;
  hasOnlyIntegers: boolean;
  dropped: Fit['dropped'];
}

/** Returns the reason that `value` is not a valid observation, or undefined if it is valid. */
export function describeInvalidValue(value: unknown): string | undefined {
  if (typeof value !== 'number' || Number.isNaN(value)) return 'is not a number';
  if (value < 0) return 'is negative';
  return value === Number.POSITIVE_INFINITY ? 'is not finite' : undefined;
}

/** Returns the reason that `count` is not a valid number of observations, or undefined if it is valid. */
export function describeInvalidCount(count: unknown): string | undefined {
  return describeInvalidValue(count) ?? (Number.isSafeInteger(count) ? undefined : 'is not a whole number');
}

function isArrayOrView(data: unknown): data is ArrayLike<number> {
  return Array.isArray(data) || ArrayBuffer.isView(data);
}

function isDataset(data: Data): data is DatasetCounts {
  return (
    isArrayOrView((data as DatasetCounts | undefined)?.words) && isArrayOrView((data as DatasetCounts).counts)
  );
}

function getValuesAndCounts(data: Data): { values: ArrayLike<number>; counts?: ArrayLike<number> } {
  if (isArrayOrView(data)) return { values: data };
  if (isDataset(data)) return { values: data.counts };
  if (!isArrayOrView(data?.values) || !isArrayOrView(data.counts)) {
    throw new LexitailError(
      'BAD_VALUE',
      `data must be an array of numbers, { values, counts }, or a data set from count; received ${data === null ? 'null' : `type ${typeof data}`}`,
    );
  }
  if (data.values.length !== data.counts.length) {
    throw new LexitailError(
      'BAD_VALUE',
      `data.counts.length (${data.counts.length}) must equal data.values.length (${data.values.length})`,
    );
  }
  return data;
}

/** Validates `data`, and drops zeros and values less than `minCount` or greater than `xmax`. */
export async function prepareSample(
  data: Data,
  task: Task,
  minCount = 0,
  xmax = Number.POSITIVE_INFINITY,
): Promise<Sample> {
  const input = getValuesAndCounts(data);
  const values = new Float64Array(input.values.length);
  const counts = new Float64Array(values.length);
  // Most word counts are small integers. Aggregating them in a histogram leaves few entries to copy and sort.
  const histogram = new Float64Array(Math.min(values.length, MAX_HISTOGRAM_SIZE));
  const dropped = { zeros: 0, belowMinCount: 0, aboveXmax: 0 };
  let entryCount = 0;
  let n = 0;
  let hasOnlyIntegers = true;
  const appendEntry = (value: number, count: number): void => {
    if (entryCount === 0 || values[entryCount - 1] !== value) values[entryCount++] = value;
    counts[entryCount - 1] += count;
  };
  for (const [begin, end] of iterateRanges(values.length, 1 << 18)) {
    for (let i = begin; i < end; i++) {
      const value = input.values[i];
      const count = input.counts ? input.counts[i] : 1;
      const problem = describeInvalidValue(value) ?? describeInvalidCount(count);
      if (problem) {
        const [field, received] = describeInvalidValue(value) ? ['value', value] : ['count', count];
        // A string could be text from a note, so only its type is reported.
        const description = typeof received === 'number' ? received : `type ${typeof received}`;
        throw new LexitailError(
          'BAD_VALUE',
          `the ${field} at index ${i} ${problem} (${description}); correct or remove it`,
        );
      }
      if (value === 0) dropped.zeros += count;
      else if (value < minCount) dropped.belowMinCount += count;
      else if (value > xmax) dropped.aboveXmax += count;
      else if (count > 0) {
        n += count;
        const isInteger = Number.isInteger(value);
        hasOnlyIntegers &&= isInteger;
        if (isInteger && value < histogram.length) histogram[value] += count;
        else appendEntry(value, count);
      }
    }
    await task.yieldToEventLoop();
  }
  for (let value = 1; value < histogram.length; value++)
    if (histogram[value] > 0) appendEntry(value, histogram[value]);
  if (!Number.isSafeInteger(n))
    throw new LexitailError('TOO_LARGE', `the sum of the counts (${n}) must be less than 2^53`);
  return {
    values: values.subarray(0, entryCount),
    counts: counts.subarray(0, entryCount),
    n,
    hasOnlyIntegers,
    dropped,
  };
}
