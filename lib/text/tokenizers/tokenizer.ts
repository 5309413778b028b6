import type { Folding } from '../native.js';

/** Returns the words of `chunk`, a run of characters between white space. Called once per distinct chunk. */
export type Tokenize = (chunk: string) => string[];

/** A word and its offsets in its chunk, in UTF-16 code units. */
export interface LocatedWord {
  word: string;
  start: number;
  end: number;
}

export interface Tokenizer {
  /**
   * The strongest folding that does not change the output of `tokenize`. Stronger folding gives fewer distinct
   * chunks.
   */
  folding: Folding;
  tokenize: Tokenize;
  /** Applies `tokenize` to each line of `chunks`, and separates a line's words by tabs. It builds no string per chunk. */
  tokenizeBatch?(chunks: string): string;
  /** Returns the words of `tokenize` with their offsets. Defined by tokenizers that track offsets. */
  locateWords?(chunk: string): LocatedWord[];
}

/** Matches most distinct chunks, which tokenizers can return unchanged as a fast path. */
export const PLAIN_WORD = /^[a-z]+$/;
