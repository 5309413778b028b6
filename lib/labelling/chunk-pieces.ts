// Converts distinct chunks to `Pieces`, the matcher's input.

import { ByteWriter } from '../annotate/byte-writer.js';
import { PLAIN_WORD } from '../text/tokenizers/tokenizer.js';
import type { Variant } from '../text/variants.js';
import { type ChunkLayout, findChunkLayout } from './chunk-shapes.js';
import { findStem, visitWords } from './marks.js';
import type { Pieces } from './native.js';
import { parseQuantity } from './quantity.js';
import { ADVERB_STEM } from './signs.js';

/** Excludes nouns such as "anomaly", "belly" and "polydactyly". */
const ADVERB = /^.{3,}(?:al|[^aeiouyl]|e|ul)ly$/;
/** An apostrophe, or a character that is not printable ASCII. */
const STEM_CHARACTER = /[^ -&(-~]/;
const [LINE_FEED, PERIOD, DIGIT_ZERO, DIGIT_NINE, LETTER_L, LETTER_Y] = Buffer.from('\n.09ly');

/** Parses digits with at most one period. With at most 15 digits, the division rounds as `Number` does. */
function parsePlainNumber(bytes: Uint8Array, begin: number, end: number): number {
  let digits = 0;
  let divisor = 0;
  for (let i = begin; i < end; i++) {
    divisor = bytes[i] === PERIOD ? 1 : 10 * divisor;
    if (bytes[i] !== PERIOD) digits = 10 * digits + bytes[i] - DIGIT_ZERO;
  }
  return digits / (divisor || 1);
}

export class PieceWriter {
  readonly #tokenizer: Variant;
  readonly #words = new ByteWriter();
  #details = new Float64Array(64);
  #detailsLength = 0;
  #chunkCount = 0;

  constructor(tokenizer: Variant) {
    this.#tokenizer = tokenizer;
  }

  /** Parses the punctuation of `chunk`. */
  addChunk(chunk: string): void {
    const mayHaveStems = STEM_CHARACTER.test(chunk);
    const adverbStem = PLAIN_WORD.test(chunk) && ADVERB.test(chunk) ? ([ADVERB_STEM, 0] as const) : undefined;
    const trailingMarks = visitWords(chunk, this.#tokenizer, (word, marks) => {
      const { text, start, end } = word;
      const value = parseQuantity(chunk, start);
      const stem = mayHaveStems && Number.isNaN(value) ? findStem(chunk, word, this.#tokenizer) : adverbStem;
      const hasStem = stem !== undefined && stem[0] !== text;
      this.#words.writeText(hasStem ? `${text}\t${stem[0]}` : text);
      this.#endLine(marks, start, end, hasStem ? stem[1] : value);
    });
    this.#endChunk(trailingMarks);
  }

  /** Has the result of `addChunk` for the chunk from `begin` to `end` of `bytes`, without creating strings. */
  addChunkBytes(bytes: Buffer, begin: number, end: number, layout: ChunkLayout): void {
    const { lemmatize } = this.#tokenizer.settings;
    for (const word of layout.words) {
      const wordBegin = begin + word.start;
      const wordEnd = begin + word.end;
      if (word.sign) this.#words.writeText(word.sign);
      else if (!lemmatize) this.#words.writeRange(bytes, wordBegin, wordEnd);
      else this.#words.writeText(this.#tokenizer.tokenize(bytes.toString('latin1', wordBegin, wordEnd))[0]);
      let value = Number.NaN;
      if (word.isPlainNumber) value = parsePlainNumber(bytes, wordBegin, wordEnd);
      else if (bytes[wordBegin] <= DIGIT_NINE)
        value = parseQuantity(bytes.toString('latin1', begin, end), word.start);
      this.#endLine(word.marks, word.start, word.end, value);
    }
    this.#endChunk(layout.trailingMarks);
  }

  buildPieces(): Pieces {
    return {
      chunkCount: this.#chunkCount,
      words: this.#words.takeBytes(),
      details: this.#details.subarray(0, this.#detailsLength),
    };
  }

  #endChunk(trailingMarks: number): void {
    this.#endLine(trailingMarks, 0, 0, Number.NaN);
    this.#chunkCount++;
  }

  #endLine(marks: number, start: number, end: number, value: number): void {
    this.#words.writeByte(LINE_FEED);
    const offset = this.#detailsLength;
    if (offset === this.#details.length) {
      const resizedDetails = new Float64Array(4 * offset);
      resizedDetails.set(this.#details);
      this.#details = resizedDetails;
    }
    const details = this.#details;
    details[offset] = marks;
    details[offset + 1] = start;
    details[offset + 2] = end;
    details[offset + 3] = value;
    this.#detailsLength = offset + 4;
  }
}

/** Returns the pieces of `lines`, which has one chunk per line. */
export function tokenizeChunks(lines: Buffer, tokenizer: Variant): Pieces {
  const writer = new PieceWriter(tokenizer);
  for (let begin = 0, end = 0; begin < lines.length; begin = ++end) {
    while (lines[end] !== LINE_FEED) end++;
    const mayBeAdverb = lines[end - 1] === LETTER_Y && lines[end - 2] === LETTER_L;
    const layout = mayBeAdverb ? undefined : findChunkLayout(lines, begin, end);
    if (layout) writer.addChunkBytes(lines, begin, end, layout);
    else writer.addChunk(lines.toString('utf8', begin, end));
  }
  return writer.buildPieces();
}
