// Splits a chunk as spaCy's English tokenizer does: strips prefixes and suffixes, including contractions and
// units, then splits the remainder at infixes. The scanner folds every digit to 0, so no rule can distinguish
// digits.

import { paper } from './paper.js';
import { PLAIN_WORD, type Tokenizer } from './tokenizer.js';

const PUNCTUATION = String.raw`,:;!?¿¡()\[\]{}<>_#*&…·'"“”‘’\x60´„«»\p{So}`;
const PREFIX = new RegExp(String.raw`^(?:[${PUNCTUATION}§%=—–\p{Sc}]|\+(?!\d)|\.{2,})`, 'u');
const UNIT =
  'k?m[²³]?|[dcm]m[²³]?|ha|µm|nm|yd|in|ft|[kmµ]?g|t|lb|oz|m/s|km/h|kmh|mph|mbar|[kmgt]b|[%+\\p{Sc}]';
const SUFFIX = new RegExp(
  String.raw`(?:['’]s|[${PUNCTUATION}—–]|\.{2,}|(?<=\d)(?:${UNIT})|(?<=[\p{L}\d%²+|${PUNCTUATION}-])\.)$`,
  'u',
);
const INFIX =
  /\.{2,}|[…\p{So}]|(?<=\d)[-+*^](?=[\d-])|(?<=\p{L}),(?=\p{L})|(?<=[\p{L}\d])(?:-{1,3}|[–—~:<>=/])(?=\p{L})|(?<=[\p{L}'"])\.(?=['"])/u;
/** A URL, or text with the same shape, such as "fever.she". It is not split at infixes. */
const URL_PATTERN =
  /^(?:\w+:\/\/)?(?:\S+@)?(?:[\p{L}\d](?:[\p{L}\d_-]{0,62}[\p{L}\d])?\.)+\p{L}{2,63}(?::\d{2,5})?(?:[/?#]\S*)?$/u;

const SUBJECT = 'i|you|he|she|it|we|they|who|what|when|where|why|how|there|that|this|these|those';
const VERB =
  'ca|could|do|does|did|had|may|might|must|need|ought|sha|should|wo|would|ai|are|is|was|were|have|has|dare';
/** Each pattern captures the resulting tokens. */
const CONTRACTIONS = [
  new RegExp(`^(${VERB})(n['’]?t)$`),
  new RegExp(`^(${SUBJECT}|could|might|must|should|would)(['’]?(?:ll|d|ve))$`),
  /^(you|we|they|who|what|there)(['’]?re)$/,
  /^(he|she|who|what|there|that)(s)$/,
  /^(i)(['’]?m)$/,
  /^(can)(not)$/,
  /^(gon|got)([nt]a)$/,
  /^(\d\d?)([ap]m|[ap]\.m\.)$/,
];
const ANY_CONTRACTION = new RegExp(CONTRACTIONS.map(({ source }) => source).join('|'));
/** Matches most distinct chunks. Unless its letters are a contraction, such a chunk is one word. */
const PUNCTUATED_WORD = /^([a-z]+)[.,]?$/;
/** Words that match a split rule but are single tokens. */
const UNSPLIT_WORDS = new Set('w/o and/or ill hell shell shed well were whore'.split(' '));
/** Longer chunks are not words, and stripping their affixes one at a time would take quadratic time. */
const MAX_CHUNK_LENGTH = 300;

function splitSpecialCase(text: string): string[] | undefined {
  if (UNSPLIT_WORDS.has(text)) return [text];
  if (text.length > 9 || !ANY_CONTRACTION.test(text)) return undefined;
  return CONTRACTIONS.find((contraction) => contraction.test(text))
    ?.exec(text)
    ?.slice(1);
}

function splitChunk(chunk: string): string[] {
  const suffixes: string[] = [];
  for (let text = chunk; ;) {
    const specialCase = splitSpecialCase(text);
    if (specialCase) return [...specialCase, ...suffixes];
    if (PLAIN_WORD.test(text) || text.length > MAX_CHUNK_LENGTH) return [text, ...suffixes];
    const prefix = PREFIX.exec(text)?.[0] ?? '';
    const suffix = SUFFIX.exec(text.slice(prefix.length))?.[0] ?? '';
    if (prefix === '' && suffix === '')
      return [...(URL_PATTERN.test(text) ? [text] : text.split(INFIX)), ...suffixes];
    text = text.slice(prefix.length, text.length - suffix.length);
    suffixes.unshift(suffix);
  }
}

/** Applies the `paper` tokenizer to each token from `splitChunk`. */
export const spacy: Tokenizer = {
  folding: 'case and digits',
  tokenize(chunk) {
    const word = PUNCTUATED_WORD.exec(chunk)?.[1];
    if (word) return splitSpecialCase(word) ?? [word];
    return splitChunk(chunk.toLowerCase()).flatMap((part) => paper.tokenize(part));
  },
};
