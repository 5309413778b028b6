// Streaming ARPA I/O. The addon formats or parses one block while JavaScript writes or reads another.

import { createFileInput, openByteWindow, openTextWindow } from '../io/input.js';
import { ReadProgress } from '../io/read-progress.js';
import type { ByteWindow } from '../io/window.js';
import { LexitailError } from '../runtime/errors.js';
import { requireMemory } from '../runtime/memory.js';
import type { Task } from '../runtime/task.js';
import { type ArpaHeader, createCorruptArpaError, formatHeader, parseHeader } from './arpa-header.js';
import { BYTES_PER_NGRAM, loadNative, type NativeModel } from './native.js';

/** Large enough to give every thread several work items. */
const BYTES_PER_THREAD = 1 << 20;
const MAX_BLOCK_BYTES = 16 << 20;

export interface ArpaModel {
  model: NativeModel;
  settings: ArpaHeader['settings'];
}

/** For a promise that is awaited later, or never if another error is thrown first. */
function suppressUnhandledRejection<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function sumCounts(counts: number[]): number {
  return counts.reduce((sum, count) => sum + count);
}

/** Yields the model's ARPA file in blocks. Requesting the next block overwrites the previous one. */
export async function* serializeArpa(
  task: Task,
  { model, settings }: ArpaModel,
  threads: number,
): AsyncGenerator<Buffer> {
  using writer = loadNative().createArpaWriter(model.handle, threads);
  const formatNextBlock = () =>
    suppressUnhandledRejection(task.runJob(() => loadNative().formatArpaBlock(writer)));
  let pendingBlock = formatNextBlock();
  yield Buffer.from(formatHeader({ counts: model.counts, settings }));
  let buffer = Buffer.alloc(0);
  for (let block = await pendingBlock; block.bytes > 0; block = await pendingBlock) {
    if (buffer.length < block.bytes) buffer = Buffer.allocUnsafeSlow(2 * block.bytes);
    loadNative().copyArpaBlock(writer, buffer);
    pendingBlock = formatNextBlock();
    yield buffer.subarray(0, block.bytes);
    task.reportProgress({ phase: 'write', done: block.done, total: sumCounts(model.counts) });
  }
}

async function readHeader(name: string, window: ByteWindow): Promise<ArpaHeader & { line: number }> {
  for (let hasAdvanced = true; ; hasAdvanced = await window.advance(0)) {
    const header = parseHeader(name, window.bytes, window.isLast || !hasAdvanced);
    if (!header) continue;
    await window.advance(header.offset);
    return header;
  }
}

/** Regroups `chunks` into blocks of `size` bytes. All blocks reuse one buffer. */
async function* iterateBlocks(chunks: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.allocUnsafeSlow(size);
  let length = 0;
  for await (let chunk of chunks) {
    while (length + chunk.length >= size) {
      buffer.set(chunk.subarray(0, size - length), length);
      chunk = chunk.subarray(size - length);
      length = 0;
      yield buffer;
    }
    buffer.set(chunk, length);
    length += chunk.length;
  }
  yield buffer.subarray(0, length);
}

/** Reads a plain or gzipped ARPA file. `-` is standard input. */
export async function readArpaFile(task: Task, path: string, threads: number): Promise<ArpaModel> {
  const input = createFileInput(path, task.signal);
  const { name } = input;
  const rethrowWithFileName = (error: unknown): never => {
    throw error instanceof LexitailError ? createCorruptArpaError(name, error.message) : error;
  };

  const window = await openTextWindow(
    await openByteWindow({ ...input, readChunks: () => new ReadProgress([input], task).trackChunks(input) }),
  );
  await using resources = new AsyncDisposableStack();
  resources.defer(() => window.close());
  const { counts, settings, line } = await readHeader(name, window);
  // Sorting an order requires two additional copies of it.
  const bytes = BYTES_PER_NGRAM * (sumCounts(counts) + 2 * Math.max(...counts));
  requireMemory(`the model ${name}`, bytes, undefined, 'use a model of a lower order, or a larger machine');
  using reader = loadNative().createArpaReader({ counts: Uint32Array.from(counts), line, threads });
  let pendingParse: Promise<void> | undefined;
  for await (const block of iterateBlocks(
    window.iterateRemainingChunks(),
    Math.min(2 * threads * BYTES_PER_THREAD, MAX_BLOCK_BYTES),
  )) {
    await pendingParse;
    pendingParse = suppressUnhandledRejection(
      task.runJob(() => loadNative().parseArpaBlock(reader, block)).catch(rethrowWithFileName),
    );
  }
  await pendingParse;
  return {
    model: await task.runJob(() => loadNative().finishArpa(reader)).catch(rethrowWithFileName),
    settings,
  };
}
