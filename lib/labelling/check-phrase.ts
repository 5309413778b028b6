import type { Category, TriggerKind } from '../lexicon/lexicon.js';
import { findTriggerSyntaxError, isPatternTrigger } from '../lexicon/pattern.js';
import { toPhraseKey } from '../lexicon/phrases.js';
import { createMentionFinder } from './find.js';
import { SIGNS } from './signs.js';

/**
 * Returns the reason why `phrase` can never have an effect in `list`, as a clause such as "it contains no words", or
 * undefined if it can. An irrelevant phrase is checked against the terms of `category`, if that is given.
 */
export function explainUnmatchablePhrase(
  phrase: string,
  list: 'terms' | 'irrelevant' | TriggerKind,
  category?: Pick<Category, 'terms' | 'measures'>,
): string | undefined {
  const isTrigger = list !== 'terms' && list !== 'irrelevant';
  if (isTrigger && isPatternTrigger(phrase)) {
    const error = findTriggerSyntaxError(phrase);
    return error && `its pattern has ${error}`;
  }
  if (isTrigger && SIGNS.includes(phrase.trim())) return undefined;
  if (toPhraseKey(phrase) === '') return 'it contains no words';
  if (list !== 'irrelevant' || !category) return undefined;
  const terms = [...category.terms, ...category.measures.flatMap(({ names }) => names)].filter(toPhraseKey);
  if (terms.length === 0) return undefined;
  using findTerms = createMentionFinder({ terms, lemmatize: true });
  return findTerms(phrase).length > 0 || findTerms(phrase.toUpperCase()).length > 0
    ? undefined
    : "it contains none of the category's terms";
}
