import { OptionError } from '../runtime/errors.js';
import type { Deidentifier } from './deidentifier.js';
import { resolveKey } from './key.js';
import type { StageSettings } from './options.js';
import { SurrogateGenerator } from './surrogates.js';
import type { Identifier } from './types.js';

export interface DeidentifiedText {
  text: string;
  /** Where the replacements are in `text`. */
  identifiers: Identifier[];
}

/** A text before replacement. */
export interface FoundText {
  text: string;
  identifiers: Identifier[];
  /** Empty if it is unknown. */
  patient: string;
}

export interface SurrogateSettings {
  key: Uint8Array;
  dayFirst: boolean;
}

export type Replacer = (found: FoundText) => DeidentifiedText;

/** Masks each identifier for which `createSurrogate` gives nothing. */
function replaceIdentifiers(
  text: string,
  identifiers: Identifier[],
  createSurrogate?: (type: string, original: string) => string | undefined,
): DeidentifiedText {
  let [result, offset] = ['', 0];
  const replacements = identifiers.map(({ type, start, end }) => {
    const replacement = createSurrogate?.(type, text.slice(start, end)) ?? `[**${type}**]`;
    result += text.slice(offset, start) + replacement;
    offset = end;
    return { type, start: result.length - replacement.length, end: result.length };
  });
  return { text: result + text.slice(offset), identifiers: replacements };
}

/** Returns undefined if identifiers are to be masked. */
export function resolveSurrogateSettings(
  model: Deidentifier,
  settings: Pick<StageSettings, 'replace' | 'key' | 'keyFile' | 'dayFirst'>,
): SurrogateSettings | undefined {
  if (settings.replace === 'mask') {
    const unusedOption = (['key', 'keyFile'] as const).find((option) => settings[option] !== undefined);
    if (unusedOption)
      throw new OptionError(
        unusedOption,
        (formatOption) => `requires ${formatOption('replace', 'surrogate')}`,
      );
    return undefined;
  }
  // The key is copied, because cloning it for a worker would clone the rest of a pooled buffer too.
  return {
    key: Uint8Array.from(resolveKey(settings)),
    dayFirst: settings.dayFirst ?? model.language !== 'en',
  };
}

/** Without `settings`, identifiers are masked. */
export function createReplacer(settings: SurrogateSettings | undefined): Replacer {
  if (!settings) return ({ text, identifiers }) => replaceIdentifiers(text, identifiers);
  const { key, dayFirst } = settings;
  return ({ text, identifiers, patient }) => {
    if (identifiers.length === 0) return { text, identifiers };
    const generator = new SurrogateGenerator(key, patient ? `patient:${patient}` : `text:${text}`, dayFirst);
    return replaceIdentifiers(text, identifiers, (type, original) =>
      generator.createSurrogate(type, original),
    );
  };
}
