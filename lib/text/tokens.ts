import { createArgumentError } from '../runtime/arguments.js';
import { parseOptions } from '../runtime/options.js';
import { type TokensOptions, tokensSchema } from './options.js';
import { tokenizeText } from './pieces.js';
import { createVariant } from './variants.js';

/** Returns the words of a short `text` in order, tokenized as `count` does. */
export function tokens(text: string, options?: TokensOptions): string[] {
  if (typeof text !== 'string') throw createArgumentError('text', 'a string', text, 'BAD_VALUE');
  return tokenizeText(text, createVariant(parseOptions(tokensSchema, options)));
}
