// The exports of native/binding/topics.cc.

import type { CorpusHandle } from '../corpus/native.js';
import { type Handle, type Job, loadAddon } from '../runtime/addon.js';
import type { TrainTopicModelSettings } from './options.js';
import type { ConvergencePoint } from './summary.js';

/** For each word, phrase or group: the number of notes and of sources that have it. */
export interface Support {
  noteCounts: Uint32Array;
  sourceCounts: Uint8Array;
}

/** native/topics/selection.h describes it. */
export interface SelectedNotes {
  handle: Handle<'topic notes'>;
  /** The corpus's id of each of the model's words. */
  corpusWords: Uint32Array;
  noteCount: number;
  tokenCount: number;
  heldOutNoteCount: number;
  /** The number of held-out tokens that perplexity is measured on. */
  scoredTokenCount: number;
  wordSupport: Support;
  groupSupport: Support;
}

export interface TrainedTopics {
  /** The serialized priors and counts. */
  parameters: Buffer;
  alpha: Float64Array;
  beta: number;
  discount: number;
  concentration: number;
  topicTotals: Float64Array;
  /** By topic; NaN for a topic with fewer than two words. */
  coherence: Float64Array;
  /** By topic: the ids of its most frequent listable words. */
  topWords: Uint32Array[];
  convergence: ConvergencePoint[];
}

/** The terms of one axis of a tensor, as the corpus's word ids. A word has only `lastWords`. */
export interface TensorTerms {
  firstWords: Uint32Array;
  lastWords: Uint32Array;
  support: Support;
}

/** native/topics/tensor.h describes it. */
export interface Tensor {
  handle: Handle<'tensor'>;
  rowsByNote: Uint32Array;
  rowCount: number;
  sentenceCount: number;
  phrases: TensorTerms;
  words: TensorTerms;
}

/** Row-major matrices with a column for each cluster. */
export interface Factors {
  notes: Float32Array;
  phrases: Float32Array;
  words: Float32Array;
}

type InferenceHandle = Handle<'topic inference'>;

interface Exports {
  selectTopicNotes(request: {
    corpus: CorpusHandle;
    isCandidate: Uint8Array;
    minCount: number;
    dedupe: boolean;
    holdout: number;
    groupCount: number;
    seed: number;
    threads: number;
  }): Job<SelectedNotes>;
  estimateTopicMemory(notes: Handle<'topic notes'>, topicCount: number): number;
  /** Completes a step for each iteration. */
  trainTopics(
    request: TrainTopicModelSettings & {
      notes: Handle<'topic notes'>;
      topicCount: number;
      isListable: Uint8Array;
    },
  ): Job<TrainedTopics>;
  /** Rejects with BAD_FORMAT unless `parameters` is valid, and has these numbers of topics and words. */
  loadTopicInference(
    parameters: Uint8Array,
    topicCount: number,
    vocabularySize: number,
  ): Job<InferenceHandle>;
  /** Of the held-out notes. Completes a step for each. */
  computeTopicPerplexity(
    inference: InferenceHandle,
    notes: Handle<'topic notes'>,
    threads: number,
  ): Job<number>;
  /** Of the training notes, at group × topic count + topic. Completes a step for each note. */
  sumTopicsByGroup(
    inference: InferenceHandle,
    notes: Handle<'topic notes'>,
    groupCount: number,
    threads: number,
  ): Job<Float64Array>;
  createChunkWords(): Handle<'chunk words'>;
  /**
   * Adds chunks to `chunkWords`: chunk `firstId + i` has the next `lengths[i]` of `words`. The annotator returns
   * each note's number of tokens, followed by its proportions.
   */
  createTopicAnnotator(request: {
    inference: InferenceHandle;
    chunkWords: Handle<'chunk words'>;
    firstId: number;
    lengths: Uint32Array;
    words: Uint32Array;
  }): Handle<'annotator'>;
  buildTensor(
    corpus: CorpusHandle,
    isCandidate: Uint8Array,
    minNoteCount: number,
    threads: number,
  ): Job<Tensor>;
  /** Completes a step for each start. */
  factorizeTensor(
    tensor: Handle<'tensor'>,
    options: { clusters: number; starts: number; seed: number; threads: number },
  ): Job<Factors>;
}

export const loadNative = loadAddon<Exports>;
