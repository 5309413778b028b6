// The exports of native/binding/fit.cc for subsampling.

import type { CorpusHandle } from '../../corpus/native.js';
import type { PowerLawFits, XminCandidates } from '../../fit/native.js';
import { type Job, loadAddon } from '../../runtime/addon.js';

export interface WordSpectrum {
  values: Float64Array;
  counts: Float64Array;
}

interface Exports {
  /** Returns the note indices of `group`, or of all notes if it is undefined. */
  listGroupNotes(corpus: CorpusHandle, group: number | undefined): Uint32Array;
  /** See native/fit/subsample.h for the order of the spectra. One progress step is one subsample at all sizes. */
  drawSubsampleSpectra(request: {
    corpus: CorpusHandle;
    notes: Uint32Array;
    sizes: Uint32Array;
    subsamples: number;
    seed: number;
    threads: number;
  }): Job<WordSpectrum[]>;
  /** One progress step is one split, which gives up to two fits. */
  fitHalfSamples(
    request: XminCandidates & {
      corpus: CorpusHandle;
      notes: Uint32Array;
      minCount: number;
      xmax: number;
      discrete: boolean;
      splits: number;
      seed: number;
      threads: number;
    },
  ): Job<{ patients: number; fits: PowerLawFits }>;
}

export const loadNative = loadAddon<Exports>;
