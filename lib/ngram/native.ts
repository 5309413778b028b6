// The exports of native/binding/ngram.cc.

import type { CorpusHandle } from '../corpus/native.js';
import { type Handle, type Job, loadAddon } from '../runtime/addon.js';

export const MAX_ORDER = 6;
/** A model stores for each n-gram its last word, two logarithms and an offset. */
export const BYTES_PER_NGRAM = 16;
/** The number of fields of a Score in native/ngram/score.h. */
export const SCORE_FIELD_COUNT = 5;

export type ModelHandle = Handle<'n-gram model'>;
type ArpaWriterHandle = Handle<'ARPA writer'>;
type ArpaReaderHandle = Handle<'ARPA reader'>;

export interface NativeModel {
  handle: ModelHandle;
  /** The n-gram count of each order, starting with unigrams. */
  counts: number[];
  /** Whether `<unk>` has a probability. */
  open: boolean;
}

interface Exports {
  trainNgrams(request: { corpus: CorpusHandle; order: number; threads: number }): Job<{
    model: NativeModel;
    /** `amounts` are the discounts for counts of 0, 1, 2, and 3 or more. */
    discounts: { amounts: Float64Array; estimated: boolean }[];
  }>;

  /** A writer or a reader runs one job at a time. */
  createArpaWriter(model: ModelHandle, threads: number): ArpaWriterHandle;
  /** Formats the next block. `bytes` is 0 after the last block, and `done` is the number of n-grams formatted. */
  formatArpaBlock(writer: ArpaWriterHandle): Job<{ bytes: number; done: number }>;
  copyArpaBlock(writer: ArpaWriterHandle, destination: Buffer): void;
  createArpaReader(request: { counts: Uint32Array; line: number; threads: number }): ArpaReaderHandle;
  parseArpaBlock(reader: ArpaReaderHandle, bytes: Uint8Array): Job<void>;
  finishArpa(reader: ArpaReaderHandle): Job<NativeModel>;

  scoreNgrams(request: {
    model: ModelHandle;
    corpus: CorpusHandle;
    groups: number;
    sections: number;
    threads: number;
  }): Job<Float64Array>;
  /** Returns one line per note. */
  generateNotes(request: {
    model: ModelHandle;
    prompt: string[];
    notes: number;
    maxWords: number;
    seed: number;
    threads: number;
  }): Job<Buffer>;
}

export const loadNative = loadAddon<Exports>;
