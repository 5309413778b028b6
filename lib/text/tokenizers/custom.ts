import { OptionError } from '../../runtime/errors.js';
import type { Tokenize, Tokenizer } from './tokenizer.js';

function isWord(word: unknown): boolean {
  return typeof word === 'string' && !/[\t\n\r]/.test(word);
}

/** Wraps a user-defined `tokenize`, which receives each chunk unmodified except that placeholders are removed. */
export function createCustomTokenizer(tokenize: Tokenize): Tokenizer {
  return {
    folding: 'placeholders',
    tokenize(chunk) {
      const words: unknown = tokenize(chunk);
      if (!Array.isArray(words))
        throw new OptionError('tokenizer', `must return an array, not a value of type ${typeof words}`);
      if (!words.every(isWord))
        throw new OptionError('tokenizer', 'must return only strings without tabs or line breaks');
      return words.filter((word) => word !== '');
    },
  };
}
