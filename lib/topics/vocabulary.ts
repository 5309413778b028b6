// Which words a model may use, and which of them an output may list.

import type { Corpus } from '../corpus/encode.js';
import { createPrivacyRule, type PrivacyRule } from '../counts/privacy.js';
import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import { createVariant, type Variant } from '../text/variants.js';
import type { Support } from './native.js';
import type { VocabularySettings } from './options.js';

const LETTER = /\p{L}/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

export function createTopicVariant({ stopWords, ...settings }: VocabularySettings): Variant {
  return createVariant({ ...settings, stopWords: stopWords === false ? undefined : stopWords });
}

/** Returns 1 for each index below `length` that satisfies `predicate`, and 0 for the others. */
export async function buildMask(
  task: Task,
  length: number,
  predicate: (index: number) => boolean,
): Promise<Uint8Array> {
  const mask = new Uint8Array(length);
  for (const [begin, end] of iterateRanges(length)) {
    for (let i = begin; i < end; i++) mask[i] = Number(predicate(i));
    await task.yieldToEventLoop();
  }
  return mask;
}

export function markCandidateWords(
  task: Task,
  words: string[],
  { keepNumbers }: VocabularySettings,
): Promise<Uint8Array> {
  const pattern = keepNumbers ? LETTER_OR_DIGIT : LETTER;
  return buildMask(task, words.length, (word) => pattern.test(words[word]));
}

export function createListingRule(
  { hasUnknownPatients }: Corpus,
  { sourceCounts }: Support,
  minSources: number,
): PrivacyRule {
  const hasSeveralSources = sourceCounts.some((sourceCount) => sourceCount > 1);
  return createPrivacyRule({ minSources, hasUnknownPatients, hasSeveralSources });
}
