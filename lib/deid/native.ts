// The exports of native/binding/deid.cc. See native/deid/model.h and train.h.

import { type Handle, type Job, loadAddon } from '../runtime/addon.js';

export const NO_TYPE = 255;
/** The values of `Propagation`. */
export const PROPAGATIONS = { none: 0, rareWords: 1, capitalizedWords: 2, allWords: 3 };

export interface TaggerSettings {
  epochs: number;
  runs: number;
  missCost: number;
  maxFeatureCount: number;
  seed: number;
  threads: number;
}

export interface NativeTraining {
  weights: Buffer;
  featureCount: number;
  matchCounts: Uint32Array;
  agreementCounts: Uint32Array;
}

/**
 * The findings of a text are 1 if it may not be English and otherwise 0, the number of its spans, and then the
 * start, end and type index of each.
 */
interface Exports {
  /** `phrases` has a line for each of `classes`. */
  encodeWordList(phrases: Buffer, classes: Uint32Array): Buffer;
  loadDeidModel(request: {
    words: Uint8Array;
    weights: Uint8Array;
    patternTypes: Uint8Array;
    propagations: Uint8Array;
    knownNameType: number;
    knownIdType: number;
    isEnglish: boolean;
  }): Handle<'deid model'>;
  findTextIdentifiers(model: Handle<'deid model'>, text: Buffer, knownValues: string[]): Float64Array;
  /** The known values of a note are its `columnCount` cells from `firstColumn`. */
  createDeidAnnotator(
    model: Handle<'deid model'>,
    firstColumn: number,
    columnCount: number,
  ): Handle<'annotator'>;
  trainTagger(
    request: TaggerSettings & {
      /** `spans` has a start, an end and a type index for each span. */
      examples: { text: string; spans: Uint32Array }[];
      words: Uint8Array;
      typeCount: number;
    },
  ): Job<NativeTraining>;
}

export const loadNative = loadAddon<Exports>;
