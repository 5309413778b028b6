// Lists the word sequences that match a term.

import { foldAccents } from '../lexicon/word-forms.js';
import type { Tokenizer } from '../text/tokenizers/tokenizer.js';
import { isAmbiguousAcronym } from './acronyms.js';
import { findStem, visitWords } from './marks.js';
import { SIGNS } from './signs.js';

const MAX_SPELLING_COUNT = 32;
/** The bits of `Phrase::acronyms` in native/labelling/phrase_trie.h that a JavaScript integer holds. */
const MAX_ACRONYM_INDEX = 30;
const PLAIN_PHRASE = /^[a-z]+(?: [a-z]+)*$/;
const POSITIVE_FORMS = ['⁺', '(+)', '+', 'positive', 'pos', '⁺ ve', '+ ve', 'positivo', 'positiva'];
const NEGATIVE_FORMS = ['⁻', '(-)', 'negative', 'neg', 've', '- ve', 'negativo', 'negativa'];
const SIGN_FORMS: Record<string, string[]> = {
  '⁺': POSITIVE_FORMS,
  '(+)': POSITIVE_FORMS,
  '⁻': NEGATIVE_FORMS,
  '(-)': NEGATIVE_FORMS,
};

export interface Spelling {
  /** Each word is followed by a space. */
  words: string;
  /** A bit for each word that must be in upper case. */
  acronyms: number;
}

interface TermWord {
  /** The first is the word as the term has it. */
  forms: string[];
  isAcronym: boolean;
  /** Whether the word may also be written as one with the previous word: "covid-19", "B 12". */
  canJoin: boolean;
}

function splitTerm(
  chunks: string[],
  tokenizer: Tokenizer,
  isUpperCasePhrase: boolean,
): { words: TermWord[]; marks: number } {
  const words: TermWord[] = [];
  let [interiorMarks, pendingMarks] = [0, 0];
  for (const [chunkIndex, chunk] of chunks.entries()) {
    const trailingMarks = visitWords(chunk, tokenizer, (word, marks) => {
      const isDash = word.text === '⁻' && chunkIndex + 1 < chunks.length && /^\p{Ll}+.$/u.test(chunk);
      if (isDash || word.text === '[') return;
      if (words.length > 0) interiorMarks |= pendingMarks | marks;
      pendingMarks = 0;
      const [text, rawWord] = [foldAccents(word.text), chunk.slice(word.start, word.end)];
      const isSuffix = words.length > 0 && (word.text !== '+' || chunkIndex + 1 === chunks.length);
      const forms = (isSuffix && SIGN_FORMS[word.text === '+' ? '⁺' : word.text]) || [
        SIGNS.includes(word.text) ? word.text : text,
        findStem(chunk, word, tokenizer)[0],
        text.replace(/^(\p{L}+)(\d+)$/u, '$1 $2'),
      ];
      const previous = words.at(-1)?.forms[0] ?? '';
      words.push({
        forms: [...new Set(forms)],
        isAcronym: !isUpperCasePhrase && isAmbiguousAcronym(rawWord),
        canJoin: /^\p{L}+$/u.test(previous) && (chunk[word.start - 1] === '-' || /^\d+$/.test(text)),
      });
    });
    pendingMarks |= trailingMarks;
  }
  return { words: words.some(({ forms }) => !SIGNS.includes(forms[0])) ? words : [], marks: interiorMarks };
}

/** Splits `phrase` as the scanner splits a note, but keeps its case. */
function splitChunks(phrase: string): string[] {
  return phrase.split(/[\s\u0085]+/).filter((chunk) => chunk !== '');
}

/** Returns no spellings if `term` has no words. `marks` is the punctuation between its words. */
export function listSpellings(term: string, tokenizer: Tokenizer): { spellings: Spelling[]; marks: number } {
  const chunks = splitChunks(term);
  if (PLAIN_PHRASE.test(term))
    return {
      spellings: [{ words: `${chunks.flatMap(tokenizer.tokenize).join(' ')} `, acronyms: 0 }],
      marks: 0,
    };
  const { words, marks } = splitTerm(chunks, tokenizer, chunks.length > 1 && !/\p{Ll}/u.test(term));
  let spellings: Spelling[] = words.length > 0 ? [{ words: '', acronyms: 0 }] : [];
  for (const { forms, isAcronym, canJoin } of words) {
    spellings = spellings
      .flatMap(({ words: prefix, acronyms }) => {
        const index = isAcronym ? prefix.split(' ').length - 1 : Infinity;
        const bit = index <= MAX_ACRONYM_INDEX ? 1 << index : 0;
        const separate = forms.map((form) => ({ words: `${prefix}${form} `, acronyms: acronyms | bit }));
        return canJoin ? [...separate, { words: `${prefix.trimEnd()}${forms[0]} `, acronyms }] : separate;
      })
      .slice(0, MAX_SPELLING_COUNT);
  }
  return { spellings, marks };
}

/** Returns the words of a trigger's phrase, which may be a single sign. */
export function splitTriggerPhrase(phrase: string, tokenizer: Tokenizer): string[] {
  if (SIGNS.includes(phrase)) return [phrase];
  if (PLAIN_PHRASE.test(phrase)) return phrase.split(' ').flatMap(tokenizer.tokenize);
  const words: string[] = [];
  for (const chunk of splitChunks(phrase))
    visitWords(chunk, tokenizer, ({ text }) => words.push(SIGNS.includes(text) ? text : foldAccents(text)));
  return words;
}
