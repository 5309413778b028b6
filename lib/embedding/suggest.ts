// Suggests a category's terms from public articles about it, after SEDFE (Ning et al., 2019).

import { existsSync } from 'node:fs';
import { encodeCorpus } from '../corpus/encode.js';
import { loadNative as loadCorpusNative } from '../corpus/native.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { readLexicon, writeLexicon } from '../lexicon/file.js';
import { parseLexicon } from '../lexicon/lexicon.js';
import { createEmptyCategory, getCategory, indexListsByKey, toPhraseKey } from '../lexicon/phrases.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { runWithFileLock } from '../runtime/file-lock.js';
import { foldCase } from '../runtime/fold-case.js';
import { formatCount } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { loadStopWords } from '../text/stop-words.js';
import { Embedding, openEmbedding } from './embedding.js';
import { loadNative } from './native.js';
import { DEFAULT_MIN_SOURCES } from './options.js';
import { createTermFilter } from './privacy.js';
import { computeDotProduct, normalizeVector, selectCountByBic } from './select-terms.js';
import { requireTermIds } from './similar.js';
import { type SuggestOptions, type SuggestSettings, suggestSchema } from './suggest-options.js';

export interface SuggestedTerm {
  /** With spaces between its words. */
  term: string;
  /** Between its vector and that of the requested term. */
  cosine: number;
  /** The number of articles that contain it. */
  articles: number;
}

export interface TermSuggestions {
  term: string;
  /** What became of each record of the input. */
  notes: IngestStatistics;
  /** The number of distinct articles. */
  articles: number;
  /** The number of the model's terms that more than half of the articles contain. */
  candidates: number;
  /** In descending order of cosine. */
  suggestions: SuggestedTerm[];
  /** The category that was written. Null without `lexicon`. */
  category: string | null;
}

interface Candidate {
  id: number;
  words: string[];
  articleCount: number;
}

/** Returns the model's terms that more than half of the articles contain. */
async function findMajorityTerms(
  task: Task,
  source: Source,
  model: Embedding,
  settings: SuggestSettings,
): Promise<{ notes: IngestStatistics; candidates: Candidate[] }> {
  const options = { ...settings, dedupe: true, seed: 1 };
  const corpus = await encodeCorpus(task, source, options, { tokenizer: model.variant, sentences: true });
  using handle = corpus.handle;
  // The result is not filtered by the privacy rule, which is safe only because every word of it is public.
  if (!corpus.hasUnknownPatients)
    throw new LexitailError(
      'BAD_VALUE',
      'the articles have a patient column, so they may be notes; pass public articles, or use mine similar for notes',
    );
  const articleCount = corpus.statistics.counted;
  const frequencies = await task.runJob(() =>
    loadCorpusNative().countDocumentFrequencies(handle, settings.threads),
  );
  const majorityWords = new Set(
    (await corpus.listVocabulary()).filter((_, id) => 2 * frequencies[id] > articleCount),
  );
  const terms: Omit<Candidate, 'articleCount'>[] = [];
  for (const [id, term] of model.terms.entries()) {
    if (id % 4096 === 0) await task.yieldToEventLoop();
    const words = term.split('_');
    if (words.every((word) => majorityWords.has(word))) terms.push({ id, words });
  }
  using concordance = await task.runJob(() => loadNative().createConcordance(handle));
  const phrases = terms.map(({ words }) => words.join('\t'));
  const occurrences = await task.runJob(() => loadNative().findOccurrences(concordance, phrases, 0));
  const candidates = terms
    .map((term, i) => ({ ...term, articleCount: occurrences[i].notes }))
    .filter((candidate) => 2 * candidate.articleCount > articleCount);
  return { notes: corpus.statistics, candidates };
}

