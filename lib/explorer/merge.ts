// Differences between versions of a lexicon. Lists are treated as sets.

import { isDeepStrictEqual } from 'node:util';
import type { Lexicon } from '../lexicon/lexicon.js';
import { PHRASE_LISTS, toPhraseKey } from '../lexicon/phrases.js';

const CONFLICT = Symbol('conflict');

type JsonObject = Record<string, unknown>;

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function getProperty(object: unknown, key: string): unknown {
  return isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}

function subtractItems(items: unknown[], otherItems: unknown[]): unknown[] {
  const otherKeys = new Set(otherItems.map((item) => JSON.stringify(item)));
  return items.filter((item) => !otherKeys.has(JSON.stringify(item)));
}

function mergeValues(base: unknown, target: unknown, current: unknown, isCategory: boolean): unknown {
  if (isDeepStrictEqual(base, current)) return target;
  if (isDeepStrictEqual(base, target) || isDeepStrictEqual(target, current)) return current;
  const versions = [base, target, current];
  // A missing list or trigger table is equivalent to an empty one, but a missing category is not.
  if (isCategory && versions.includes(undefined)) return CONFLICT;
  if (versions.some(Array.isArray)) {
    const [baseItems, targetItems, currentItems] = versions.map((items) => (items ?? []) as unknown[]);
    return [
      ...subtractItems(currentItems, subtractItems(baseItems, targetItems)),
      ...subtractItems(targetItems, [...baseItems, ...currentItems]),
    ];
  }
  return versions.some(isObject) ? mergeObjects(versions, false) : CONFLICT;
}

function mergeObjects(versions: unknown[], containsCategories: boolean): JsonObject | typeof CONFLICT {
  const keys = new Set(versions.toReversed().flatMap((version) => Object.keys(version ?? {})));
  const entries = [...keys].map((key) => {
    const [base, target, current] = versions.map((version) => getProperty(version, key));
    return [key, mergeValues(base, target, current, containsCategories)] as const;
  });
  if (entries.some(([, value]) => value === CONFLICT)) return CONFLICT;
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Returns the number of phrases that are in more than one list of a category. */
function countDuplicatePhrases({ categories }: Lexicon): number {
  return Object.values(categories).reduce((sum, category) => {
    const keys = PHRASE_LISTS.flatMap((list) => [...new Set(category[list].map(toPhraseKey))]);
    return sum + keys.length - new Set(keys).size;
  }, 0);
}

/**
 * Applies the difference from `base` to `target` to `current`, and preserves every other difference between
 * `base` and `current`. Returns undefined if the two differences conflict.
 */
export function mergeLexicons(base: Lexicon, target: Lexicon, current: Lexicon): Lexicon | undefined {
  if (isDeepStrictEqual(base, current)) return target;
  const versions = [base, target, current];
  const categories = mergeObjects(
    versions.map((version) => version.categories),
    true,
  );
  const otherFields = mergeObjects(
    versions.map((version) => ({ ...version, categories: undefined })),
    false,
  );
  if (categories === CONFLICT || otherFields === CONFLICT) return undefined;
  const merged = { ...otherFields, categories } as Lexicon;
  const [baseCount, targetCount, currentCount] = versions.map(countDuplicatePhrases);
  // Otherwise both differences assign one phrase, to different lists.
  return countDuplicatePhrases(merged) <= currentCount + Math.max(0, targetCount - baseCount)
    ? merged
    : undefined;
}

/** Returns the phrases, category names and rules of `value` that `other` lacks at the same path. */
export function listExtraItems(value: unknown, other: unknown, path: string[] = []): string[] {
  if (Array.isArray(value)) {
    return subtractItems(value, Array.isArray(other) ? other : []).map((item) =>
      typeof item === 'string' ? item : JSON.stringify(item),
    );
  }
  const isFormatField = path.length === 1;
  if (!isObject(value))
    return value === other || value === undefined || isFormatField ? [] : [`${path.at(-1)}: ${value}`];
  const isNewCategory = path.length === 2 && path[0] === 'categories' && other === undefined;
  return [
    ...(isNewCategory ? [path[1]] : []),
    ...Object.keys(value).flatMap((key) =>
      listExtraItems(value[key], getProperty(other, key), [...path, key]),
    ),
  ];
}
