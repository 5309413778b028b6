import { type Corpus, encodeCorpus } from '../corpus/encode.js';
import { loadNative as loadCorpusNative } from '../corpus/native.js';
import type { Source } from '../io/source.js';
import { readTermList } from '../io/term-list.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { formatCount } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createVariant } from '../text/variants.js';
import {
  binByFrequency,
  computeCaptureCurve,
  computeDropSteps,
  createExactMissFunction,
  createFailureFunctions,
  createPoissonMissFunction,
  findRequiredSizes,
  listLogSpacedSizes,
  type MissFunction,
  sumWeights,
  type TermCounts,
} from './capture.js';
import { estimateVocabularyGrowth } from './growth.js';
import { computeCaptureByLength, getTermLength } from './juckett.js';
import { findMinSampleSize } from './miss-probability.js';
import { type PlanOptions, type PlanSettings, planSchema } from './options.js';
import { type CountedTerms, collectVocabularyTerms, countListedTerms, tokenizeTermList } from './terms.js';
import type { Plan, TermPlan } from './types.js';

/** Returns a function from a term's frequency to its required sample size, memoized because frequencies repeat. */
function createSizeLookup(computeMiss: MissFunction, probability: number): (frequency: number) => number {
  const sizes = new Map<number, number>();
  const findSize = (frequency: number): number =>
    findMinSampleSize(probability, (size) => computeMiss(frequency, size));
  return (frequency) => sizes.getOrInsertComputed(frequency, findSize);
}

function createLengthFilter(
  terms: CountedTerms,
  { minLength, maxLength }: PlanSettings,
): (termId: number) => boolean {
  if (minLength === undefined && maxLength === undefined) return () => true;
  return (termId) => {
    const length = getTermLength(terms, termId);
    return length >= (minLength ?? 0) && length <= (maxLength ?? length);
  };
}

async function buildTermPlans(
  task: Task,
  terms: CountedTerms,
  corpusSize: number,
  settings: PlanSettings,
): Promise<TermPlan[]> {
  const { probability, atLeast } = settings;
  const getExactSize = createSizeLookup(createExactMissFunction(corpusSize, atLeast), probability);
  const getPoissonSize = createSizeLookup(createPoissonMissFunction(corpusSize, atLeast), probability);
  const isInLengthRange = createLengthFilter(terms, settings);
  const plans: TermPlan[] = [];
  for (const [term, termId] of terms.reportedTerms) {
    if (!isInLengthRange(termId)) continue;
    const [notes, occurrences] = [terms.notes[termId], terms.occurrences[termId]];
    const documents = notes >= atLeast ? getExactSize(notes) : null;
    plans.push({
      term,
      notes,
      occurrences,
      documents,
      poissonDocuments: notes > 0 ? getPoissonSize(occurrences) : null,
    });
    if (plans.length % 64 === 0) await task.yieldToEventLoop();
  }
  return plans;
}

function createNoMatchesError({ terms, atLeast, minLength, maxLength }: PlanSettings): LexitailError {
  const lengthRange = maxLength ? `${minLength ?? 1} to ${maxLength}` : minLength && `${minLength} or more`;
  const subject = `${terms ? 'term' : 'word'}${lengthRange ? ` of ${lengthRange} characters` : ''}`;
  return new LexitailError('NO_MATCHES', (formatOption) =>
    atLeast > 1
      ? `no ${subject} occurs in at least ${formatCount(atLeast, 'note')}; lower ${formatOption('atLeast')}, or use more notes`
      : `no ${subject} occurs in the notes; check ${terms ? 'the term list and ' : ''}the text column, or use more notes`,
  );
}

