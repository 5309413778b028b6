import type { Embedding } from '../embedding/embedding.js';
import { DEFAULT_NEIGHBOUR_COUNT } from '../embedding/options.js';
import { findNeighbours, suggestSpellings } from '../embedding/similar.js';
import type { Category } from '../lexicon/lexicon.js';
import { indexListsByKey, toPhraseKey } from '../lexicon/phrases.js';
import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import type { NoteLabeller } from './labeller.js';
import { findOccurrences, type IndexedNotes, isConcordanceExact } from './notes.js';
import type { PhraseSuggestion, SuggestionList } from './protocol.js';

const MAX_SUGGESTIONS = 60;
const MAX_SPELLING_CORRECTIONS = 12;
const MAX_CORRECTED_WORDS = 8;
const MAX_CONCURRENT_SEARCHES = 8;

type Candidate = Pick<PhraseSuggestion, 'phrase' | 'reason' | 'source'> & { key: string };

function createCandidate(
  term: string,
  reason: PhraseSuggestion['reason'],
  source?: PhraseSuggestion['source'],
): Candidate {
  const phrase = term.replaceAll('_', ' ');
  return { phrase, key: toPhraseKey(phrase), reason, source };
}

export class Suggester {
  readonly #task: Task;
  readonly #model: Embedding;
  readonly #notes: IndexedNotes;
  readonly #labeller: NoteLabeller;
  readonly #neighbourCache = new Map<string, Promise<Candidate[]>>();

  constructor(task: Task, model: Embedding, notes: IndexedNotes, labeller: NoteLabeller) {
    this.#task = task;
    this.#model = model;
    this.#notes = notes;
    this.#labeller = labeller;
  }

  /**
   * Lists `query`, its neighbours, `category.suggested`, and then the neighbours of every accepted term. Apart from `query`, phrases
   * that are already in `category` are excluded.
   */
  async listSuggestions(category: Category, query?: string): Promise<SuggestionList> {
    const isUnknownQuery = query !== undefined && this.#model.resolveTermIds(query).length === 0;
    const queryCandidates =
      query === undefined
        ? []
        : await (isUnknownQuery ? this.#findSpellingCorrections(query) : this.#getNeighbours(query));
    const seenKeys = new Set(['', ...indexListsByKey(category).keys(), toPhraseKey(query ?? '')]);
    const unassignedCandidates = [
      ...queryCandidates,
      ...(category.suggested ?? []).map((phrase) => ({ ...createCandidate(phrase, 'listed'), phrase })),
      ...(await this.#poolNeighbours(category.terms, seenKeys)),
    ].filter(({ key }) => seenKeys.size < seenKeys.add(key).size);

    const visibleCandidates = [
      ...(query === undefined ? [] : [{ ...createCandidate(query, 'query'), phrase: query }]),
      ...unassignedCandidates.slice(0, MAX_SUGGESTIONS),
    ];
    const occurrences = await findOccurrences(
      this.#task,
      this.#notes,
      visibleCandidates.map(({ phrase }) => phrase),
    );
    using findTerms = this.#labeller.createTermFinder(category.terms);
    const rows = visibleCandidates.map(({ phrase, key, reason, source }, i) => ({
      phrase,
      reason,
      source,
      containedTerm: findTerms(phrase).find(({ term }) => toPhraseKey(term) !== key)?.term,
      count: isConcordanceExact(phrase)
        ? occurrences[i].reduce((sum, { count }) => sum + count, 0)
        : undefined,
    }));
    return { rows, remainingCount: unassignedCandidates.length, isUnknownQuery };
  }

  /** Ranks the neighbours of `terms` by the sum of their cosines, so that neighbours of many terms come first. */
  async #poolNeighbours(terms: string[], excludedKeys: Set<string>): Promise<Candidate[]> {
    const pool = new Map<string, { nearest: Candidate; cosine: number; sum: number }>();
    for (const [begin, end] of iterateRanges(terms.length, MAX_CONCURRENT_SEARCHES)) {
      const lists = await Promise.all(terms.slice(begin, end).map((term) => this.#getNeighbours(term)));
      for (const candidate of lists.flat()) {
        if (excludedKeys.has(candidate.key)) continue;
        const cosine = candidate.source?.cosine ?? 0;
        const entry = pool.get(candidate.key) ?? { nearest: candidate, cosine, sum: 0 };
        if (cosine > entry.cosine) Object.assign(entry, { nearest: candidate, cosine });
        entry.sum += cosine;
        pool.set(candidate.key, entry);
      }
      await this.#task.yieldToEventLoop();
    }
    return [...pool.values()].sort((a, b) => b.sum - a.sum).map(({ nearest }) => nearest);
  }

  #getNeighbours(phrase: string): Promise<Candidate[]> {
    return this.#neighbourCache.getOrInsertComputed(phrase, () => this.#searchNeighbours(phrase));
  }

  async #searchNeighbours(phrase: string): Promise<Candidate[]> {
    const ids = this.#model.resolveTermIds(phrase);
    if (ids.length === 0) return [];
    const neighbours = await findNeighbours(this.#task, this.#model, [ids], DEFAULT_NEIGHBOUR_COUNT);
    return neighbours.map(({ term, cosine, variant }) =>
      createCandidate(term, variant ? 'variant' : 'neighbour', { phrase, cosine }),
    );
  }

  /** Corrects `query` as one term of the model, and then word by word, since the model joins only some phrases. */
  async #findSpellingCorrections(query: string): Promise<Candidate[]> {
    const suggest = (text: string) =>
      suggestSpellings(this.#task, this.#model, text, MAX_SPELLING_CORRECTIONS);
    const words = this.#model.tokenizeTerm(query);
    const alternatives: string[][] = [];
    for (const word of words.length > 1 && words.length <= MAX_CORRECTED_WORDS ? words : [])
      alternatives.push(this.#model.resolveTermIds(word).length > 0 ? [word] : await suggest(word));
    // Each variant differs in one word from the phrase that has the best correction of every word.
    const bestWords = alternatives.map((terms, i) => terms.at(0) ?? words[i]);
    const variants = alternatives.flatMap((terms, i) =>
      terms.map((term) => bestWords.with(i, term).join(' ')),
    );
    const occurrences = await findOccurrences(this.#task, this.#notes, variants);
    const attestedVariants = variants.filter((_, i) => occurrences[i].some(({ count }) => count > 0));
    return [...(await suggest(query)), ...attestedVariants, bestWords.join(' ')]
      .slice(0, MAX_SPELLING_CORRECTIONS)
      .map((term) => createCandidate(term, 'correction'));
  }
}
