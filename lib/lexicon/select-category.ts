import { createOptionError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';
import { loadLexicon } from './file.js';
import type { Lexicon, LexiconInput } from './lexicon.js';

/** Returns the entry of `categories` that matches `requestedName` exactly, or else case-insensitively. */
export function findCategory(categories: string[], requestedName: string): string {
  const match =
    categories.find((candidate) => candidate === requestedName) ??
    categories.find((candidate) => foldCase(candidate) === foldCase(requestedName));
  if (match !== undefined) return match;
  throw createOptionError('category', `one of ${categories.slice(0, 40).join(', ')}`, requestedName);
}

/** Loads the lexicon, restricted to `category` if that is given. */
export async function loadSelectedLexicon(
  source: string | LexiconInput,
  category?: string,
): Promise<Lexicon> {
  const lexicon = await loadLexicon(source);
  const allNames = Object.keys(lexicon.categories);
  const names =
    category === undefined || allNames.length === 0 ? allNames : [findCategory(allNames, category)];
  const selectedEntries = names.map((candidate) => [candidate, lexicon.categories[candidate]] as const);
  if (selectedEntries.every(([, { terms, measures }]) => terms.length + measures.length === 0)) {
    const subject = category === undefined ? 'the lexicon' : `the category ${category}`;
    throw new LexitailError(
      'BAD_VALUE',
      `${subject} has no terms or measures; add some in a text editor or with mine explore`,
    );
  }
  return { ...lexicon, categories: Object.fromEntries(selectedEntries) };
}
