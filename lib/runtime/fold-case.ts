import { normalizeUnicode } from './normalize-unicode.js';

/** Returns a comparison key that is independent of letter case and Unicode normalization form. */
export function foldCase(text: string): string {
  return normalizeUnicode(text, 'NFKC').toLowerCase();
}
