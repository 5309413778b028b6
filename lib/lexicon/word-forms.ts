// The spellings of a word that labelling treats as equal.

const LATIN_OR_GREEK_DIACRITIC = /(?<=[\p{sc=Latin}\p{sc=Greek}][\u0300-\u036f]?)[\u0300-\u036f]/gu;
const HEBREW_POINT = /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]/g;
const LETTER_FOLDINGS: Record<string, string> = { æ: 'ae', œ: 'oe', ß: 'ss', ł: 'l', ı: 'i' };
const MAX_FOLDED_LENGTH = 100;
const POSSESSIVE = /(?<=\p{L}{2})['’]s$/iu;
/** The elided articles and pronouns of French, Italian and Catalan. */
const ELISION = /^(?:[cdjlmnst]|qu|un|(?:a|da|de|ne|su)ll)['’](?=\p{L}{3})/iu;

/**
 * Removes accents, and expands ligatures and full-width letters, in a lower-case `word`. Keeps two distinctions of
 * Spanish: "ñ" (año, ano) and "sí" (yes, if).
 */
export function foldAccents(word: string): string {
  if (!/\P{ASCII}/u.test(word) || word === 'sí' || word.length > MAX_FOLDED_LENGTH) return word;
  return word
    .replace(/[^ñ]+/g, (part) => part.normalize('NFKD').replace(LATIN_OR_GREEK_DIACRITIC, ''))
    .replace(HEBREW_POINT, '')
    .replace(/[æœßłı]/g, (letter) => LETTER_FOLDINGS[letter])
    .normalize('NFC');
}

/** Returns the range of `rawWord` without an elided article or a possessive: "l'asthme", "Crohn's". */
export function findStemRange(rawWord: string): [start: number, end: number] {
  return [ELISION.exec(rawWord)?.[0].length ?? 0, rawWord.length - (POSSESSIVE.test(rawWord) ? 2 : 0)];
}
