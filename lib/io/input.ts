import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { findByteOrderMark } from '../runtime/decode.js';
import { convertFileError, LexitailError } from '../runtime/errors.js';
import { formatBytes, getMemoryBudget } from '../runtime/memory.js';
import { decompressZstd, inflateGzip } from './compression.js';
import { transcodeToUtf8 } from './encoding.js';
import { createStreamError } from './read-errors.js';
import { ByteWindow, WINDOW_BYTES } from './window.js';

/** One file or stream, not yet opened. */
export interface Input {
  /** For messages. */
  name: string;
  /** Set for a regular file, which allows random access. */
  file?: { path: string; size: number };
  /** Whether it was found in a directory, rather than named. */
  isDiscovered?: boolean;
  /** A chunk may be overwritten by the next. */
  readChunks(): AsyncIterable<Uint8Array>;
}

/** Enough of an input to detect its format and header: one byte more than `previewRows` examines. */
export const HEAD_BYTES = (1 << 16) + 1;

/** Reads the head synchronously, since a trip to libuv's pool costs more, and often nothing else is needed. */
async function* readFileChunks({ name, file }: Omit<Input, 'readChunks'>): AsyncGenerator<Uint8Array> {
  try {
    if (!file) return yield* createReadStream(name, { highWaterMark: WINDOW_BYTES });
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    const descriptor = openSync(file.path, 'r');
    let start: number;
    try {
      start = readSync(descriptor, head);
    } finally {
      closeSync(descriptor);
    }
    yield head.subarray(0, start);
    if (start === file.size && start < HEAD_BYTES) return;
    const stream = createReadStream(file.path, { start, highWaterMark: WINDOW_BYTES });
    yield* stream;
    // Virtual files, such as those of /proc, state a size of 0.
    if (file.size > 0 && start + stream.bytesRead !== file.size)
      throw createStreamError('file changed', name);
  } catch (error) {
    throw convertFileError(error, 'read', name);
  }
}

/** `-` is standard input. `knownSize` spares a system call for a regular file. */
export function createFileInput(path: string, signal?: AbortSignal, knownSize?: number): Input {
  if (path === '-') {
    return {
      name: 'standard input',
      readChunks: () => (signal ? addAbortSignal(signal, process.stdin) : process.stdin),
    };
  }
  try {
    const status = knownSize === undefined ? statSync(path) : { size: knownSize, isFile: () => true };
    const input = { name: path, file: status.isFile() ? { path, size: status.size } : undefined };
    return { ...input, readChunks: () => readFileChunks(input) };
  } catch (error) {
    throw convertFileError(error, 'read', path);
  }
}

/** Opens the first `size` bytes of an input, decompressed if it is gzip or zstd. */
export async function openByteWindow(
  input: Input,
  size = WINDOW_BYTES,
  canStopAtPause?: ByteWindow['canStopAtPause'],
): Promise<ByteWindow> {
  const window = await ByteWindow.open(input.readChunks(), 'none', size, canStopAtPause);
  const signature = window.bytes.toString('hex', 0, 4);
  if (signature.startsWith('1f8b'))
    return ByteWindow.open(inflateGzip(input.name, window.iterateRemainingChunks()), 'gzip', size);
  // pzstd starts with a skippable frame.
  if (/^(28b52ffd|5.2a4d18)/.test(signature))
    return ByteWindow.open(decompressZstd(input.name, window.iterateRemainingChunks()), 'other', size);
  return window;
}

const MAX_BUFFERED_BYTES = 2 ** 31;

/** Buffers a whole input, for a format that needs random access. */
export async function readAllBytes(name: string, window: ByteWindow): Promise<Buffer> {
  const limit = Math.min(MAX_BUFFERED_BYTES, getMemoryBudget() / 2);
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of window.iterateRemainingChunks()) {
    size += chunk.length;
    if (size > limit) {
      throw new LexitailError(
        'TOO_LARGE',
        `${name} is over ${formatBytes(limit)}, too large to hold in memory; pass it as an uncompressed Parquet file, or as CSV`,
      );
    }
    parts.push(Buffer.from(chunk));
  }
  return Buffer.concat(parts);
}

/** Returns the same input as UTF-8. A byte-order mark overrides `encoding`, and is dropped. */
export async function openTextWindow(window: ByteWindow, encoding = 'utf-8'): Promise<ByteWindow> {
  const mark = findByteOrderMark(window.bytes);
  if (mark) {
    await window.extendTo(WINDOW_BYTES);
    await window.advance(mark.length);
  }
  const name = mark?.encoding ?? encoding;
  return /^utf-?8$/i.test(name)
    ? window
    : ByteWindow.open(transcodeToUtf8(window.iterateRemainingChunks(), name), 'other');
}
