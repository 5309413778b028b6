import { normalizeUnicode } from '../../runtime/normalize-unicode.js';
import type { LocatedWord, Tokenizer } from './tokenizer.js';

// A word may contain a period between digits, an apostrophe or geresh, and a gershayim, which is usually typed as
// an ASCII quote in Hebrew. Soft hyphens, joiners and direction marks are invisible, so they do not split words.
const WORD =
  /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:(?<=\p{N})\.(?=\p{N})|['’׳״]|(?<=[א-ת])["”](?=[א-ת])|[\u00ad\u200c-\u200f\u2060]+)[\p{L}\p{M}\p{N}]+)*/gu;
const IGNORED_CHARACTERS = /['’׳״"”\p{Cf}]/gu;

const LOWERCASE_ALPHANUMERIC = /^[a-z0-9]+$/;
/** Without it, most lines of a batch are their own word. */
const FINAL_PUNCTUATION = /[.,;:)]$/gm;
const OTHER_LINE = /^[a-z0-9]*[^a-z0-9\n].*/gm;

function normalizeWord(rawWord: string): string {
  return LOWERCASE_ALPHANUMERIC.test(rawWord)
    ? rawWord
    : normalizeUnicode(rawWord.replace(IGNORED_CHARACTERS, '').toLowerCase(), 'NFC');
}

function locateWords(chunk: string): LocatedWord[] {
  let end = 0;
  return (chunk.match(WORD) ?? []).map((rawWord) => {
    const start = chunk.indexOf(rawWord, end);
    end = start + rawWord.length;
    return { word: normalizeWord(rawWord), start, end };
  });
}

function tokenizeChunk(chunk: string): string[] {
  return LOWERCASE_ALPHANUMERIC.test(chunk) ? [chunk] : (chunk.match(WORD) ?? []).map(normalizeWord);
}

/** Converts to lower case, splits at punctuation, and keeps digits. */
export const words: Tokenizer = {
  folding: 'case',
  tokenize: tokenizeChunk,
  tokenizeBatch: (chunks) =>
    chunks.replace(FINAL_PUNCTUATION, '').replace(OTHER_LINE, (chunk) => tokenizeChunk(chunk).join('\t')),
  locateWords,
};
