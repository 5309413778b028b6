// Decides which words from notes an output may list. A rare word can be a name, so every listing applies this rule.

import { readFileSync } from 'node:fs';

export interface PrivacyContext {
  minSources: number;
  /** Whether any notes had no patient column, so that several sources may be one patient. */
  hasUnknownPatients: boolean;
  /** False if the notes have at most one source, as when the patient column is blank or holds a placeholder. */
  hasSeveralSources: boolean;
}

export interface PrivacyRule {
  commonWordsOnly: boolean;
  /** No term with fewer sources is listable. */
  minSources: number;
  /** Whether a term that occurs this often may be shown if it is known not to be a name. */
  meetsThreshold(sourceCount: number, noteCount: number): boolean;
  /** `term` is a word, or words separated by spaces. */
  isListable(term: string, sourceCount: number, noteCount: number): boolean;
}

let commonWords: Set<string> | undefined;

function isCommonWord(word: string): boolean {
  commonWords ??= new Set(
    readFileSync(new URL('../../data/common-words.txt', import.meta.url), 'utf8').split(/\r?\n/),
  );
  return commonWords.has(word.toLowerCase()) || /^\p{P}+$/u.test(word);
}

/**
 * A term must occur in `minSources` sources. Unless the sources are distinct patients, that proves nothing, so its
 * words must also be on a public list without names. If there is only one source, notes are counted instead.
 */
export function createPrivacyRule(context: PrivacyContext): PrivacyRule {
  const { hasUnknownPatients, hasSeveralSources } = context;
  const commonWordsOnly = context.minSources > 1 && (hasUnknownPatients || !hasSeveralSources);
  const meetsThreshold = (sourceCount: number, noteCount: number): boolean =>
    context.minSources === 1 || (hasSeveralSources ? sourceCount : noteCount) >= context.minSources;
  return {
    commonWordsOnly,
    // A note with a blank patient adds no source.
    minSources: hasSeveralSources && context.minSources > 1 ? context.minSources : 0,
    meetsThreshold,
    isListable: (term, sourceCount, noteCount) =>
      meetsThreshold(sourceCount, noteCount) && (!commonWordsOnly || term.split(' ').every(isCommonWord)),
  };
}
