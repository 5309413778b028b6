// The exports of native/binding/count.cc.

import { type Handle, type Job, loadAddon } from '../runtime/addon.js';
import type { NewChunks, ScanOptions } from '../text/native.js';

/** An occurrence is a line and a context (uint32 each), a count (float64) and a mask of sources (uint64). */
export const OCCURRENCE_BYTES = 24;

/** The result of a sink, or an array of them in the layout above. */
export type Occurrences = Handle<'occurrences'> | Buffer;

interface Exports {
  /** native/counts/count_sink.h gives the numbering of contexts. */
  createCountSink(request: {
    scan: ScanOptions;
    countedSections: Uint8Array;
    threads: number;
  }): Handle<'sink'>;
  /** A count sink that also tallies the headers that are not in the lexicon. */
  createHeaderSink: Exports['createCountSink'];
  /** The most frequent first. `sources` is the number of distinct ones. */
  listUnknownHeaders(
    sink: Handle<'sink'>,
    limit: number,
  ): { header: string; notes: number; sources: number }[];
  takeCountChunks(sink: Handle<'sink'>): NewChunks;
  /** `noteCounts` gives, by context, the number of notes that have its section. */
  takeOccurrences(
    sink: Handle<'sink'>,
  ): Job<{ occurrences: Handle<'occurrences'>; noteCounts: Float64Array }>;
  /**
   * Line i of `words` has the words of chunk i, separated by tabs. Each data set lists its contexts. The
   * result has the bytes of each PackedDataset.
   */
  tallyWords(request: {
    words: Buffer[];
    occurrences: Occurrences;
    datasets: Uint32Array[];
    threads: number;
  }): Job<Record<'words' | 'counts' | 'sources', Buffer>[]>;
}

export const loadNative = loadAddon<Exports>;
