import { encodeCorpusWithIds } from '../annotate/encode-with-ids.js';
import type { Corpus } from '../corpus/encode.js';
import type { PrivacyRule } from '../counts/privacy.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { LexitailError } from '../runtime/errors.js';
import { iterateRanges } from '../runtime/lines.js';
import { requireMemory } from '../runtime/memory.js';
import { formatCount, formatInteger } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { type Progress, Task } from '../runtime/task.js';
import type { Tokenizer } from '../text/tokenizers/tokenizer.js';
import { type Factors, loadNative, type Support, type Tensor } from './native.js';
import { type ClusterNotesOptions, type ClusterNotesSettings, clusterNotesSchema } from './options.js';
import { buildMask, createListingRule, createTopicVariant, markCandidateWords } from './vocabulary.js';

export interface Cluster {
  /** Its number, from 1, in descending order of `notes`. */
  cluster: number;
  notes: number;
  /** These two are in descending order of weight, and pass the privacy rule. */
  phrases: string[];
  words: string[];
}

export interface ClusterAssignment {
  id: string;
  /** Null for a note that shares no word of the vocabulary with another. */
  cluster: number | null;
  /** The note's similarity to its cluster, as a share of that to all clusters. Rounded to six decimal places. */
  share: number | null;
}

export interface Clustering {
  notes: IngestStatistics;
  /** The lengths of the tensor's axes. Copies of a note count once. */
  shape: { notes: number; phrases: number; words: number };
  /** A cluster that gets no note is omitted. */
  clusters: Cluster[];
  /** One for each note, in input order. */
  assignments: ClusterAssignment[];
  /** Whether only common words are listed, because the patients could not be distinguished. */
  commonWordsOnly: boolean;
}

/** Has no letter or digit, so it is never a term. */
const PHRASE_BREAK = ',';
/** For the two sparse matrices, their transposes, and the sort that counts the terms. */
const TENSOR_BYTES_PER_TOKEN = 40;
/** A term whose weight is at most this is not part of the cluster. Each cluster's weights have the norm 1. */
const MIN_TERM_WEIGHT = 1e-7;

/** Marks stop words and punctuation, so that a phrase is two words that are adjacent in the note. */
function addPhraseBreaks({ folding, tokenize }: Tokenizer): Tokenizer {
  return {
    folding,
    tokenize(chunk) {
      const words = tokenize(chunk);
      if (words.length === 0) return [PHRASE_BREAK];
      return [
        ...(/^[([]/.test(chunk) ? [PHRASE_BREAK] : []),
        ...words,
        ...(/[,;:)\]]$/.test(chunk) ? [PHRASE_BREAK] : []),
      ];
    },
  };
}

/** Disposes `corpus.handle`. */
async function buildTensor(
  task: Task,
  corpus: Corpus,
  settings: ClusterNotesSettings,
): Promise<{ tensor: Tensor; vocabulary: string[] }> {
  using handle = corpus.handle;
  requireMemory('clustering', TENSOR_BYTES_PER_TOKEN * corpus.tokens);
  const vocabulary = await corpus.listVocabulary();
  const isCandidate = await markCandidateWords(task, vocabulary, settings);
  const tensor = await task.runJob(() =>
    loadNative().buildTensor(handle, isCandidate, settings.minCount, settings.threads),
  );
  return { tensor, vocabulary };
}

function requireEnoughData(
  { notes, words }: Clustering['shape'],
  { clusters, minCount }: ClusterNotesSettings,
): void {
  if (clusters > notes) {
    throw new LexitailError(
      'TOO_FEW_VALUES',
      (formatOption) =>
        `${formatOption('clusters')} (${clusters}) must not exceed the number of distinct notes (${formatInteger(notes)}); use fewer clusters or more notes`,
    );
  }
  if (words > 0) return;
  throw new LexitailError(
    'TOO_FEW_VALUES',
    (formatOption) =>
      `the vocabulary is empty: no word that has a letter and is not a stop word occurs in ${formatCount(minCount, 'distinct note')}; ` +
      `use more notes${minCount > 1 ? `, or a lower ${formatOption('minCount')}` : ''}`,
  );
}

