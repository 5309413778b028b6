import * as z from 'zod';
import { isCategoryColumn, normalizeColumnName, toSnakeCase } from '../io/columns.js';
import { normalizeTimestamp } from '../io/timestamps.js';
import { foldCase } from '../runtime/fold-case.js';

const CLAUSE = /^([^=]*[^=!\s])\s*(!?)==?(.*)$/s;
const EXPECTATION =
  'column=value or column!=value, a list of those, or an object such as { category: "Nursing" }';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const values = z.union([scalar, z.array(scalar).min(1, EXPECTATION)]);
const clause = z.string().regex(CLAUSE, EXPECTATION);

export const whereSchema = z.union(
  [clause, z.array(clause), z.record(z.string(), z.union([values, z.strictObject({ not: values })]))],
  EXPECTATION,
);

/** A note passes if its value is one of `is`, where there are any, and none of `not`. Values are in lower case. */
export interface Condition {
  column: string;
  is: string[];
  not: string[];
}

function parseClauses(
  where: z.output<typeof whereSchema>,
): [column: string, negated: boolean, value: string][] {
  if (typeof where === 'string' || Array.isArray(where)) {
    return [where].flat().map((text) => {
      const [, column, negation, value] = CLAUSE.exec(text) as RegExpExecArray;
      return [column, negation !== '', value];
    });
  }
  return Object.entries(where).flatMap(([column, test]) => {
    const negated = typeof test === 'object' && 'not' in test;
    return [negated ? test.not : test]
      .flat()
      .map((value): [string, boolean, string] => [column, negated, String(value)]);
  });
}

/** One condition per column, in an order and spelling that do not depend on how they were given. */
export function parseConditions(where: z.output<typeof whereSchema> = []): Condition[] {
  const conditions = new Map<string, Condition>();
  for (const [column, negated, value] of parseClauses(where)) {
    const condition = conditions.get(normalizeColumnName(column)) ?? {
      column: toSnakeCase(column),
      is: [],
      not: [],
    };
    const list = negated ? 'not' : 'is';
    condition[list] = [...new Set([...condition[list], foldCase(value.trim())])].sort();
    conditions.set(normalizeColumnName(column), condition);
  }
  return [...conditions.values()].sort((a, b) => (a.column < b.column ? -1 : 1));
}

export function formatCondition({ column, is, not }: Condition): string {
  return [...is.map((value) => `${column}=${value}`), ...not.map((value) => `${column}!=${value}`)].join(
    ', ',
  );
}

/** Whether a value is short enough to be a label, and not the text of some other column of notes. */
export function isLabel(value: string): boolean {
  return value.length <= 64 && !/[\r\n]/.test(value);
}

const MAX_LISTED_VALUES = 50;

function toComparisonKey(value: string): string {
  return normalizeTimestamp(foldCase(value));
}

/**
 * Tests one column. If it is a category column, and while its values are few, records them for the message about a
 * filter that matches nothing.
 */
export class Filter {
  readonly #condition: Condition;
  #values: Set<string> | undefined;

  constructor(condition: Condition) {
    const { column, is, not } = condition;
    this.#condition = { column, is: is.map(toComparisonKey), not: not.map(toComparisonKey) };
    if (isCategoryColumn(column)) this.#values = new Set();
  }

  acceptsValue(value: string): boolean {
    if (this.#values && (!isLabel(value) || this.#values.add(value).size > MAX_LISTED_VALUES))
      this.#values = undefined;
    const { is, not } = this.#condition;
    const key = toComparisonKey(value);
    return (is.length === 0 || is.includes(key)) && !not.includes(key);
  }

  describeValues(): string {
    const { column } = this.#condition;
    if (!isCategoryColumn(column))
      return `the values of ${column} are not listed, because they may identify patients`;
    const values = this.#values && [...this.#values].sort().map((value) => JSON.stringify(value));
    return `${column} has ${values ? `the values ${values.join(', ')}` : 'too many or too long values to list'}`;
  }
}
