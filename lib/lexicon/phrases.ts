import { words } from '../text/tokenizers/words.js';
import type { Category, Lexicon } from './lexicon.js';

/** The lists of a category that a phrase can be assigned to. */
export const PHRASE_LISTS = ['terms', 'irrelevant', 'skipped'] as const;
export type PhraseList = (typeof PHRASE_LISTS)[number];

/**
 * Returns the same key for spellings that labelling treats as equal, such as "DM-2" and "dm 2", but not "HER2+" and "HER2-". The key is
 * empty if `phrase` has no words.
 */
export function toPhraseKey(phrase: string): string {
  const key = words.tokenize(phrase).join(' ');
  return key + (/[\p{L}\p{N}]([-−+])\s*$/u.exec(phrase)?.[1].replace('−', '-') ?? '');
}

export function getCategory({ categories }: Lexicon, name: string): Category | undefined {
  return Object.hasOwn(categories, name) ? categories[name] : undefined;
}

export function createEmptyCategory(): Category {
  return { terms: [], irrelevant: [], skipped: [], measures: [] };
}

/** Maps the key of each phrase in `category` to the list that contains it. */
export function indexListsByKey(category: Category): Map<string, PhraseList> {
  return new Map(
    PHRASE_LISTS.flatMap((list) => category[list].map((phrase) => [toPhraseKey(phrase), list] as const)),
  );
}

/** Returns a copy of `category` with `phrase` only in `list`, or in no list if `list` is null. */
export function assignPhrase(category: Category, phrase: string, list: PhraseList | null): Category {
  const key = toPhraseKey(phrase);
  const updatedCategory = { ...category };
  for (const listName of PHRASE_LISTS)
    updatedCategory[listName] = category[listName].filter((other) => toPhraseKey(other) !== key);
  if (list) updatedCategory[list].push(phrase);
  return updatedCategory;
}
