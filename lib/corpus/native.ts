// The exports of native/binding/corpus.cc.

import { type Handle, type Job, loadAddon } from '../runtime/addon.js';
import type { NewChunks, ScanOptions } from '../text/native.js';

/** native/corpus/corpus.h describes it. */
export type CorpusHandle = Handle<'corpus'>;

/** In a line of words, marks the end of a sentence. */
export const SENTENCE_END = '\r';

export interface BuiltCorpus {
  handle: CorpusHandle;
  /** One per line, by word id. */
  vocabulary: Buffer;
  counts: Float64Array;
  tokens: number;
}

/** A sparse matrix: note i has the entries from `starts[i]` to before `starts[i + 1]`, by word id. */
export interface NoteWords {
  starts: Float64Array;
  words: Uint32Array;
  counts: Uint32Array;
}

/** Both arrays are indexed by note. native/corpus/corpus.h says what counts as one patient. */
export interface CorpusNotes {
  groups: Uint32Array;
  patients: Uint32Array;
  patientCount: number;
}

interface Exports {
  createCorpusSink(request: {
    scan: ScanOptions;
    markedSections: Uint8Array;
    marksSentences: boolean;
    memoryBudget: number;
    threads: number;
  }): Handle<'sink'>;
  /** Between two pipelines that feed `sink`: the groups of the next one are numbered from `firstGroup`. */
  beginCorpusPipeline(sink: Handle<'sink'>, firstGroup: number): void;
  describeCorpusNotes(corpus: CorpusHandle): CorpusNotes;
  takeCorpusChunks(sink: Handle<'sink'>): NewChunks;
  /** The memory that building the corpus takes. If that exceeds the budget, the sink has not kept the notes. */
  getCorpusMemory(sink: Handle<'sink'>): number;
  /** Line i of `words` has the words of chunk i, separated by tabs. It consumes the sink's notes. */
  buildCorpus(request: { sink: Handle<'sink'>; words: Buffer[]; threads: number }): Job<BuiltCorpus>;
  /** The number of notes that contain each word, by id. */
  countDocumentFrequencies(corpus: CorpusHandle, threads: number): Job<Uint32Array>;
  /** Of the words for which `kept` is not 0. */
  buildNoteWords(corpus: CorpusHandle, kept: Uint8Array, threads: number): Job<NoteWords>;
}

export const loadNative = loadAddon<Exports>;
