// Reads the counts file. docs/counts-file.md describes the format.

import { crc32 } from 'node:zlib';
import * as z from 'zod';
import { createEmptyStatistics } from '../ingest/statistics.js';
import { COUNTS_MAGIC } from '../io/format-detection.js';
import { createFileInput, openByteWindow } from '../io/input.js';
import type { ByteWindow } from '../io/window.js';
import { LexitailError } from '../runtime/errors.js';
import { tryParseJson } from '../runtime/json.js';
import { formatBytes } from '../runtime/memory.js';
import { formatCount, formatInteger } from '../runtime/number-format.js';
import { type AbortOptions, abortSchema, parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import {
  COUNTS_FILE_VERSION,
  COUNTS_VERSION,
  type Counts,
  createDatasetComparator,
  type DatasetKey,
  hasUnknownPatients,
} from './counts.js';
import {
  DatasetPacker,
  formatInvalidNumber,
  type PackedCounts,
  type PackedDataset,
  unpackCounts,
  type WordBlock,
} from './packed.js';

const countSchema = z.int().min(0);
const stringListSchema = z.array(z.string());

function createHeaderSchema(): z.ZodType {
  return z.object({
    settings: z.looseObject({
      variants: z.array(z.looseObject({ name: z.string() })).min(1),
      sections: stringListSchema,
      groupBy: z.string().nullable(),
      dedupe: z.boolean(),
      dedupeNear: z.boolean().optional(),
      sample: z.object({ size: countSchema, seed: countSchema }).nullable(),
      where: z.array(z.object({ column: z.string(), is: stringListSchema, not: stringListSchema })),
    }),
    notes: z.strictObject({
      ...Object.fromEntries(Object.keys(createEmptyStatistics()).map((key) => [key, countSchema])),
      ignoredRecords: countSchema.optional(),
    }),
    hasUnknownPatients: z.boolean().optional(),
    shards: stringListSchema,
    datasets: z.array(
      z.object({
        variant: z.string(),
        group: z.string().nullable(),
        section: z.string(),
        notes: countSchema,
        types: countSchema,
      }),
    ),
  });
}

function createFormatError(name: string, lineNumber: number, problem: string): LexitailError {
  return new LexitailError(
    'BAD_FORMAT',
    `${name}:${lineNumber}: ${problem}; restore the file or count the notes again`,
  );
}

interface JsonLine {
  value: unknown;
  /** The CRC-32 of all the bytes before this line. */
  precedingChecksum: number;
}

/** Yields the JSON value of each line. Throws if a line is invalid JSON, too long or unterminated. */
async function* readJsonLines(name: string, window: ByteWindow): AsyncGenerator<JsonLine> {
  let checksum = 0;
  let lineNumber = 1;
  for (let hasMore = true; hasMore;) {
    let begin = 0;
    for (let end = window.bytes.indexOf(10); end >= 0; end = window.bytes.indexOf(10, begin)) {
      const value = tryParseJson(window.bytes.toString('utf8', begin, end));
      if (value === undefined) throw createFormatError(name, lineNumber, 'invalid JSON');
      yield { value, precedingChecksum: checksum };
      checksum = crc32(window.bytes.subarray(begin, end + 1), checksum);
      lineNumber++;
      begin = end + 1;
    }
    const remainingBytes = window.bytes.length - begin;
    hasMore = !window.isLast && (await window.advance(begin));
    if (hasMore || remainingBytes === 0) continue;
    throw createFormatError(
      name,
      lineNumber,
      window.isLast
        ? 'expected a line feed, found the end of the file'
        : `line is too long (no line feed in ${formatBytes(remainingBytes)})`,
    );
  }
}

type CountsHeader = Omit<Counts, 'version' | 'datasets'> & {
  version: number;
  datasets: (DatasetKey & { notes: number; types: number })[];
};

function assertValidHeader(name: string, header: CountsHeader): void {
  if (header.version > COUNTS_FILE_VERSION) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${name} is a counts file of version ${header.version}, but the latest supported version is ${COUNTS_FILE_VERSION}; upgrade lexitail`,
    );
  }
  if (header.version !== 1 && header.version !== COUNTS_FILE_VERSION)
    throw createFormatError(
      name,
      1,
      `expected version 1 or ${COUNTS_FILE_VERSION}, found ${formatInvalidNumber(header.version)}`,
    );
  const issue = createHeaderSchema().safeParse(header).error?.issues[0];
  if (issue) throw createFormatError(name, 1, `header field ${issue.path.join('.')}: ${issue.message}`);
  const compareDatasets = createDatasetComparator(header.settings);
  const index = header.datasets.findIndex(
    (dataset, i) => i > 0 && compareDatasets(header.datasets[i - 1], dataset) >= 0,
  );
  if (index >= 0) throw createFormatError(name, 1, `datasets[${index}] is a duplicate or is out of order`);
}

function assertValidChecksum(name: string, lineNumber: number, line: JsonLine | undefined): void {
  const storedChecksum = (line?.value as { crc32?: unknown } | null | undefined)?.crc32;
  if (!line || typeof storedChecksum !== 'number')
    throw createFormatError(name, lineNumber, 'expected a line with a "crc32" number');
  if (storedChecksum !== line.precedingChecksum)
    throw createFormatError(
      name,
      lineNumber,
      `checksum mismatch: "crc32" is ${storedChecksum}, but the preceding lines give ${line.precedingChecksum}`,
    );
}

export function hasCountsSignature(window: ByteWindow): boolean {
  return window.bytes.toString('latin1', 0, COUNTS_MAGIC.length) === COUNTS_MAGIC;
}

export async function decodeCounts(name: string, window: ByteWindow, task: Task): Promise<PackedCounts> {
  if (!hasCountsSignature(window)) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${name} is not a counts file; create one with the count command or writeCounts()`,
    );
  }
  const lines = readJsonLines(name, window);
  const header = (await lines.next()).value.value as CountsHeader;
  assertValidHeader(name, header);

  const datasets: PackedDataset[] = [];
  let lineNumber = 1;
  for (const { types, ...descriptor } of header.datasets) {
    const packer = new DatasetPacker();
    while (packer.wordCount < types) {
      const line = await lines.next();
      lineNumber++;
      if (line.done) break;
      const problem = packer.appendBlock(line.value.value as Partial<WordBlock> | null);
      if (problem) throw createFormatError(name, lineNumber, problem);
      await task.yieldToEventLoop();
    }
    if (packer.wordCount !== types)
      throw createFormatError(
        name,
        lineNumber,
        `expected ${formatCount(types, 'word')} in datasets[${datasets.length}], found ${formatInteger(packer.wordCount)}`,
      );
    datasets.push(packer.buildDataset(descriptor));
  }
  if (header.version > 1) assertValidChecksum(name, ++lineNumber, (await lines.next()).value);
  if (!(await lines.next()).done)
    throw createFormatError(name, lineNumber + 1, 'unexpected data after the last data set');
  return { ...header, version: COUNTS_VERSION, hasUnknownPatients: hasUnknownPatients(header), datasets };
}

export async function readCountsInTask(task: Task, path: string): Promise<PackedCounts> {
  const input = createFileInput(path, task.signal);
  await using resources = new AsyncDisposableStack();
  const window = resources.adopt(await openByteWindow(input), (opened) => opened.close());
  return await decodeCounts(input.name, window, task);
}

/** Reads the counts file at `path`, which may be gzipped. */
export async function readCounts(path: Path, options?: AbortOptions): Promise<Counts> {
  return Task.run(parseOptions(abortSchema, options), async (task) =>
    unpackCounts(task, await readCountsInTask(task, parsePath('path', path))),
  );
}

/** Whether `path` is a regular file with the counts signature. Reading a pipe or device would consume it. */
export async function isCountsFile(path: string): Promise<boolean> {
  try {
    const input = createFileInput(path);
    if (!input.file) return false;
    const window = await openByteWindow(input);
    await window.close();
    return hasCountsSignature(window);
  } catch {
    // The error is reported when the path is read as notes.
    return false;
  }
}
