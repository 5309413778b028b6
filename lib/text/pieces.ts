import { createScanOptions, loadNative } from './native.js';
import { type LocatedWord, PLAIN_WORD, type Tokenizer } from './tokenizers/tokenizer.js';

/** A word, a run of punctuation, or a run of punctuation that ends a sentence. Offsets are in UTF-16 units. */
export interface Piece {
  kind: 'word' | 'punctuation' | 'stop';
  /** The tokenizer's output for a word, or the original text for punctuation. */
  text: string;
  start: number;
  end: number;
}

const ALPHANUMERIC_SPAN = /[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?/su;
const PUNCTUATION = /[^\p{L}\p{M}\p{N}]+/gu;
/** A period after one of these abbreviations rarely ends a sentence. */
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}/])(?:drs?|mrs?|prof|st|vs|approx|fig|cf|al|(?:[a-z]\.)+[a-z]|[cehs])$/iu;

/**
 * If the tokenizer has no `locateWords`, every word gets the span from the chunk's first to its last letter or
 * digit.
 */
function locateWords(chunk: string, tokenizer: Tokenizer): LocatedWord[] {
  if (tokenizer.locateWords) return tokenizer.locateWords(chunk);
  const span = ALPHANUMERIC_SPAN.exec(chunk);
  const start = span?.index ?? 0;
  return tokenizer.tokenize(chunk).map((word) => ({ word, start, end: start + (span?.[0] ?? chunk).length }));
}

function isSentenceEnd(chunk: string, start: number, end: number): boolean {
  const punctuation = chunk.slice(start, end);
  if (!/[.!?׃。]/.test(punctuation) || /[,;:]$/.test(punctuation)) return false;
  const precedingText = chunk.slice(Math.max(0, start - 12), start);
  // Inside a chunk, as in "fever.Denies", a sentence end requires three letters before it and two after it.
  if (
    end < chunk.length &&
    !(/\p{L}{3}$/u.test(precedingText) && /^\p{L}{2}/u.test(chunk.slice(end, end + 4)))
  )
    return false;
  return !(punctuation.startsWith('.') && ABBREVIATION.test(precedingText));
}

/** Returns the words and punctuation of `chunk`, in order. */
export function splitChunkIntoPieces(chunk: string, tokenizer: Tokenizer): Piece[] {
  const pieces: Piece[] = [];
  let consumed = 0;
  const addPunctuation = (endOffset: number): void => {
    if (endOffset <= consumed || PLAIN_WORD.test(chunk)) return;
    for (const { 0: text, index } of chunk.slice(consumed, endOffset).matchAll(PUNCTUATION)) {
      const [start, end] = [consumed + index, consumed + index + text.length];
      pieces.push({ kind: isSentenceEnd(chunk, start, end) ? 'stop' : 'punctuation', text, start, end });
    }
  };
  for (const { word, start, end } of locateWords(chunk, tokenizer)) {
    addPunctuation(start);
    pieces.push({ kind: 'word', text: word, start, end });
    consumed = end;
  }
  addPunctuation(chunk.length);
  return pieces;
}

/** Returns the pieces of `text`, with offsets into it. For a corpus, lib/corpus is much faster. */
export function splitTextIntoPieces(text: string, tokenizer: Tokenizer): Piece[] {
  const bytes = Buffer.from(text);
  const { chunks, offsets } = loadNative().findChunks(bytes, createScanOptions(tokenizer.folding));
  let chunkOffset = 0;
  return chunks.flatMap((chunk, i) => {
    chunkOffset += bytes.toString('utf8', i === 0 ? 0 : offsets[i - 1], offsets[i]).length;
    return splitChunkIntoPieces(chunk, tokenizer).map((piece) => ({
      ...piece,
      start: chunkOffset + piece.start,
      end: chunkOffset + piece.end,
    }));
  });
}

/** Returns the words of a short `text`, such as a lexicon term. */
export function tokenizeText(text: string, { folding, tokenize }: Tokenizer): string[] {
  return loadNative()
    .findChunks(Buffer.from(text), createScanOptions(folding))
    .chunks.flatMap((chunk) => tokenize(chunk));
}
