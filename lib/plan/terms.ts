// Counts the terms of a plan in the corpus: either the entries of a term list, or the whole vocabulary.

import type { Corpus } from '../corpus/encode.js';
import { createPrivacyRule } from '../counts/privacy.js';
import { LexitailError } from '../runtime/errors.js';
import { formatCount } from '../runtime/number-format.js';
import type { Task } from '../runtime/task.js';
import { splitTextIntoPieces, tokenizeText } from '../text/pieces.js';
import type { Tokenizer } from '../text/tokenizers/tokenizer.js';
import type { TermCounts } from './capture.js';
import { loadNative } from './native.js';
import type { PlanSettings } from './options.js';

/** Keeps the JSON result within the maximum string length. */
const MAX_REPORTED_WORDS = 1_000_000;

/** Distinct terms, indexed by term id. */
export interface CountedTerms extends TermCounts {
  /** Returns the term's tokens, separated by tabs. */
  getSpelling(termId: number): string;
  /** The terms that may appear in the result. */
  reportedTerms: Iterable<[name: string, termId: number]>;
  /** Whether `reportedTerms` is limited to common words. */
  commonWordsOnly: boolean;
}

/** Entries with identical tokens, such as "Insulin" and "insulin", share one term id. */
export interface TokenizedTermList {
  entries: [name: string, termId: number][];
  spellings: string[];
  /** Indexed by term id: 1 if the term contains a sentence stop, as "vit. D" does, and otherwise 0. */
  spansSentences: number[];
}

export async function tokenizeTermList(
  task: Task,
  list: string[],
  tokenizer: Tokenizer,
): Promise<TokenizedTermList> {
  const termIds = new Map<string, number>();
  const entries: TokenizedTermList['entries'] = [];
  const spansSentences: number[] = [];
  for (const name of list) {
    const spelling = tokenizeText(name, tokenizer).join('\t');
    const termId = termIds.get(spelling) ?? termIds.size;
    termIds.set(spelling, termId);
    entries.push([name, termId]);
    const hasInnerStop =
      /[^\w ]/.test(name) &&
      splitTextIntoPieces(name, tokenizer)
        .slice(0, -1)
        .some(({ kind }) => kind === 'stop');
    spansSentences[termId] ||= Number(hasInnerStop);
    await task.yieldToEventLoop();
  }
  if ([...termIds.keys()].every((spelling) => spelling === ''))
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) =>
        `tokenizing ${formatCount(list.length, 'term')} produced no words; check ${formatOption('terms')} and ${formatOption('stopWords')}`,
    );
  return { entries, spellings: [...termIds.keys()], spansSentences };
}

export async function countListedTerms(
  task: Task,
  corpus: Corpus,
  list: TokenizedTermList,
  threads: number,
): Promise<CountedTerms> {
  const counts = await task.runJob(() =>
    loadNative().countTerms({
      corpus: corpus.handle,
      terms: Buffer.from(`${list.spellings.join('\n')}\n`),
      spansSentences: Uint8Array.from(list.spansSentences),
      threads,
    }),
  );
  return {
    ...counts,
    getSpelling: (termId) => list.spellings[termId],
    reportedTerms: list.entries,
    commonWordsOnly: false,
  };
}

/** A rare word can be a person's name, so only the words that pass the privacy rule are reported. */
export async function collectVocabularyTerms(
  task: Task,
  corpus: Corpus,
  counts: TermCounts,
  { minSources, threads }: PlanSettings,
): Promise<CountedTerms> {
  const [sourceCounts, words] = await Promise.all([
    task.runJob(() => loadNative().countSources(corpus.handle, threads)),
    corpus.listVocabulary(),
  ]);
  const { commonWordsOnly, isListable } = createPrivacyRule({
    minSources,
    hasUnknownPatients: corpus.hasUnknownPatients,
    hasSeveralSources: sourceCounts.some((sourceCount) => sourceCount > 1),
  });
  function* iterateReportedWords(): Generator<[string, number]> {
    for (let wordId = 0; wordId < Math.min(words.length, MAX_REPORTED_WORDS); wordId++) {
      if (isListable(words[wordId], sourceCounts[wordId], counts.notes[wordId]))
        yield [words[wordId], wordId];
    }
  }
  return {
    ...counts,
    getSpelling: (wordId) => words[wordId],
    reportedTerms: iterateReportedWords(),
    commonWordsOnly,
  };
}
