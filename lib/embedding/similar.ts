import * as z from 'zod';
import { parseArgument } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { iterateRanges } from '../runtime/lines.js';
import { parseOptions } from '../runtime/options.js';
import type { Path } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { Embedding, openEmbedding } from './embedding.js';
import { loadNative } from './native.js';
import { type SimilarOptions, similarSchema } from './options.js';
import { createTermFilter, type TermFilter } from './privacy.js';
import { computeSpellingDistance } from './spelling.js';

/** The number of nearest terms that are searched for spelling variants. */
const VARIANT_CANDIDATE_COUNT = 500;

export interface Neighbour {
  term: string;
  cosine: number;
  /** Occurrences in the training notes. Null if the model has no sidecar file. */
  count: number | null;
  /** Whether `term` is a spelling variant of a query term. */
  variant: boolean;
}

export interface Similar {
  /** The model terms that the query resolved to. */
  terms: string[];
  /** In descending order of cosine: the `top` nearest terms, and then any other spelling variants. */
  similar: Neighbour[];
  /** Whether only common words are listed, because the model's patients could not be distinguished. */
  commonWordsOnly: boolean;
}

/**
 * Returns the `top` terms nearest to the mean of `query`, and the spelling variants. Each entry of `query`
 * holds the ids of one query term.
 */
export async function findNeighbours(
  task: Task,
  model: Embedding,
  query: number[][],
  top: number,
  isListable: TermFilter['isListable'] = () => true,
): Promise<Neighbour[]> {
  const queryTerms = query.map((termIds) => termIds.map((id) => model.terms[id]).join('_'));
  // The search widens until it has found `top` listable terms.
  for (let count = Math.max(top, VARIANT_CANDIDATE_COUNT); ; count *= 8) {
    const { ids, cosines } = await task.runJob(() =>
      loadNative().findNearestTerms(model.handle, Uint32Array.from(query.flat()), count),
    );
    const neighbours: Neighbour[] = [];
    for (const [rank, id] of ids.entries()) {
      if (rank % 4096 === 0) await task.yieldToEventLoop();
      const term = model.terms[id];
      const variant =
        rank < VARIANT_CANDIDATE_COUNT &&
        queryTerms.some((queryTerm) => computeSpellingDistance(queryTerm, term) !== undefined);
      if ((neighbours.length < top || variant) && isListable(id))
        neighbours.push({
          term,
          cosine: Number(cosines[rank].toFixed(6)),
          count: model.counts?.[id] ?? null,
          variant,
        });
    }
    if (neighbours.length >= top || ids.length < count) return neighbours;
  }
}

/**
 * Returns up to `maxCount` corrections for the unknown term `input`: terms in order of edit distance, and then
 * terms that contain it.
 */
export async function suggestSpellings(
  task: Task,
  model: Embedding,
  input: string,
  maxCount: number,
  isListable: TermFilter['isListable'] = () => true,
): Promise<string[]> {
  const queryTerm = model.tokenizeTerm(input).join('_');
  if (queryTerm === '') return [];
  const termsByDistance: string[][] = [[], [], [], []];
  for (const [begin, end] of iterateRanges(model.terms.length, 1 << 12)) {
    for (let id = begin; id < end; id++) {
      const term = model.terms[id];
      const lowerCaseTerm = term.toLowerCase();
      const distance =
        computeSpellingDistance(queryTerm, lowerCaseTerm) ??
        (lowerCaseTerm.includes(queryTerm) ? 3 : undefined);
      if (distance !== undefined && termsByDistance[distance].length < maxCount && isListable(id))
        termsByDistance[distance].push(term);
    }
    await task.yieldToEventLoop();
  }
  return termsByDistance.flat().slice(0, maxCount);
}

/** Returns the ids of `input`, or throws with the corrections that `filter` allows. */
export async function requireTermIds(
  task: Task,
  model: Embedding,
  input: string,
  filter: TermFilter,
): Promise<number[]> {
  const ids = model.resolveTermIds(input);
  if (ids.length > 0) return ids;
  const unknownWord =
    model.tokenizeTerm(input).find((word) => model.resolveTermIds(word).length === 0) ?? input;
  const suggestions = await suggestSpellings(task, model, unknownWord, 5, filter.isListable);
  const problem = `the model has no term ${JSON.stringify(unknownWord.slice(0, 60))}`;
  throw new LexitailError('UNKNOWN_TERM', (formatOption) =>
    suggestions.length > 0
      ? `${problem}; did you mean ${suggestions.join(', ')}?`
      : `${problem}; try another term, or retrain with a lower ${formatOption('minCount')}`,
  );
}

const TERMS_EXPECTATION = 'a string or a non-empty array of strings';
const termsSchema = z.union([z.string(), z.array(z.string(), TERMS_EXPECTATION).min(1)], TERMS_EXPECTATION);

/**
 * Finds the terms nearest by cosine to one term, or to the mean of several. `model` is a path or a loaded
 * model.
 */
export async function similar(
  model: Path | Embedding,
  terms: string | readonly string[],
  options?: SimilarOptions,
): Promise<Similar> {
  const settings = parseOptions(similarSchema, options);
  const inputs = [parseArgument('terms', termsSchema, terms)].flat();
  return Task.run(settings, async (task) => {
    using resources = new DisposableStack();
    const embedding =
      model instanceof Embedding
        ? model
        : resources.use(await openEmbedding(task, model, settings.tokenizer));
    const filter = createTermFilter(embedding, settings.minSources);
    const query: number[][] = [];
    for (const term of inputs) query.push(await requireTermIds(task, embedding, term, filter));
    return {
      terms: query.flat().map((id) => embedding.terms[id]),
      similar: await findNeighbours(task, embedding, query, settings.top, filter.isListable),
      commonWordsOnly: filter.commonWordsOnly,
    };
  });
}
