// Selects the tokenizer for a model's input text.

import { isDeepStrictEqual } from 'node:util';
import { OptionError } from '../runtime/errors.js';
import { formatCount } from '../runtime/number-format.js';
import { createVariant, restoreVariant, type Variant } from '../text/variants.js';
import type { ModelState } from './model.js';
import { EXTERNAL_MODEL_TOKENIZER, type TokenizerOverrides } from './options.js';

/**
 * Returns the model's own tokenizer. A model from another toolkit records none, so it uses `overrides`, and
 * defaults to the whitespace tokenizer as those toolkits do.
 * @internal
 */
export function resolveVariant({ settings, variant }: ModelState, overrides: TokenizerOverrides): Variant {
  const requested = createVariant({
    tokenizer: overrides.tokenizer ?? EXTERNAL_MODEL_TOKENIZER,
    lemmatize: overrides.lemmatize ?? false,
    stopWords: overrides.stopWords,
  });
  if (!settings) return requested;
  const customTokenizer = typeof overrides.tokenizer === 'function' ? overrides.tokenizer : undefined;
  for (const option of ['tokenizer', 'lemmatize', 'stopWords'] as const) {
    if (overrides[option] === undefined) continue;
    // A function's hash depends on its source formatting, so any function matches a recorded function.
    if (option === 'tokenizer' && customTokenizer && settings.tokenizer.startsWith('function ')) continue;
    const [received, expected] = [requested.settings[option], settings[option]];
    if (!isDeepStrictEqual(received, expected)) {
      throw new OptionError(
        option,
        `(${formatSetting(received)}) differs from the model's setting (${formatSetting(expected)}), which is always used; omit it`,
      );
    }
  }
  return variant ?? restoreVariant(settings, customTokenizer);
}

function formatSetting(value: unknown): string {
  return Array.isArray(value)
    ? `a list of ${formatCount(value.length, 'word')}`
    : JSON.stringify(value).slice(0, 60);
}
