// The exports of native/binding/plan.cc.

import type { CorpusHandle } from '../corpus/native.js';
import { type Job, loadAddon } from '../runtime/addon.js';

interface Exports {
  /** Line i of `terms` contains the words of term i, separated by tabs. The lines must be distinct. */
  countTerms(request: {
    corpus: CorpusHandle;
    terms: Buffer;
    spansSentences: Uint8Array;
    threads: number;
  }): Job<{ notes: Float64Array; occurrences: Float64Array }>;
  /** Indexed by word id: a lower bound on the number of sources that contain the word. */
  countSources(corpus: CorpusHandle, threads: number): Job<Uint8Array>;
}

export const loadNative = loadAddon<Exports>;