/** Excludes function words and numbers, parts of `termWords`, and phrases in which `termWords` already matches. */
function createCandidateTest(termWords: string[]): (candidate: Candidate) => boolean {
  const stopWords = new Set(loadStopWords('spacy'));
  const isContentWord = (word: string): boolean => !stopWords.has(word) && /\p{L}.|.\p{L}/u.test(word);
  const term = ` ${termWords.join(' ')} `;
  return ({ words }) => {
    const phrase = ` ${words.join(' ')} `;
    return (
      [words[0], words[words.length - 1]].every(isContentWord) &&
      !phrase.includes(term) &&
      !term.includes(phrase)
    );
  };
}

/** Adds `phrases` to the category's `suggested`, unless they were judged. Returns the category's name. */
async function saveSuggestions(
  path: string,
  requestedName: string,
  term: string,
  phrases: string[],
): Promise<string> {
  const lexicon = existsSync(path) ? await readLexicon(path) : parseLexicon({ categories: {} });
  const names = [requestedName, ...Object.keys(lexicon.categories)];
  const name =
    names.find(
      (candidate) => getCategory(lexicon, candidate) && foldCase(candidate) === foldCase(requestedName),
    ) ?? requestedName;
  const category = getCategory(lexicon, name) ?? { ...createEmptyCategory(), terms: [term] };
  const keys = new Set(indexListsByKey(category).keys());
  const suggested = [...(category.suggested ?? []), ...phrases].filter(
    (phrase) => keys.size < keys.add(toPhraseKey(phrase)).size,
  );
  await writeLexicon(path, {
    ...lexicon,
    categories: { ...lexicon.categories, [name]: { ...category, suggested } },
  });
  return name;
}

/**
 * Lists the terms that most of `articles` contain and that are nearest to `term` in `model`. With `lexicon`, adds
 * them to the category's `suggested`, where they have no effect on labels until they are accepted.
 */
export async function suggestTerms(articles: Source, options: SuggestOptions): Promise<TermSuggestions> {
  const settings = parseOptions(suggestSchema, options);
  const { term, top, lexicon } = settings;
  if (lexicon === undefined && settings.category !== undefined)
    throw new OptionError(
      'category',
      (formatOption) => `needs ${formatOption('lexicon')}; name the file to write`,
    );
  return Task.run(settings, async (task) => {
    using resources = new DisposableStack();
    const model =
      settings.model instanceof Embedding
        ? settings.model
        : resources.use(await openEmbedding(task, settings.model as string, settings.tokenizer));
    const getUnitVector = (id: number) => normalizeVector(model.vector(model.terms[id]) as Float32Array);
    const termIds = await requireTermIds(task, model, term, createTermFilter(model, DEFAULT_MIN_SOURCES));
    const target = normalizeVector(
      termIds.map(getUnitVector).reduce((sum, vector) => sum.map((value, i) => value + vector[i])),
    );
    const { notes, candidates } = await findMajorityTerms(task, articles, model, settings);
    const ranked = candidates
      .filter(createCandidateTest(model.tokenizeTerm(term)))
      .map((candidate) => {
        const vector = getUnitVector(candidate.id);
        return { ...candidate, vector, cosine: computeDotProduct(target, vector) };
      })
      .sort((a, b) => b.cosine - a.cosine);
    if (ranked.length === 0)
      throw new LexitailError(
        'NO_MATCHES',
        `no other term of the model occurs in more than half of the ${formatCount(notes.counted, 'article')}; use longer articles, all on one subject`,
      );
    const count =
      top ??
      selectCountByBic(
        target,
        ranked.map(({ vector }) => vector),
      );
    const suggestions = ranked.slice(0, count).map((candidate) => ({
      term: candidate.words.join(' '),
      cosine: Number(candidate.cosine.toFixed(6)),
      articles: candidate.articleCount,
    }));
    const phrases = suggestions.map((suggestion) => suggestion.term);
    task.signal?.throwIfAborted();
    const category =
      lexicon === undefined
        ? null
        : await runWithFileLock(lexicon, () =>
            saveSuggestions(lexicon, settings.category ?? term, term, phrases),
          );
    return { term, notes, articles: notes.counted, candidates: ranked.length, suggestions, category };
  });
}
