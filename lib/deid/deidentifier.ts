import { convertNativeError, type Handle } from '../runtime/addon.js';
import { LexitailError } from '../runtime/errors.js';
import { loadNative, NO_TYPE, PROPAGATIONS } from './native.js';
import { findStandardType, PATTERN_TYPES } from './types.js';

/** @internal */
export interface ModelData {
  language: string | null;
  /** The tagger's types come first, in the order of its labels. */
  types: string[];
  /** By pattern: the type of its matches. A pattern that is absent is only a feature of the tagger. */
  patterns: Record<string, string>;
  /** The types of a known value without digits, and with them. */
  knownTypes: [string, string];
  words: Uint8Array;
  weights: Uint8Array;
}

/** The word list is English, so in another language only a capital tells a name from an ordinary word. */
function choosePropagation(type: string, isEnglish: boolean): number {
  const standardType = findStandardType(type);
  if (!isEnglish) return standardType === 'NAME' ? PROPAGATIONS.capitalizedWords : PROPAGATIONS.none;
  if (standardType === 'NAME') return PROPAGATIONS.allWords;
  const isRepeated = standardType === 'FACILITY' || standardType === 'LOCATION' || standardType === 'ID';
  return isRepeated ? PROPAGATIONS.rareWords : PROPAGATIONS.none;
}

/** A model from `trainDeidentifier` or `readDeidentifier`. Disposal frees its native memory early. */
export class Deidentifier implements Disposable {
  /** The ISO 639-1 code of the language of its examples, or null if that was not identified. */
  readonly language: string | null;
  /** The types of the identifiers that it finds. */
  readonly types: readonly string[];
  /** @internal */
  readonly data: ModelData;
  #handle: Handle<'deid model'> | undefined;

  /** @internal */
  constructor(data: ModelData) {
    const { types, patterns, knownTypes } = data;
    this.data = data;
    this.language = data.language;
    this.types = types;
    try {
      this.#handle = loadNative().loadDeidModel({
        words: data.words,
        weights: data.weights,
        patternTypes: Uint8Array.from(Object.keys(PATTERN_TYPES), (pattern) =>
          pattern in patterns ? types.indexOf(patterns[pattern]) : NO_TYPE,
        ),
        propagations: Uint8Array.from(types, (type) =>
          choosePropagation(type, (data.language ?? 'en') === 'en'),
        ),
        knownNameType: types.indexOf(knownTypes[0]),
        knownIdType: types.indexOf(knownTypes[1]),
        isEnglish: data.language === 'en',
      });
    } catch (error) {
      throw convertNativeError(error);
    }
  }

  /** @internal */
  getHandle(): Handle<'deid model'> {
    if (!this.#handle) throw new LexitailError('BAD_OPTION', 'model is disposed; read or train it again');
    return this.#handle;
  }

  [Symbol.dispose](): void {
    this.#handle?.[Symbol.dispose]();
    this.#handle = undefined;
  }
}
