// Counts as they are held internally. A string and an array element for each word would cost the JavaScript thread
// more than counting costs 16 native threads, so only the public functions convert to and from `Counts`.

import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { decodeLines, iterateRanges, sliceAtLines, splitLines } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import { type Counts, type DatasetCounts, type DatasetKey, isCounts, MASK_BYTES } from './counts.js';

export interface PackedDataset extends DatasetKey {
  notes: number;
  /** UTF-8, with a line feed after each word. */
  words: Buffer;
  counts: Float64Array;
  /** MASK_BYTES per word. */
  sources: Buffer;
}

export interface PackedCounts extends Omit<Counts, 'datasets'> {
  datasets: PackedDataset[];
}

/** Consecutive words of a data set. */
export type WordBlock = Pick<DatasetCounts, 'words' | 'counts' | 'sources'>;

/** A multiple of 3, so that the blocks' base64 strings concatenate without padding. */
export const WORDS_PER_BLOCK = 3 << 12;

/** Returns a view of `bytes`, which must be aligned. */
export function toFloat64Array(bytes: Buffer): Float64Array {
  return new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / Float64Array.BYTES_PER_ELEMENT);
}

function getBase64Length(wordCount: number): number {
  return 4 * Math.ceil((wordCount * MASK_BYTES) / 3);
}

function isWordBlock(block: Partial<WordBlock> | null | undefined): block is WordBlock {
  return Array.isArray(block?.words) && Array.isArray(block.counts) && typeof block.sources === 'string';
}

/** Reports only the type of a value that is not a number, because it could contain a word. */
export function formatInvalidNumber(value: unknown): string {
  return typeof value === 'number' || value === null ? String(value) : `a value of type ${typeof value}`;
}

/** Validates the blocks of one data set, from a file or from a caller, and packs them. */
export class DatasetPacker {
  wordCount = 0;
  readonly #words: Buffer[] = [];
  readonly #counts: Uint8Array[] = [];
  readonly #sources: Buffer[] = [];
  #lastCount = Number.POSITIVE_INFINITY;

  /** If `block` is invalid, returns a description of the problem that quotes no word. */
  appendBlock(block: Partial<WordBlock> | null): string | undefined {
    if (!isWordBlock(block))
      return 'expected an object with a "words" array, a "counts" array and a "sources" string';
    const { words, counts, sources } = block;
    if (words.length === 0) return 'expected at least 1 word, found 0';
    if (counts.length !== words.length) return `expected ${words.length} counts, found ${counts.length}`;
    if (this.wordCount % 3 !== 0)
      return `expected a multiple of 3 words in the data set's preceding blocks, found ${this.wordCount}`;
    if (sources.length !== getBase64Length(words.length))
      return `expected ${getBase64Length(words.length)} base64 characters in "sources", found ${sources.length}`;
    const masks = Buffer.from(sources, 'base64');
    if (masks.length !== MASK_BYTES * words.length)
      return `expected "sources" to decode to ${MASK_BYTES * words.length} bytes, found ${masks.length}`;
    for (let i = 0; i < words.length; i++) {
      if (typeof words[i] !== 'string' || !/^[^\t\n]+$/.test(words[i]))
        return `words[${i}] must be a non-empty string without tabs or line feeds`;
      if (!Number.isSafeInteger(counts[i]) || counts[i] < 1)
        return `counts[${i}] must be a positive integer, found ${formatInvalidNumber(counts[i])}`;
      if (counts[i] > this.#lastCount)
        return `counts[${i}] (${counts[i]}) must not exceed the preceding count (${this.#lastCount})`;
      this.#lastCount = counts[i];
    }
    this.#words.push(Buffer.from(`${words.join('\n')}\n`));
    this.#counts.push(new Uint8Array(new Float64Array(counts).buffer));
    this.#sources.push(masks);
    this.wordCount += words.length;
    return undefined;
  }

  buildDataset({ variant, group, section, notes }: DatasetKey & { notes: number }): PackedDataset {
    const counts = toFloat64Array(Buffer.concat(this.#counts));
    const [words, sources] = [Buffer.concat(this.#words), Buffer.concat(this.#sources)];
    return { variant, group, section, notes, words, counts, sources };
  }
}

function isCountsShape(value: unknown): value is Counts {
  return (
    isCounts(value) &&
    Boolean(value.notes) &&
    [value.settings?.variants, value.settings?.sections, value.shards, value.datasets].every(Array.isArray) &&
    value.datasets.every(isWordBlock)
  );
}

/** Validates and packs the argument `name`. */
export async function packCounts(task: Task, name: string, value: unknown): Promise<PackedCounts> {
  if (!isCountsShape(value))
    throw createArgumentError(name, 'a Counts object from count, merge or readCounts', value);
  const datasets: PackedDataset[] = [];
  for (const dataset of value.datasets) {
    const { words, counts, sources } = dataset;
    const packer = new DatasetPacker();
    for (const [begin] of iterateRanges(Math.max(words.length, counts.length), WORDS_PER_BLOCK)) {
      const end = begin + WORDS_PER_BLOCK;
      const problem = packer.appendBlock({
        words: words.slice(begin, end),
        counts: counts.slice(begin, end),
        sources: sources.slice(getBase64Length(begin), getBase64Length(end)),
      });
      if (problem)
        throw new LexitailError(
          'BAD_VALUE',
          `${name}: datasets[${datasets.length}], in the block from word ${begin}: ${problem}`,
        );
      await task.yieldToEventLoop();
    }
    datasets.push(packer.buildDataset(dataset));
  }
  return { ...value, datasets };
}

export async function unpackCounts(task: Task, packed: PackedCounts): Promise<Counts> {
  const datasets: DatasetCounts[] = [];
  for (const dataset of packed.datasets) {
    const counts: number[] = [];
    for (const [begin, end] of iterateRanges(dataset.counts.length, 1 << 18)) {
      for (let i = begin; i < end; i++) counts.push(dataset.counts[i]);
      await task.yieldToEventLoop();
    }
    const words = await splitLines(dataset.words, task);
    datasets.push({ ...dataset, words, counts, sources: dataset.sources.toString('base64') });
  }
  return { ...packed, datasets };
}

/** Yields the words of `dataset` in order. */
export function* iterateWords({ words }: PackedDataset): Generator<string> {
  for (const slice of sliceAtLines(words, 1 << 12)) yield* decodeLines(slice);
}