/** Each assignment's `cluster` is the index of a column. */
async function assignNotes(
  task: Task,
  ids: string[],
  { rowsByNote }: Tensor,
  { notes }: Factors,
  columnCount: number,
): Promise<ClusterAssignment[]> {
  const assignments: ClusterAssignment[] = [];
  for (const [begin, end] of iterateRanges(ids.length, 1 << 12)) {
    for (let note = begin; note < end; note++) {
      const weights = notes.subarray(rowsByNote[note] * columnCount, (rowsByNote[note] + 1) * columnCount);
      const total = weights.reduce((sum, weight) => sum + weight);
      const largest = Math.max(...weights);
      assignments.push(
        total === 0
          ? { id: ids[note], cluster: null, share: null }
          : {
              id: ids[note],
              cluster: weights.indexOf(largest),
              share: Math.round((1e6 * largest) / total) / 1e6,
            },
      );
    }
    await task.yieldToEventLoop();
  }
  return assignments;
}

/** Returns, for each column of `factor`, its heaviest listable terms. */
async function listTopTerms(
  task: Task,
  {
    factor,
    support,
    formatTerm,
  }: { factor: Float32Array; support: Support; formatTerm(term: number): string },
  rule: PrivacyRule,
  { clusters, top }: ClusterNotesSettings,
): Promise<string[][]> {
  const { sourceCounts, noteCounts } = support;
  const isListable = await buildMask(task, noteCounts.length, (term) =>
    rule.isListable(formatTerm(term), sourceCounts[term], noteCounts[term]),
  );
  const lists: string[][] = [];
  for (let column = 0; column < clusters; column++) {
    const getWeight = (term: number): number => factor[term * clusters + column];
    // In descending order of weight. Sorting all the terms would block the event loop.
    const terms: number[] = [];
    let minWeight = MIN_TERM_WEIGHT;
    for (let term = 0; term < isListable.length; term++) {
      const weight = getWeight(term);
      if (weight <= minWeight || !isListable[term]) continue;
      terms.splice(terms.findLastIndex((other) => getWeight(other) >= weight) + 1, 0, term);
      terms.splice(top);
      if (terms.length === top) minWeight = getWeight(terms[top - 1]);
    }
    lists.push(terms.map(formatTerm));
    await task.yieldToEventLoop();
  }
  return lists;
}

/**
 * Clusters notes by a non-negative factorization of their note × phrase × word tensor. The result does not
 * depend on the thread count.
 */
export async function clusterNotes(source: Source, options?: ClusterNotesOptions): Promise<Clustering> {
  const settings = parseOptions(clusterNotesSchema, options);
  const { clusters: clusterCount, starts } = settings;
  return Task.run(settings, async (task) => {
    const ids: string[] = [];
    const request = { tokenizer: addPhraseBreaks(createTopicVariant(settings)), sentences: true };
    const corpus = await encodeCorpusWithIds(task, source, settings, request, ({ notes }) => {
      for (const { id } of notes) ids.push(id);
    });
    const { tensor, vocabulary } = await buildTensor(task, corpus, settings);
    using handle = tensor.handle;
    const { phrases, words } = tensor;
    const shape = {
      notes: tensor.rowCount,
      phrases: phrases.lastWords.length,
      words: words.lastWords.length,
    };
    requireEnoughData(shape, settings);
    requireMemory(
      'clustering',
      12 * clusterCount * (tensor.sentenceCount + shape.notes + shape.phrases + shape.words),
    );
    const toProgress = (done: number): Progress => ({ phase: 'train', done, total: starts });
    const factors = await task.runJob(() => loadNative().factorizeTensor(handle, settings), toProgress);
    task.reportProgress(toProgress(starts));

    const rule = createListingRule(corpus, words.support, settings.minSources);
    const formatPhrase = (term: number): string =>
      `${vocabulary[phrases.firstWords[term]]} ${vocabulary[phrases.lastWords[term]]}`;
    const formatWord = (term: number): string => vocabulary[words.lastWords[term]];
    const topPhrases = await listTopTerms(
      task,
      { factor: factors.phrases, support: phrases.support, formatTerm: formatPhrase },
      rule,
      settings,
    );
    const topWords = await listTopTerms(
      task,
      { factor: factors.words, support: words.support, formatTerm: formatWord },
      rule,
      settings,
    );
    const assignments = await assignNotes(task, ids, tensor, factors, clusterCount);
    const byColumn = topWords.map(
      (list, column): Cluster => ({ cluster: 0, notes: 0, phrases: topPhrases[column], words: list }),
    );
    for (const { cluster } of assignments) if (cluster !== null) byColumn[cluster].notes++;
    const clusters = byColumn.filter(({ notes }) => notes > 0).sort((a, b) => b.notes - a.notes);
    for (const [index, cluster] of clusters.entries()) cluster.cluster = index + 1;
    for (const assignment of assignments)
      if (assignment.cluster !== null) assignment.cluster = byColumn[assignment.cluster].cluster;
    return { notes: corpus.statistics, shape, clusters, assignments, commonWordsOnly: rule.commonWordsOnly };
  });
}
