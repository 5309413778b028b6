import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { readTermList } from '../io/term-list.js';
import { LexitailError } from '../runtime/errors.js';
import { runWithFileLock } from '../runtime/file-lock.js';
import { parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { readLexicon, writeLexicon } from './file.js';
import { parseLexicon } from './lexicon.js';
import { type ImportOptions, importSchema } from './options.js';
import { createEmptyCategory, getCategory, indexListsByKey, toPhraseKey } from './phrases.js';

export interface ImportResult {
  category: string;
  added: string[];
  /** Phrases already in the target list, possibly with different case or punctuation. */
  present: string[];
  /** Phrases already in the opposite list (`terms` or `irrelevant`), where they remain. */
  conflicting: string[];
}

/**
 * Adds the terms in the file `termList` to `category`, which defaults to the file's name without its extension.
 * Creates the lexicon and the category if they do not exist.
 */
export async function importTerms(termList: Path, options: ImportOptions): Promise<ImportResult> {
  const listPath = parsePath('termList', termList);
  const {
    lexicon: path,
    category: categoryName = parse(listPath).name,
    irrelevant,
  } = parseOptions(importSchema, options);
  const phrases = readTermList(listPath).filter((phrase) => toPhraseKey(phrase) !== '');
  if (phrases.length === 0)
    throw new LexitailError('BAD_FORMAT', `${listPath} contains no terms; write one term per line`);
  return runWithFileLock(path, () =>
    addPhrases(path, categoryName, irrelevant ? 'irrelevant' : 'terms', phrases),
  );
}

/** The caller must hold the lock of `path`. */
async function addPhrases(
  path: string,
  categoryName: string,
  list: 'terms' | 'irrelevant',
  phrases: string[],
): Promise<ImportResult> {
  const lexicon = existsSync(path) ? await readLexicon(path) : parseLexicon({ categories: {} });
  const category = getCategory(lexicon, categoryName) ?? createEmptyCategory();

  const listByKey = indexListsByKey({ ...category, skipped: [] });
  const result: ImportResult = { category: categoryName, added: [], present: [], conflicting: [] };
  for (const phrase of phrases) {
    const existingList = listByKey.get(toPhraseKey(phrase));
    result[existingList === undefined ? 'added' : existingList === list ? 'present' : 'conflicting'].push(
      phrase,
    );
    listByKey.set(toPhraseKey(phrase), existingList ?? list);
  }
  const updatedCategory = {
    ...category,
    [list]: [...category[list], ...result.added],
    skipped: category.skipped.filter((phrase) => !listByKey.has(toPhraseKey(phrase))),
  };
  await writeLexicon(path, {
    ...lexicon,
    categories: { ...lexicon.categories, [categoryName]: updatedCategory },
  });
  return result;
}
