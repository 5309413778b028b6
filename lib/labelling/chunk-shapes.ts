// Parsing a chunk's punctuation is slow, and rarely depends on which letters and digits the chunk has. So it is done
// once for each shape: the chunk with "a" for each lower-case letter and "1" for each digit.

import { words as wordTokenizer } from '../text/tokenizers/words.js';
import { visitWords } from './marks.js';
import { parseQuantity } from './quantity.js';
import { SIGNS } from './signs.js';

/** What the chunks of one shape have in common. */
export interface ChunkLayout {
  /** `sign` is undefined for a word. `isPlainNumber` means that the word's value is what it spells. */
  words: { sign: string | undefined; marks: number; start: number; end: number; isPlainNumber: boolean }[];
  trailingMarks: number;
}

/** 0 for a byte that no shape has: one that the tokenizer changes, or that may give a word a stem. */
const SHAPE_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  String.fromCharCode(byte)
    .replace(/[^ -&(-@[-~]/, '\0')
    .replace(/[a-z]/, 'a')
    .replace(/\d/, '1')
    .charCodeAt(0),
);
/** Chunks of such a shape may contain an abbreviation, the box "[x]", or a date such as "3/2019". */
const SPELLING_DEPENDENT_SHAPE = /(?<!a)a{1,6}\.|[[(]a[\])]|\/1111/;
const MAX_SHAPE_LENGTH = 40;
const MAX_SHAPE_COUNT = 1 << 15;

const shapesByHash = new Map<number, { shape: Uint8Array; layout: ChunkLayout | undefined }>();

function parseShape(shape: string): ChunkLayout | undefined {
  if (SPELLING_DEPENDENT_SHAPE.test(shape)) return undefined;
  const words: ChunkLayout['words'] = [];
  const trailingMarks = visitWords(shape, wordTokenizer, ({ text, start, end }, marks) => {
    const isPlainNumber = /^[1.]{1,15}$/.test(text) && parseQuantity(shape, start) === Number(text);
    words.push({ sign: SIGNS.includes(text) ? text : undefined, marks, start, end, isPlainNumber });
  });
  return { words, trailingMarks };
}

/** Returns the layout of the chunk from `begin` to `end` of `bytes`, or undefined if its shape does not determine it. */
export function findChunkLayout(bytes: Uint8Array, begin: number, end: number): ChunkLayout | undefined {
  if (end - begin > MAX_SHAPE_LENGTH) return undefined;
  let hash = 0;
  for (let i = begin; i < end; i++) {
    const shapeByte = SHAPE_BYTES[bytes[i]];
    if (shapeByte === 0) return undefined;
    hash = (Math.imul(hash, 131) + shapeByte) & 0x3fff_ffff;
  }
  let entry = shapesByHash.get(hash);
  if (!entry) {
    const shape = Uint8Array.from(bytes.subarray(begin, end)).map((byte) => SHAPE_BYTES[byte]);
    entry = { shape, layout: parseShape(String.fromCharCode(...shape)) };
    if (shapesByHash.size === MAX_SHAPE_COUNT) shapesByHash.clear();
    shapesByHash.set(hash, entry);
  }
  // Two shapes can have one hash.
  const { shape, layout } = entry;
  if (shape.length !== end - begin) return undefined;
  for (let i = begin; i < end; i++) if (shape[i - begin] !== SHAPE_BYTES[bytes[i]]) return undefined;
  return layout;
}
