import { escapeControlCharacters } from '../tables/escape.js';
import { FONT_SIZE } from './style.js';

/** Returns the approximate advance of `character` in Helvetica, in em. */
function estimateCharacterWidth(character: string): number {
  if (/[ijlft.,:;|!'/() -]/.test(character)) return 0.31;
  if (/[mwMW%@…]/.test(character)) return 0.9;
  if (/\p{Lu}/u.test(character)) return 0.72;
  return character >= '\u2e80' ? 1 : 0.57;
}

/** Returns the approximate width of `text` at FONT_SIZE, in pixels. */
export function estimateLabelWidth(text: string): number {
  return FONT_SIZE * [...text].reduce((sum, character) => sum + estimateCharacterWidth(character), 0);
}

/** Replaces the characters that XML forbids, and truncates `text` to about `maxPixels`. */
export function truncateLabel(text: string, maxPixels = Number.POSITIVE_INFINITY): string {
  const label = escapeControlCharacters(text)
    .toWellFormed()
    .replace(/[\ufffe\uffff]/g, '\ufffd');
  if (estimateLabelWidth(label) <= maxPixels) return label;
  let [prefix, width] = ['', estimateLabelWidth('…')];
  for (const character of label) {
    width += estimateLabelWidth(character);
    if (width > maxPixels) break;
    prefix += character;
  }
  return `${prefix}…`;
}
