import { normalizeUnicode } from '../../runtime/normalize-unicode.js';
import { PLAIN_WORD, type Tokenizer } from './tokenizer.js';

const NON_ALPHANUMERIC = /[^\p{L}\p{M}\p{N}\n]+/gu;
const NUMBERS_ONLY = /^\p{N}+$/gmu;
const NUMBER = /\p{N}/gu;

function tokenizeBatch(chunks: string): string {
  return normalizeUnicode(chunks.toLowerCase(), 'NFC')
    .replace(NON_ALPHANUMERIC, '')
    .replace(NUMBERS_ONLY, 'digit')
    .replace(NUMBER, 'D');
}

/** Quiroz et al.: no punctuation, `digit` for a number, and `D` for each digit within a word. */
export const paper: Tokenizer = {
  folding: 'case and digits',
  tokenize(chunk) {
    const word = PLAIN_WORD.test(chunk) ? chunk : tokenizeBatch(chunk);
    return word === '' ? [] : [word];
  },
  tokenizeBatch,
};
