import { type Corpus, encodeCorpus } from '../corpus/encode.js';
import type { Source } from '../io/source.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { requireMemory } from '../runtime/memory.js';
import { formatCount, formatInteger } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { type Progress, Task } from '../runtime/task.js';
import { loadInference, type ModelState, TopicModel } from './model.js';
import { loadNative, type SelectedNotes, type TrainedTopics } from './native.js';
import {
  type TrainTopicModelOptions,
  type TrainTopicModelSettings,
  trainTopicModelSchema,
} from './options.js';
import { measurePrevalence, requirePrevalenceMemory } from './prevalence.js';
import type { Topic, TopicCandidate, TopicSummary } from './summary.js';
import { buildMask, createListingRule, createTopicVariant, markCandidateWords } from './vocabulary.js';

export interface TrainedTopicModel extends TopicModel {
  readonly summary: TopicSummary;
}

interface Fit {
  trained: TrainedTopics;
  state: ModelState;
  candidate: TopicCandidate;
}

function requireMatchingPrior(settings: TrainTopicModelSettings): void {
  const option = (['discount', 'concentration'] as const).find((name) => settings[name] !== undefined);
  if (option && settings.prior !== 'pitman-yor')
    throw new OptionError(option, (formatOption) => `requires ${formatOption('prior', 'pitman-yor')}`);
}

/** Disposes `corpus.handle`, so that its memory is free before training. */
async function selectNotes(
  task: Task,
  corpus: Corpus,
  settings: TrainTopicModelSettings,
): Promise<{ notes: SelectedNotes; vocabulary: string[] }> {
  using handle = corpus.handle;
  const words = await corpus.listVocabulary();
  const isCandidate = await markCandidateWords(task, words, settings);
  requireMemory('selecting the words', 4 * corpus.tokens);
  const request = {
    ...settings,
    corpus: handle,
    isCandidate,
    holdout: settings.holdout ?? 0,
    groupCount: corpus.groups.length,
  };
  const notes = await task.runJob(() => loadNative().selectTopicNotes(request));
  return { notes, vocabulary: Array.from(notes.corpusWords, (word) => words[word]) };
}

function requireEnoughData(
  notes: SelectedNotes,
  topicCount: number,
  { minCount, holdout }: TrainTopicModelSettings,
): void {
  const wordCount = notes.corpusWords.length;
  if (wordCount < 2) {
    throw new LexitailError(
      'TOO_FEW_VALUES',
      (formatOption) =>
        `the vocabulary ${wordCount === 0 ? 'is empty' : 'has only 1 word'}: training needs 2 words that have a letter, are not stop words, ` +
        `and occur at least ${formatCount(minCount, 'time')}; use more notes${minCount > 1 ? `, or a lower ${formatOption('minCount')}` : ''}`,
    );
  }
  if (topicCount > notes.noteCount) {
    throw new LexitailError(
      'TOO_FEW_VALUES',
      (formatOption) =>
        `${formatOption('topics')} (${formatInteger(topicCount)}) must not exceed the number of training notes (${formatInteger(notes.noteCount)}); use fewer topics or more notes`,
    );
  }
  if (holdout !== undefined && notes.scoredTokenCount === 0) {
    throw new LexitailError(
      'TOO_FEW_VALUES',
      (formatOption) =>
        `${formatOption('holdout', holdout)} leaves no held-out note with 4 words of the vocabulary; ` +
        'it needs at least 2 patients, so use more notes or a larger share',
    );
  }
}

function describeTopics(trained: TrainedTopics, vocabulary: string[]): Topic[] {
  const total = trained.topicTotals.reduce((sum, count) => sum + count);
  return trained.topWords.map((words, i) => ({
    topic: i + 1,
    words: Array.from(words, (word) => vocabulary[word]),
    share: trained.topicTotals[i] / total,
    coherence: Number.isNaN(trained.coherence[i]) ? null : trained.coherence[i],
    alpha: trained.alpha[i],
  }));
}

function measureCandidate(
  { coherence, convergence }: TrainedTopics,
  perplexity: number | null,
): TopicCandidate {
  const scores = coherence.filter((score) => !Number.isNaN(score));
  return {
    topicCount: coherence.length,
    logLikelihoodPerToken: convergence[convergence.length - 1].logLikelihoodPerToken,
    coherence: scores.length === 0 ? null : scores.reduce((sum, score) => sum + score) / scores.length,
    perplexity,
    convergence,
  };
}

