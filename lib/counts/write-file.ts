// Writes the counts file. docs/counts-file.md describes the format.

import { crc32 } from 'node:zlib';
import { writeAtomically } from '../runtime/atomic-file.js';
import { iterateRanges } from '../runtime/lines.js';
import { type AbortOptions, abortSchema, parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { COUNTS_FILE_VERSION, type Counts, hasUnknownPatients, MASK_BYTES, spectrumOf } from './counts.js';
import { type PackedCounts, type PackedDataset, packCounts, WORDS_PER_BLOCK } from './packed.js';

const NEEDS_JSON_ESCAPE = /[^\n !#-[\]-\xff]/g;

function encodeLine(record: object): Buffer {
  return Buffer.from(`${JSON.stringify(record)}\n`);
}

function encodeHeader(counts: PackedCounts): Buffer {
  const { format, settings, notes, shards } = counts;
  return encodeLine({
    format,
    version: COUNTS_FILE_VERSION,
    settings,
    notes,
    hasUnknownPatients: hasUnknownPatients(counts),
    shards,
    datasets: counts.datasets.map(({ variant, group, section, notes, counts }) => ({
      variant,
      group,
      section,
      notes,
      types: counts.length,
    })),
  });
}

/** Returns the offset after the `lineCount` lines of `bytes` that start at `offset`. */
function skipLines(bytes: Buffer, offset: number, lineCount: number): number {
  for (let remaining = lineCount; remaining > 0; offset++) remaining -= +(bytes[offset] === 10);
  return offset;
}

/** Builds the JSON a block at a time, not a word at a time. Latin-1 carries the words' UTF-8 bytes unchanged. */
function* encodeBlocks({ words, counts, sources }: PackedDataset): Generator<Buffer> {
  let offset = 0;
  for (const [begin, end] of iterateRanges(counts.length, WORDS_PER_BLOCK)) {
    const firstOffset = offset;
    offset = skipLines(words, offset, end - begin);
    const wordList = words
      .toString('latin1', firstOffset, offset - 1)
      .replace(NEEDS_JSON_ESCAPE, (character) => JSON.stringify(character).slice(1, -1))
      .replace(/\n/g, '","');
    const runs = spectrumOf({ counts: counts.subarray(begin, end) });
    const countList = runs.values.map((value, i) => `,${value}`.repeat(runs.counts[i])).reverse();
    const masks = sources.toString('base64', begin * MASK_BYTES, end * MASK_BYTES);
    const line = `{"words":["${wordList}"],"counts":[${countList.join('').slice(1)}],"sources":"${masks}"}\n`;
    yield Buffer.from(line, 'latin1');
  }
}

/** Yields the lines of the counts file. */
export function* encodeCounts(counts: PackedCounts): Generator<Buffer> {
  let checksum = 0;
  for (const lines of [[encodeHeader(counts)], ...counts.datasets.map(encodeBlocks)]) {
    for (const line of lines) {
      checksum = crc32(line, checksum);
      yield line;
    }
  }
  yield encodeLine({ crc32: checksum });
}

export function writePackedCounts(path: string, counts: PackedCounts, signal?: AbortSignal): Promise<void> {
  return writeAtomically(path, encodeCounts(counts), { sensitive: true, signal });
}

/** Writes `counts` to `path`. The file is readable only by its owner. */
export async function writeCounts(path: Path, counts: Counts, options?: AbortOptions): Promise<void> {
  return Task.run(parseOptions(abortSchema, options), async (task) =>
    writePackedCounts(parsePath('path', path), await packCounts(task, 'counts', counts), task.signal),
  );
}
