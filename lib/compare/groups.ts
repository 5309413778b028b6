// From the argument of `compareCorpora` to named inputs, and from groups to the pairs that are compared.

import { basename, resolve } from 'node:path';
import { type Counts, isCounts } from '../counts/counts.js';
import { getSourcePaths, type Source } from '../io/source.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';
import { formatCount } from '../runtime/number-format.js';
import type { ComparisonSource, Pair } from './types.js';

/** Each group costs a full set of permutations, and a row in every table. */
const MAX_COMPARED_GROUPS = 200;

export interface NamedInput {
  name: string;
  source: Source | Counts;
}

export interface GroupPair {
  names: Pair<string>;
  firstGroup: number;
  /** Undefined for all the other groups. */
  secondGroup?: number;
}

function isIterableObject(value: unknown): boolean {
  return (
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value)
  );
}

function isInput(value: unknown): value is Source | Counts {
  return isCounts(value) || getSourcePaths(value) !== undefined || isIterableObject(value);
}

/** A path is named by its last segment, unless two paths share that. Other inputs are numbered. */
function nameInputs(sources: (Source | Counts)[]): NamedInput[] {
  const paths = sources.map((source) => (Array.isArray(source) ? undefined : getSourcePaths(source)?.[0]));
  const resolvedPaths = paths.map((path) => path && resolve(path));
  const repeatedIndex = resolvedPaths.findIndex((path, i) => path && resolvedPaths.indexOf(path) !== i);
  if (repeatedIndex >= 0)
    throw new LexitailError('BAD_OPTION', `${paths[repeatedIndex]} is among the inputs twice; name it once`);
  const shortNames = resolvedPaths.map((path, i) => (path ? basename(path) : String(i + 1)));
  const areDistinct = new Set(shortNames).size === sources.length;
  return sources.map((source, i) => ({
    source,
    name: areDistinct ? shortNames[i] : (paths[i] ?? shortNames[i]),
  }));
}

/** Returns one input for each group, or a single input that must contain the groups. */
export function listNamedInputs(source: ComparisonSource, hasGroupColumn: boolean): NamedInput[] {
  if (Array.isArray(source) && !hasGroupColumn && source.length > 0 && source.every(isInput)) {
    assertGroupCount(source.length);
    return nameInputs(source);
  }
  if (isInput(source)) return [{ name: '1', source }];
  const entries = typeof source === 'object' && source !== null ? Object.entries(source) : [];
  if (entries.length === 0 || !entries.every(([, value]) => isInput(value)))
    throw createArgumentError(
      'source',
      'a source of notes, or a list or an object with one for each group',
      source,
    );
  if (hasGroupColumn) {
    throw new LexitailError(
      'BAD_OPTION',
      (formatOption) => `the keys of source name the groups, so ${formatOption('groupBy')} must be omitted`,
    );
  }
  assertGroupCount(entries.length);
  return entries.map(([name, value]) => ({ name, source: value }));
}

function assertGroupCount(groupCount: number): void {
  if (groupCount <= MAX_COMPARED_GROUPS) return;
  throw new LexitailError(
    'TOO_LARGE',
    (formatOption) =>
      `there are ${groupCount} groups to compare, and the maximum is ${MAX_COMPARED_GROUPS}; select some with ` +
      `${formatOption('where')}, or set ${formatOption('groupBy')} to a column with fewer values`,
  );
}

export function createSingleGroupError(groupBy: string | null): LexitailError {
  return new LexitailError('BAD_OPTION', (formatOption) =>
    groupBy === null
      ? `a comparison needs at least two groups; pass an input for each, or set ${formatOption('groupBy')} to a column, such as file`
      : `a comparison needs at least two groups, but all the selected notes have the same ${groupBy}; set ${formatOption('groupBy')} to another column`,
  );
}

/** Returns `indices` in the order of their `names`, ignoring case. */
export function sortGroups(indices: number[], names: string[]): number[] {
  const keys = names.map(foldCase);
  return indices.toSorted((a, b) => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]));
}

/** Two groups are compared with each other, and more than two each with the rest. `indices` selects from `names`. */
export function listGroupPairs(indices: number[], names: string[]): GroupPair[] {
  assertGroupCount(indices.length);
  if (indices.length === 2) {
    const [firstGroup, secondGroup] = indices;
    return [{ names: [names[firstGroup], names[secondGroup]], firstGroup, secondGroup }];
  }
  let restName = 'rest';
  while (names.includes(restName)) restName = `(${restName})`;
  return indices.map((firstGroup) => ({ names: [names[firstGroup], restName], firstGroup }));
}

/** `sections` has the section of each comparison in which a group has no words. */
export function describeOmissions(sections: string[]): string[] {
  if (sections.length === 0) return [];
  const names = [...new Set(sections)].map((section) => (section === 'all' ? 'whole notes' : section));
  return [
    `${formatCount(sections.length, 'comparison is', 'comparisons are')} omitted because a group has no words in it: ${names.join(', ')}.`,
  ];
}
