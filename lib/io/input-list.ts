// From paths to inputs. The many small files of a directory are measured and read on the addon's threads.

import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { LexitailError, wrapFileErrors } from '../runtime/errors.js';
import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import { listDirectory } from './directory.js';
import { getFormatByExtension } from './format-detection.js';
import type { IgnoredInput } from './ignored-input.js';
import { createFileInput, HEAD_BYTES, type Input } from './input.js';
import { loadNative } from './native.js';
import { assertOutsideTable } from './table-formats.js';

const FILES_PER_JOB = 256;

function isParquetPath(path: string): boolean {
  return getFormatByExtension(path) === 'parquet';
}

/** Also returns the entries of directories that are ignored because of their names. */
export async function listInputs(
  paths: string[],
  task: Task,
  threads: number,
): Promise<{ inputs: Input[]; ignored: IgnoredInput[] }> {
  const inputs = new Map<string, Input>();
  let ignored: IgnoredInput[] = [];
  const checkedDirectories = new Set<string>();
  const addInput = (path: string, isDiscovered: boolean, size?: number): void => {
    const key = resolve(path);
    if (inputs.has(key))
      throw new LexitailError('BAD_OPTION', `${path} is among the inputs twice; name it once`);
    inputs.set(key, { ...createFileInput(path, task.signal, size), isDiscovered });
  };
  for (const path of paths) {
    // A note that was passed as a path must not appear in a message.
    if (/\s/.test(path) && !/^[^\n]{1,255}(\.\w{2,7}|\/[^\s/]*)$/.test(path) && !existsSync(path)) {
      throw new LexitailError(
        'CANNOT_READ',
        'an input is not the path of a file or directory; notes in an array must be { text } rows',
      );
    }
    if (path === '-' || !(await wrapFileErrors('read', path, () => statSync(path))).isDirectory()) {
      if (isParquetPath(path)) await assertOutsideTable(dirname(path), checkedDirectories);
      addInput(path, false);
      await task.yieldToEventLoop();
      continue;
    }
    const listing = await listDirectory(path);
    if (listing.files.some(isParquetPath)) await assertOutsideTable(path, checkedDirectories);
    ignored = ignored.concat(listing.ignored);
    for (const [begin, end] of iterateRanges(listing.files.length, 16 * FILES_PER_JOB)) {
      const files = listing.files.slice(begin, end);
      const sizes = await task.runJob(() => loadNative().measureFiles(files, threads));
      for (const [i, file] of files.entries()) addInput(file, true, sizes[i] < 0 ? undefined : sizes[i]);
    }
  }
  return { inputs: [...inputs.values()], ignored };
}

/** Returns `inputs`, of which the small files now have their bytes in memory. */
async function loadSmallFiles(inputs: Input[], task: Task, threads: number): Promise<Input[]> {
  const files = inputs.flatMap(({ file }, index) =>
    file && file.size < HEAD_BYTES ? { ...file, index } : [],
  );
  if (files.length < 2) return inputs;
  const sizes = Float64Array.from(files, ({ size }) => size);
  const { bytes, isRead } = await task.runJob(() =>
    loadNative().readSmallFiles(
      files.map(({ path }) => path),
      sizes,
      threads,
    ),
  );
  let offset = 0;
  for (const [i, { size, index }] of files.entries()) {
    const content = bytes.subarray(offset, offset + size);
    offset += size;
    async function* readChunks(): AsyncGenerator<Uint8Array> {
      yield content;
    }
    if (isRead[i]) inputs[index] = { ...inputs[index], readChunks };
  }
  return inputs;
}

/** Yields `inputs` in groups, and reads the small files of the next group meanwhile. */
export async function* prefetchInputs(inputs: Input[], task: Task, threads: number): AsyncGenerator<Input[]> {
  const loadGroup = (begin: number): Promise<Input[]> =>
    loadSmallFiles(inputs.slice(begin, begin + FILES_PER_JOB), task, threads);
  for (let begin = 0, next = loadGroup(0); begin < inputs.length; begin += FILES_PER_JOB) {
    const group = await next;
    next = loadGroup(begin + FILES_PER_JOB);
    // It is awaited in its turn, unless the consumer stops first.
    next.catch(() => {});
    yield group;
  }
}
