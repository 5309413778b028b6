// The exports of native/binding/compare.cc.

import type { CorpusHandle } from '../corpus/native.js';
import { type Job, loadAddon } from '../runtime/addon.js';
import type { Pair } from './types.js';

export interface NativeSide {
  noteCount: number;
  unitCount: number;
  /** The units whose patient is not blank. */
  sourceCount: number;
  tokenCount: number;
  /** At the matched token count. */
  spectrum: { values: Float64Array; counts: Float64Array };
  /** By word id. */
  wordCounts: Float64Array;
  /** These four are at the matched token count: the observed value, followed by that of each permutation. */
  alphas: Float64Array;
  tailSizes: Float64Array;
  typeCounts: Float64Array;
  sampleTokenCounts: Float64Array;
}

/** native/compare/compare.h describes it. If a side has no tokens, the arrays are empty. */
export interface NativeComparison {
  sides: Pair<NativeSide>;
  sharedUnitCount: number;
  sourceCount: number;
  logAssignmentCount: number;
  xmin: number;
  /** The observed value, followed by that of each permutation. */
  divergences: Float64Array;
  /** By word id. */
  words: {
    noteCounts: Uint32Array;
    sourceCounts: Uint32Array;
    standardErrors: Float64Array;
    logPValues: Float64Array;
  };
}

interface Exports {
  compareGroups(request: {
    corpus: CorpusHandle;
    firstGroup: number;
    /** By default, all the other groups. */
    secondGroup?: number;
    /** An index among the marked sections. By default, the whole notes. */
    section?: number;
    permutations: number;
    xmin?: number;
    seed: number;
    threads: number;
  }): Job<NativeComparison>;
}

export const loadNative = loadAddon<Exports>;
