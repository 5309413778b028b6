import { createPrivacyRule } from '../counts/privacy.js';
import type { Embedding } from './embedding.js';

/** Which terms of a model may be listed. */
export interface TermFilter {
  commonWordsOnly: boolean;
  isListable(termId: number): boolean;
}

/** A model without a sidecar file is from another program, and is taken to be public. */
export function createTermFilter(embedding: Embedding, minSources: number): TermFilter {
  const { terms, counts, privacy } = embedding;
  if (counts === null) return { commonWordsOnly: false, isListable: () => true };
  // A version 1 sidecar does not say whose notes hold a term.
  const { sources = [], hasUnknownPatients = true, hasSeveralSources = false } = privacy ?? {};
  const rule = createPrivacyRule({ minSources, hasUnknownPatients, hasSeveralSources });
  return {
    commonWordsOnly: rule.commonWordsOnly,
    isListable: (id) => rule.isListable(terms[id].replaceAll('_', ' '), sources[id] ?? 0, counts[id]),
  };
}
