// The exports of native/binding/embed.cc.

import type { CorpusHandle } from '../corpus/native.js';
import { type Handle, type Job, loadAddon } from '../runtime/addon.js';

export type VectorsHandle = Handle<'vectors'>;
export type ConcordanceHandle = Handle<'concordance'>;

export interface TermStream {
  handle: Handle<'term stream'>;
  /** One buffer per pass, with a line "left right" for each joined pair. */
  joined: Buffer[];
  /** For each term that occurs at least `minCount` times, by its id in the model: the number of its sources. */
  sources: Uint8Array;
  hasSeveralSources: boolean;
}

interface SkipGramSettings {
  dimensions: number;
  window: number;
  negatives: number;
  epochs: number;
  minCount: number;
  subsample: number;
  rate: number;
  seed: number;
}

export interface LoadedVectors {
  handle: VectorsHandle;
  /** The terms, one per line, in id order. */
  lines: Buffer;
  dimensions: number;
  /** A hash of the terms and their vectors. */
  fingerprint: string;
}

export interface Occurrences {
  count: number;
  notes: number;
  /** The indices of an evenly spaced sample of the notes that contain the phrase. */
  sample: Uint32Array;
}

interface Exports {
  findPhrases(
    corpus: CorpusHandle,
    options: { passes: number; threshold: number; minCount: number; threads: number },
  ): Job<TermStream>;
  trainSkipGram(
    stream: TermStream['handle'],
    options: SkipGramSettings & { threads: number },
  ): Job<LoadedVectors & { counts: Float64Array }>;

  /** `budget` is in bytes. An error's message omits its subject: the caller prepends `path`. */
  readVectors(path: string, budget: number): Job<LoadedVectors>;
  /** Serializes terms [begin, end) in the binary format, preceded by the header if `begin` is 0. */
  serializeVectorRange(vectors: VectorsHandle, begin: number, end: number): Buffer;
  findTerm(vectors: VectorsHandle, term: string): number | undefined;
  getVector(vectors: VectorsHandle, term: string): Float32Array | undefined;
  /**
   * Returns the `count` terms nearest to the mean direction of `query`, nearest first, excluding the query
   * terms.
   */
  findNearestTerms(
    vectors: VectorsHandle,
    query: Uint32Array,
    count: number,
  ): Job<{ ids: Uint32Array; cosines: Float32Array }>;

  createConcordance(corpus: CorpusHandle): Job<ConcordanceHandle>;
  /** The words of each phrase are tab-separated. */
  findOccurrences(concordance: ConcordanceHandle, phrases: string[], sampleSize: number): Job<Occurrences[]>;
}

export const loadNative = loadAddon<Exports>;
