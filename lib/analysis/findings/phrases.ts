// Formats figures for sentences. Every p-value is named after its test.

import { type BootstrapTest, SIGNIFICANCE_LEVEL } from '../../fit/types.js';
import { formatFixed, formatPValue } from '../../runtime/number-format.js';

export const LEVEL_TEXT = formatFixed(SIGNIFICANCE_LEVEL, 2);

/** "Vuong p = 0.059", or "Vuong p < 0.001". */
export function formatNamedP(testName: string, p: number, replicates?: number): string {
  const formatted = formatPValue(p, replicates);
  return `${testName} p ${formatted.startsWith('<') ? '' : '= '}${formatted}`;
}

export function formatGoodnessOfFit({ p, replicates }: BootstrapTest): string {
  return formatNamedP('goodness-of-fit', p, replicates);
}

export function isRejected(test: BootstrapTest | null | undefined): boolean | null {
  return test ? test.p <= SIGNIFICANCE_LEVEL : null;
}

/** Returns the predicate of a sentence whose subject is the tested model. */
export function describeVerdict(test: BootstrapTest | null): string {
  return test
    ? `is ${isRejected(test) ? '' : 'not '}rejected (${formatGoodnessOfFit(test)})`
    : 'was not tested';
}

export function formatAlpha(alpha: number): string {
  return formatFixed(alpha, 3);
}

export function formatAlphaInterval([low, high]: readonly number[]): string {
  return `${formatAlpha(low)} to ${formatAlpha(high)}`;
}
