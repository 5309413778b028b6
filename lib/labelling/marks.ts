// Converts the tokenizer's pieces to the matcher's input: words, each with a bit mask of the punctuation marks
// that precede it.

import { findStemRange, foldAccents } from '../lexicon/word-forms.js';
import { type Piece, splitChunkIntoPieces } from '../text/pieces.js';
import type { Tokenizer } from '../text/tokenizers/tokenizer.js';
import { findSign, normalizeBoxes, SIGNS } from './signs.js';

/** In the order of `Mark` in native/labelling/token.h. */
const MARK_PATTERNS = [/[,،，]/, /[;|]/, /[:：]/, /[([{]/, /[)\]}]/, /[-‐‑–—=→]/, /\?/, /[<≤]/, /[>≥]/];
const [COMMA, COLON, STOP, INITIAL, BULLET, JOINED, CELL, PERCENT] = [0, 2, 9, 10, 11, 12, 13, 14].map(
  (bit) => 1 << bit,
);

const CELL_BORDER = /[|│…]|\.{3}|_{3}/;
const LIST_ITEM_START = /^(?:[-–—*•·◦▪#]|\d\d?[.)](?!\d))/;
/**
 * The period of an initial or of one of these abbreviations ends a sentence only before a capital letter. None may
 * be longer than `SPELLING_DEPENDENT_SHAPE` in chunk-shapes.ts allows.
 */
const ABBREVIATION = new RegExp(
  `(?:^|[^\\p{L}\\p{N}/])(?:\\p{L}|${`hx sx dx tx fx pt abd neg pos prev poss prob susp sig signif evid bilat lt rt ant post lat med sup inf ext
    freq occ min mod sev decr incr dec inc gen abn nml prox dist cerv vag gyn neuro psych ortho card
    fam pulm resp vasc periph chr assoc incl esp hep vit staph strep spp wt yr yrs mo wk alt enf sd ca izq dcha`.replace(
    /\s+/g,
    '|',
  )})\\.$`,
  'u',
);

export function isDigit(chunk: string, index: number): boolean {
  const code = chunk.charCodeAt(index);
  return code >= 48 && code <= 57;
}

const markCache = new Map<string, number>();

function computeMarks(chunk: string, { kind, text, start, end }: Piece): number {
  let marks = markCache.get(text);
  if (marks === undefined) {
    marks = MARK_PATTERNS.reduce((mask, pattern, bit) => (pattern.test(text) ? mask | (1 << bit) : mask), 0);
    marks |= (CELL_BORDER.test(text) ? CELL : 0) | (text.includes('%') ? PERCENT : 0);
    if (text.length === 1) markCache.set(text, marks);
  }
  if (end === chunk.length && text === '.' && ABBREVIATION.test(chunk.slice(-8))) return INITIAL;
  if (kind === 'stop') return marks | STOP;
  if (start > 0 && end < chunk.length && /^[-‐‑–]$/.test(text)) return marks | JOINED;
  return isDigit(chunk, start - 1) && isDigit(chunk, end) ? marks & ~(COMMA | COLON) : marks;
}

/** Calls `visit` for each word and sign of `chunk`. Returns the marks after the last one. */
export function visitWords(
  rawChunk: string,
  tokenizer: Tokenizer,
  visit: (word: Piece, marks: number) => void,
): number {
  const chunk = rawChunk.includes(']') || rawChunk.includes(')') ? normalizeBoxes(rawChunk) : rawChunk;
  let marks = LIST_ITEM_START.test(chunk) ? BULLET : 0;
  for (const piece of splitChunkIntoPieces(chunk, tokenizer)) {
    const word = piece.kind === 'word' ? piece : findSign(chunk, piece);
    if (!word) {
      marks |= computeMarks(chunk, piece);
    } else if (word === piece) {
      visit(word, marks);
      marks = 0;
    } else {
      const computeRangeMarks = (start: number, end: number): number =>
        computeMarks(chunk, { kind: 'punctuation', text: chunk.slice(start, end), start, end });
      visit(word, marks | computeRangeMarks(piece.start, word.start));
      marks =
        computeRangeMarks(word.end, piece.end) | (piece.kind === 'stop' && word.text !== '?' ? STOP : 0);
      // "ER-/PR+" is a list, and the dash of "Fever- no" separates a field from its value.
      if (chunk[word.end] === '/') marks |= COMMA;
      if (word.text === '⁻') marks |= computeRangeMarks(word.start, word.end);
    }
  }
  return marks;
}

/** Returns the form in which `word` matches a term that lacks its accents or clitics, and its offset in the word. */
export function findStem(chunk: string, word: Piece, tokenizer: Tokenizer): [stem: string, offset: number] {
  const rawWord = chunk.slice(word.start, word.end);
  if (SIGNS.includes(word.text)) return [word.text, 0];
  const [start, end] = findStemRange(rawWord);
  const stem = end - start < rawWord.length ? tokenizer.tokenize(rawWord.slice(start, end))[0] : word.text;
  return [foldAccents(stem), start];
}
