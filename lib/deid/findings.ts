// Decodes the addon's findings, and refuses text in a language that the model lacks.

import { LexitailError, OptionError } from '../runtime/errors.js';
import { formatLanguageName, identifyLanguage } from '../text/language.js';
import type { Deidentifier } from './deidentifier.js';
import { unpackIdentifiers } from './packed-identifiers.js';
import type { Identifier } from './types.js';

/** Related languages are not told apart reliably in a shorter text. */
const MIN_CHECKED_LENGTH = 200;

/** Reads the findings of consecutive texts. */
export class FindingsReader {
  readonly #model: Deidentifier;
  readonly #checksLanguage: boolean;

  /** Throws if `language` is declared and is not the model's. */
  constructor(model: Deidentifier, language: string | undefined) {
    if (language !== undefined && model.language !== null && language !== model.language) {
      throw new OptionError(
        'language',
        (formatOption) =>
          `is ${language}, but the model is for ${formatLanguageName(model.language as string)}; create a model ` +
          `with deid train, and give it as ${formatOption('model')}`,
      );
    }
    this.#model = model;
    this.#checksLanguage = language === undefined && model.language !== null;
  }

  /** The number of values in the findings that start at `offset`. */
  static measureFindings(values: Float64Array, offset: number): number {
    return 2 + 3 * values[offset + 1];
  }

  /** `describeText` names the text in an error. */
  readIdentifiers(
    values: Float64Array,
    offset: number,
    text: string,
    describeText: () => string,
  ): Identifier[] {
    if (this.#checksLanguage) this.#assertLanguage(text, values[offset] === 1, describeText);
    const end = offset + FindingsReader.measureFindings(values, offset);
    return unpackIdentifiers(values.subarray(offset + 2, end), this.#model.types);
  }

  #assertLanguage(text: string, mayBeForeign: boolean, describeText: () => string): void {
    const expected = this.#model.language as string;
    if (expected === 'en' ? !mayBeForeign : mayBeForeign && text.length < MIN_CHECKED_LENGTH) return;
    const language = identifyLanguage([text]);
    if (language === undefined || language === expected) return;
    throw new LexitailError(
      'BAD_VALUE',
      (formatOption) =>
        `${describeText()} appears to be in ${formatLanguageName(language)}, and the model is for ` +
        `${formatLanguageName(expected)}, so identifiers would be missed; create a model with deid train and give ` +
        `it as ${formatOption('model')}, or, if the language was misidentified, set ${formatOption('language', expected)}`,
    );
  }
}
