import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';

const POSITIVE_PATTERN = /^(\+?1(\.0+)?|\+|true|t|yes|y|positive|pos|present|כן)$/;
const NEGATIVE_PATTERN = /^(0(\.0+)?|-1|'?-|false|f|no|n|negative|neg|negated|irrelevant|absent|לא)$/;
/** Matches a case-folded cell that has no value. */
export const MISSING_PATTERN = /^(|na|n\/a|nan|null)$/;

/**
 * Returns a parser that maps a cell of `column` to true, false, or undefined for a missing value. If `positive`
 * is not empty, as for a column of diagnoses, every other non-missing value is false.
 */
export function createLabelParser(
  column: string,
  positive: string[] = [],
): (cell: string) => boolean | undefined {
  const positiveValues = new Set(positive.map((value) => foldCase(value)));
  const parseCell = (cell: string): boolean | undefined => {
    const value = foldCase(cell);
    if (positiveValues.has(value) || (positiveValues.size === 0 && POSITIVE_PATTERN.test(value))) return true;
    if (MISSING_PATTERN.test(value)) return undefined;
    if (positiveValues.size > 0 || NEGATIVE_PATTERN.test(value)) return false;
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) =>
        `the column "${column}" has a value other than 1/0, yes/no, true/false or a label name; ` +
        `list its positive values with ${formatOption('positive')}`,
    );
  };
  const cache = new Map<string, boolean | undefined>();
  return (cell) => {
    if (cache.has(cell)) return cache.get(cell);
    const label = parseCell(cell);
    if (cache.size < 100) cache.set(cell, label);
    return label;
  };
}
