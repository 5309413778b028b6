import { paper } from './paper.js';
import { spacy } from './spacy.js';
import type { Tokenizer } from './tokenizer.js';
import { words } from './words.js';

export const TOKENIZERS = {
  paper,
  spacy,
  words,
  whitespace: { folding: 'none', tokenize: (chunk) => [chunk] },
} satisfies Record<string, Tokenizer>;

export type TokenizerName = keyof typeof TOKENIZERS;
export const TOKENIZER_NAMES = Object.keys(TOKENIZERS) as TokenizerName[];
