// Reads any kind of source into a pipeline.

import { addAbortSignal, Readable } from 'node:stream';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { isPath, type Path, parsePath } from '../runtime/path.js';
import { previewColumns } from './column-previews.js';
import { MissingTextColumnError } from './columns.js';
import { assertNoNullBytes } from './encoding.js';
import {
  detectBinaryFormat,
  detectTextFormat,
  FORMATS,
  type FormatName,
  isChecksumList,
} from './format-detection.js';
import type { NativeTable, Reader, ReaderOptions } from './formats/reader.js';
import { type Row, readRows } from './formats/rows.js';
import type { IgnoredInput } from './ignored-input.js';
import { HEAD_BYTES, type Input, openByteWindow, openTextWindow } from './input.js';
import { listInputs, prefetchInputs } from './input-list.js';
import { Partitions, UNKNOWN_PARTITIONS } from './partitions.js';
import { assertNoProse } from './prose.js';
import { ReadProgress } from './read-progress.js';
import type { ByteWindow } from './window.js';

/**
 * Paths of files or directories (`-` is standard input), a file's bytes or a stream of them, or rows. An array of
 * strings is a list of paths; in any other iterable but a web stream, a string is a note.
 */
export type Source =
  Path | readonly Path[] | Uint8Array | Iterable<Row> | AsyncIterable<Row> | AsyncIterable<Uint8Array>;

/** A source that adds its own batches. */
export class CustomSource {
  readonly readInto: (options: SourceOptions) => Promise<void>;

  constructor(readInto: CustomSource['readInto']) {
    this.readInto = readInto;
  }
}

export type InternalSource = Source | CustomSource;

export interface SourceOptions extends Omit<ReaderOptions, 'ignoreInput'> {
  inputFormat?: FormatName;
  encoding?: string;
  /** Whether the records so far are processed when a stream of bytes pauses or fails. */
  followsStreams?: boolean;
  /** Takes the rest of `input` from `window`. Resolves to whether the addon reads the file by itself. */
  addTable(table: NativeTable, input: Input, window: ByteWindow): Promise<boolean>;
  /** Called for each input, before it is read. */
  onInput(name: string, format: FormatName): void;
  onProgressStart(progress: ReadProgress): void;
  onIgnoredInput?(input: IgnoredInput): unknown;
}

export interface SourceResult {
  /** The number of files and sheets that were not read. */
  ignoredFiles: number;
  /** Must be called once the pipeline has read every record. */
  validateResult(): void;
}

const EMPTY_RESULT: SourceResult = { ignoredFiles: 0, validateResult() {} };

/** Unlike the dialect of delimited text, the format of JSON Lines is certain from one record. */
function endsWithJsonLine(bytes: Buffer): boolean {
  return (
    bytes.toString('latin1', 0, 2) === '{"' &&
    bytes
      .toString('latin1', bytes.length - 3)
      .trimEnd()
      .endsWith('}') &&
    bytes.at(-1) === 0x0a
  );
}

/** The paths that a source names, if it is made of paths. */
export function getSourcePaths(source: unknown): string[] | undefined {
  const items: unknown[] = Array.isArray(source) ? source : [source];
  if (items.length === 0 || !items.every(isPath)) return undefined;
  return items.map((item) => (typeof item === 'string' ? item : parsePath('source', item)));
}

/** `unlistedInputs` are the entries of directories that were left out of `inputs`. */
async function readInputs(
  inputs: Input[],
  sourceOptions: SourceOptions,
  unlistedInputs: IgnoredInput[] = [],
): Promise<SourceResult> {
  const { task, threads } = sourceOptions;
  const progress = new ReadProgress(inputs, task);
  let ignoredFiles = 0;
  /** Of the current input. */
  let partitions: Partitions | undefined;
  const partitionedFormats = new Set<FormatName>();
  const options: SourceOptions & ReaderOptions = {
    ...sourceOptions,
    addBatch: (batch) => sourceOptions.addBatch(partitions?.extendBatch(batch) ?? batch),
    async ignoreInput(input) {
      ignoredFiles++;
      await sourceOptions.onIgnoredInput?.(input);
    },
  };
  for (const input of unlistedInputs) await options.ignoreInput(input);
  options.onProgressStart(progress);
  await using resources = new AsyncDisposableStack();
  const readers = new Map<FormatName, Reader>();
  const tablesWithoutNotes: MissingTextColumnError[] = [];

  async function getReader(format: FormatName): Promise<Reader> {
    const existing = readers.get(format);
    if (existing) return existing;
    const reader = (await FORMATS[format].loadReader()).createReader(options);
    resources.defer(() => reader[Symbol.asyncDispose]?.());
    readers.set(format, reader);
    return reader;
  }

  async function readInput(input: Input): Promise<void> {
    // A directory may have a single-column list of patients beside the notes.
    options.byNameOnly = input.isDiscovered;
    partitions = input.file && new Partitions(input.file.path);
    options.virtualColumns = partitions;
    options.onShare = (share) => progress.setCurrentBytes(Math.floor(share * (input.file?.size ?? 0)));
    let window = await openByteWindow(
      { ...input, readChunks: () => progress.trackChunks(input) },
      HEAD_BYTES,
      options.followsStreams && !input.file ? endsWithJsonLine : undefined,
    );
    let isReadNatively = false;
    let format = options.inputFormat;
    try {
      format ??= detectBinaryFormat(input, window);
      if (!format || !FORMATS[format].magic) {
        window = await openTextWindow(window, options.encoding);
        assertNoNullBytes(input.name, window.bytes);
      }
      format ??= await detectTextFormat(input, window, options);
      if (input.isDiscovered && isChecksumList(window)) {
        await options.ignoreInput({ path: input.name, reason: 'metadata' });
      } else {
        options.onInput(input.name, format);
        const table = await (await getReader(format)).readInput(input, window);
        if (table)
          isReadNatively = await options.addTable(partitions?.extendTable(table) ?? table, input, window);
        if (partitions?.hasSelectedColumn) partitionedFormats.add(format);
      }
    } catch (error) {
      // MIMIC-IV has tables of details beside its notes.
      if (!(error instanceof MissingTextColumnError && input.isDiscovered)) throw error;
      assertNoProse(input.name, await previewColumns(input.name, format, window, options.delimiter), options);
      tablesWithoutNotes.push(error);
      await options.ignoreInput({ path: input.name, reason: 'no text column' });
    } finally {
      await window.close();
    }
    progress.endInput(isReadNatively ? 0 : input.file?.size);
  }

  for await (const group of prefetchInputs(inputs, task, threads))
    for (const input of group) await readInput(input);
  if (inputs.length > 0 && tablesWithoutNotes.length === inputs.length) throw tablesWithoutNotes[0];
  partitions = undefined;
  for (const [format, reader] of readers) {
    options.virtualColumns = partitionedFormats.has(format) ? UNKNOWN_PARTITIONS : undefined;
    await reader.flushBatches?.();
  }
  return {
    ignoredFiles,
    validateResult() {
      for (const reader of readers.values()) reader.validateResult?.();
    },
  };
}