async function measurePerplexity(
  task: Task,
  state: ModelState,
  notes: SelectedNotes,
  threads: number,
): Promise<number> {
  using inference = await loadInference(task, state);
  const toProgress = (done: number): Progress => ({ phase: 'score', done, total: notes.heldOutNoteCount });
  const perplexity = await task.runJob(
    () => loadNative().computeTopicPerplexity(inference, notes.handle, threads),
    toProgress,
  );
  task.reportProgress(toProgress(notes.heldOutNoteCount));
  return perplexity;
}

/** Lower is better. */
function getLoss({ perplexity, coherence }: TopicCandidate): number {
  return perplexity ?? -(coherence ?? -1);
}

/** Trains a topic model by collapsed Gibbs sampling. The same notes, seed and thread count give the same model. */
export async function trainTopicModel(
  source: Source,
  options?: TrainTopicModelOptions,
): Promise<TrainedTopicModel> {
  const settings = parseOptions(trainTopicModelSchema, options);
  requireMatchingPrior(settings);
  const { prior, iterations, seed, groupBy, threads } = settings;
  const topicCounts = [...new Set([settings.topics].flat())].sort((a, b) => a - b);
  const maxTopicCount = topicCounts[topicCounts.length - 1];
  return Task.run(settings, async (task) => {
    const variant = createTopicVariant(settings);
    const corpus = await encodeCorpus(task, source, settings, { tokenizer: variant });
    const { notes, vocabulary } = await selectNotes(task, corpus, settings);
    using handle = notes.handle;
    requireEnoughData(notes, maxTopicCount, settings);
    requireMemory(
      `training ${formatCount(maxTopicCount, 'topic')}`,
      loadNative().estimateTopicMemory(handle, maxTopicCount),
      undefined,
      (formatOption) =>
        `use a lower ${formatOption('topics')}, a higher ${formatOption('minCount')}, or fewer notes with ${formatOption('sample')}`,
    );
    requirePrevalenceMemory(corpus.groups.length, maxTopicCount);
    const rule = createListingRule(corpus, notes.wordSupport, settings.minSources);
    const { sourceCounts, noteCounts } = notes.wordSupport;
    const isListable = await buildMask(task, vocabulary.length, (word) =>
      rule.isListable(vocabulary[word], sourceCounts[word], noteCounts[word]),
    );

    const candidates: TopicCandidate[] = [];
    let best: Fit | undefined;
    for (const [index, topicCount] of topicCounts.entries()) {
      const toProgress = (done: number): Progress => ({
        phase: 'train',
        done: index * iterations + done,
        total: topicCounts.length * iterations,
      });
      const request = { ...settings, notes: handle, topicCount, isListable };
      const trained = await task.runJob(() => loadNative().trainTopics(request), toProgress);
      task.reportProgress(toProgress(iterations));
      const topics = describeTopics(trained, vocabulary);
      const state = { prior, topics, words: variant.settings, vocabulary, parameters: trained.parameters };
      const perplexity =
        settings.holdout === undefined ? null : await measurePerplexity(task, state, notes, threads);
      const candidate = measureCandidate(trained, perplexity);
      candidates.push(candidate);
      if (!best || getLoss(candidate) < getLoss(best.candidate)) best = { trained, state, candidate };
    }

    const { trained, state, candidate } = best as Fit;
    const model = new TopicModel(state);
    const { convergence, ...measures } = candidate;
    const summary: TopicSummary = {
      notes: corpus.statistics,
      trainingNotes: notes.noteCount,
      heldOutNotes: notes.heldOutNoteCount,
      tokens: notes.tokenCount,
      vocabularySize: vocabulary.length,
      prior,
      iterations,
      seed,
      ...measures,
      beta: trained.beta,
      discount: prior === 'pitman-yor' ? trained.discount : null,
      concentration: prior === 'pitman-yor' ? trained.concentration : null,
      topics: model.topics,
      convergence,
      candidates,
      groups:
        groupBy === undefined
          ? []
          : await measurePrevalence(task, { state, notes, names: corpus.groups, groupBy, rule, threads }),
      commonWordsOnly: rule.commonWordsOnly,
    };
    return Object.assign(model, { summary });
  });
}
