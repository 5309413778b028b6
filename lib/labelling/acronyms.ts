// Decides which upper-case words of terms match only in upper case.

import { readFileSync } from 'node:fs';

/** Acronyms that spell a title, a unit, a name or a word that data/common-words.txt lacks or that is longer. */
const AMBIGUOUS_ACRONYMS = `ms mr dr mg ml mm cm cc ed ace ana ash cam chad dish fish lad mac mat max med men pace pan pat pro
  ram rice rod sam tab ted ten tom van will may bell hope camp child crest charge stamp start smart clear prime`;
/** A list that is written in upper case means these as words. */
const CLINICAL_WORDS = `pain gout rash fall flu acne ache burn coma cyst lump mass sore itch lung bone skin knee hip foot eye ear
  neck back weak clot scar wart drug beer wine limp mole boil lice pus gas numb deaf tics sob`;
/** Few longer acronyms are words, and many longer words are in lists written in upper case. */
const MAX_COMMON_WORD_LENGTH = 4;

let ambiguousWords: Set<string> | undefined;

function loadAmbiguousWords(): Set<string> {
  const commonWords = readFileSync(new URL('../../data/common-words.txt', import.meta.url), 'utf8');
  const shortWords = commonWords.match(new RegExp(`^[a-z]{2,${MAX_COMMON_WORD_LENGTH}}$`, 'gm')) as string[];
  return new Set([...shortWords, ...AMBIGUOUS_ACRONYMS.split(/\s+/)]).difference(
    new Set(CLINICAL_WORDS.split(/\s+/)),
  );
}

/** Whether `rawWord` is an acronym, such as "ALL", whose lower-case form is a common word. */
export function isAmbiguousAcronym(rawWord: string): boolean {
  if (!/^[A-Z]{2,6}$/.test(rawWord)) return false;
  ambiguousWords ??= loadAmbiguousWords();
  return ambiguousWords.has(rawWord.toLowerCase());
}