async function buildPlan(
  task: Task,
  { statistics }: Corpus,
  wordCounts: TermCounts,
  terms: CountedTerms,
  settings: PlanSettings,
): Promise<Plan> {
  const { method, probability, atLeast } = settings;
  const corpusSize = statistics.counted;
  const isInLengthRange = createLengthFilter(terms, settings);
  const isIncluded = (termId: number): boolean => terms.notes[termId] >= atLeast && isInLengthRange(termId);
  const isUnreachable = (termId: number): boolean => terms.notes[termId] < atLeast && isInLengthRange(termId);
  const noteBins = await binByFrequency(task, terms, 'notes', isIncluded);
  if (noteBins.length === 0) throw createNoMatchesError(settings);
  const unreachableBins = await binByFrequency(task, terms, 'notes', isUnreachable);

  const computeExactMiss = createExactMissFunction(corpusSize, atLeast);
  const computeMiss = method === 'exact' ? computeExactMiss : createPoissonMissFunction(corpusSize, atLeast);
  const bins = method === 'exact' ? noteBins : await binByFrequency(task, terms, 'occurrences', isIncluded);
  const failureFunctions = createFailureFunctions(bins, computeMiss);
  const criteria = await findRequiredSizes(task, failureFunctions, probability);
  const listed = settings.terms !== undefined;
  const criterion = listed && method === 'exact' ? 'everyTerm' : 'tokenWeighted';
  const documents = criteria[criterion];
  const maxSize = method === 'exact' ? Math.min(corpusSize, 2 * criteria.allTerms) : 2 * criteria.allTerms;
  const buildJuckettBreakdown = async () => ({
    exactCapture: 1 - createFailureFunctions(noteBins, computeExactMiss).tokenWeighted(documents),
    lengths: await computeCaptureByLength(task, terms, isIncluded, (occurrences) =>
      computeMiss(occurrences, documents),
    ),
  });
  return {
    documents,
    criterion,
    method,
    probability,
    atLeast,
    notes: statistics,
    criteria,
    planned: sumWeights(bins, 'terms'),
    unreachable: sumWeights(unreachableBins, 'terms'),
    listed,
    terms: await buildTermPlans(task, terms, corpusSize, settings),
    commonWordsOnly: terms.commonWordsOnly,
    dropping: await computeDropSteps(task, bins, computeMiss, probability),
    curve: await computeCaptureCurve(task, failureFunctions, [
      ...listLogSpacedSizes(maxSize),
      ...Object.values(criteria),
    ]),
    juckett: method === 'juckett' ? await buildJuckettBreakdown() : null,
    vocabulary: await estimateVocabularyGrowth(
      task,
      await binByFrequency(task, wordCounts, 'notes'),
      corpusSize,
      [documents],
    ),
  };
}

/** Computes how many notes to sample at random from `source` to capture `terms`, or else the whole vocabulary. */
export async function plan(source: Source, options?: PlanOptions): Promise<Plan> {
  const settings = parseOptions(planSchema, options);
  const { terms: termsOrPath, minLength = 1, maxLength = minLength, threads } = settings;
  if (maxLength < minLength) {
    throw new OptionError(
      'maxLength',
      (formatOption) => `(${maxLength}) must be at least ${formatOption('minLength')} (${minLength})`,
    );
  }
  const tokenizer = createVariant(settings);
  return Task.run(settings, async (task) => {
    const rawTerms = typeof termsOrPath === 'string' ? readTermList(termsOrPath) : termsOrPath;
    const termList = rawTerms && (await tokenizeTermList(task, rawTerms, tokenizer));
    const sentences = termList?.spellings.some((spelling) => spelling.includes('\t'));
    const corpus = await encodeCorpus(task, source, settings, { tokenizer, sentences });
    using corpusHandle = corpus.handle;
    const notes = await task.runJob(() => loadCorpusNative().countDocumentFrequencies(corpusHandle, threads));
    const wordCounts = { notes, occurrences: corpus.counts };
    const terms = await (termList
      ? countListedTerms(task, corpus, termList, threads)
      : collectVocabularyTerms(task, corpus, wordCounts, settings));
    return await buildPlan(task, corpus, wordCounts, terms, settings);
  });
}
