// Punctuation that the matcher treats as a word, because it has meaning by itself.

import type { Piece } from '../text/pieces.js';

/** The stem of any English adverb, so that a pattern can match those that the rules do not list. */
export const ADVERB_STEM = '…ly';

/** "⁺" and "⁻" are the signs that end "HER2+" and "HER2-". "[" may be the start of a box. */
export const SIGNS = ['-', '+', '?', '(-)', '(+)', '⁺', '⁻', '☐', '☒', '[', ADVERB_STEM];

const BOX = /[[(][x✓✔√][\])]|\[[*]\]|\[_{0,3}\]|\(_{0,3}\)(?!\S)/gi;
const BOX_CHARACTER = /[☐□❏◻☒☑✓✔√✅⊠■]\0*/;
const EMPTY_BOX_CHARACTER = /[☐□❏◻]/;
const BRACKETED_SIGN = /[([][-−–+][)\]]/;
/** Matches only a sign that does not directly follow a word, so not the hyphen of "non-tender". */
const LEADING_SIGN = /(?:^|[,;:([])([-−+?])$/;

/** Replaces each box made of brackets by one box character and padding, so that its "x" is not a word. */
export function normalizeBoxes(chunk: string): string {
  return chunk.replace(BOX, (box) => (/^._*.$/.test(box) ? '☐' : '☒').padEnd(box.length, '\0'));
}

/** Returns the first sign in a punctuation piece of `chunk` as a word, or undefined if there is none. */
export function findSign(chunk: string, { text, start, end }: Piece): Piece | undefined {
  if (text.length === 1 && ',.:;/)'.includes(text)) return undefined;
  const createSign = (sign: string, index: number, length = 1): Piece => ({
    kind: 'word',
    text: sign,
    start: start + index,
    end: start + index + length,
  });
  if (start > 0) {
    if (/^[+⁺]/.test(text)) return createSign('⁺', 0);
    // A minus sign before punctuation cannot be a dash.
    if (/^[-−–⁻][,.;/)]/.test(text) && !/^\p{N}/u.test(chunk.slice(end, end + 1)))
      return createSign('(-)', 0);
    if (end === chunk.length && /^[-‐−⁻]$/.test(text)) return createSign('⁻', 0);
  }
  const box = BOX_CHARACTER.exec(text);
  if (box) return createSign(EMPTY_BOX_CHARACTER.test(box[0]) ? '☐' : '☒', box.index, box[0].length);
  const bracketed = BRACKETED_SIGN.exec(text);
  if (bracketed) return createSign(bracketed[0][1] === '+' ? '(+)' : '(-)', bracketed.index, 3);
  if (end === chunk.length && /[[(]$/.test(text)) return createSign('[', text.length - 1);
  if (chunk === '+') return createSign('+', 0);
  const sign = text.length === 1 && start > 0 ? undefined : LEADING_SIGN.exec(text)?.[1];
  if (!sign || !/^\p{L}/u.test(chunk.slice(end, end + 2))) return undefined;
  return createSign(sign.replace('−', '-'), text.length - 1);
}