/** The chunks of such a stream end anywhere, and would be mistaken for notes. */
export function isDecodedTextStream(stream: Readable): boolean {
  return !stream.readableObjectMode && Boolean(stream.readableEncoding);
}

/** Yields what a failed stream had buffered, which neither `pipe` nor its iterator delivers. */
export function* takeBufferedItems<Item>(stream: Readable): Generator<Item> {
  for (let item = stream.read(); item !== null; item = stream.read()) yield item;
}

async function* iterateUntilFailure<Item>(stream: Readable): AsyncGenerator<Item> {
  try {
    yield* stream;
  } catch (error) {
    yield* takeBufferedItems<Item>(stream);
    throw error;
  }
}

/** Also true for the iterator of a web stream, whose class is not exposed. */
function isWebStream(stream: object): boolean {
  return Symbol.toStringTag in stream && String(stream[Symbol.toStringTag]).startsWith('ReadableStream');
}

/** The first item of an async source shows whether it yields bytes or rows. */
async function readStream(
  stream: AsyncIterable<Row | Uint8Array>,
  options: SourceOptions,
): Promise<SourceResult> {
  const { signal } = options.task;
  if (stream instanceof Readable) {
    if (isDecodedTextStream(stream)) {
      throw new LexitailError(
        'BAD_OPTION',
        'the stream yields pieces of text, which are not notes; open it without an encoding',
      );
    }
    if (signal) addAbortSignal(signal, stream);
  }
  const iterator: AsyncIterator<Row | Uint8Array> =
    stream instanceof Readable && options.followsStreams
      ? iterateUntilFailure(stream)
      : stream[Symbol.asyncIterator]();
  const first = await iterator.next();
  if (first.done) return EMPTY_RESULT;
  // A web stream has no object mode to distinguish notes from the output of a TextDecoderStream.
  if (typeof first.value === 'string' && isWebStream(stream)) {
    await iterator.return?.();
    throw new LexitailError(
      'BAD_OPTION',
      'the stream yields pieces of text, which are not notes; pass its bytes without a TextDecoderStream, or yield { text } rows',
    );
  }
  let pending: typeof first | undefined = first;
  const replayed = {
    [Symbol.asyncIterator]: () => replayed,
    next() {
      const result = pending ? Promise.resolve(pending) : iterator.next();
      pending = undefined;
      return result;
    },
    return: async () => (await iterator.return?.()) ?? { done: true as const, value: undefined },
  };
  if (!(first.value instanceof Uint8Array)) return readRows(replayed, options).then(() => EMPTY_RESULT);
  const name = 'path' in stream && typeof stream.path === 'string' ? stream.path : 'the stream';
  return readInputs([{ name, readChunks: () => replayed as AsyncIterable<Uint8Array> }], options);
}

export async function readSource(source: InternalSource, options: SourceOptions): Promise<SourceResult> {
  if (source instanceof CustomSource) return source.readInto(options).then(() => EMPTY_RESULT);
  const paths = getSourcePaths(source);
  if (paths) {
    const { inputs, ignored } = await listInputs(paths, options.task, options.threads);
    return readInputs(inputs, options, ignored);
  }
  if (source instanceof Uint8Array) return readStream(Readable.from([source]), options);
  if (typeof source === 'object' && source !== null) {
    if (Symbol.asyncIterator in source) return readStream(source, options);
    if (Symbol.iterator in source) return readRows(source, options).then(() => EMPTY_RESULT);
  }
  throw createArgumentError('source', 'a path, a list of paths, a stream or an iterable of rows', source);
}
