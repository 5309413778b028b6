import { addAbortListener } from 'node:events';
import { appendFile, close, openSync, rmSync } from 'node:fs';
import { realpath, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { wrapFileErrors } from './errors.js';

export type FileContent = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface WriteOptions {
  /** The file contains words from notes, so it is created with mode 0600. */
  sensitive?: boolean;
  signal?: AbortSignal;
}

/** Writes each chunk before requesting the next, so `content` may reuse its buffer. */
async function writeAndClose(descriptor: number, content: FileContent, signal?: AbortSignal): Promise<void> {
  await using _file = { [Symbol.asyncDispose]: () => promisify(close)(descriptor) };
  for await (const chunk of typeof content === 'string' ? [content] : content) {
    signal?.throwIfAborted();
    await promisify(appendFile)(descriptor, chunk);
  }
}

/** Writes `content` to `path` atomically: after a failure or an abort, any existing file is unchanged. */
export async function writeAtomically(
  path: string,
  content: FileContent,
  options: WriteOptions = {},
): Promise<void> {
  const { sensitive, signal } = options;
  const existing = await stat(path).catch(() => undefined);
  await wrapFileErrors('write', path, async () => {
    // A pipe or a device must be written to, not replaced.
    if (existing && !existing.isFile()) return writeFile(path, content, { signal });

    const target = existing ? await realpath(path) : path;
    const temporaryPath = join(dirname(target), `.${basename(target).slice(0, 100)}.${crypto.randomUUID()}`);
    const removeTemporaryFile = () => rmSync(temporaryPath, { force: true });
    // The temporary file is created and removed synchronously, because the process may exit immediately after an
    // abort.
    signal?.throwIfAborted();
    const descriptor = openSync(temporaryPath, 'wx', sensitive ? 0o600 : (existing?.mode ?? 0o666));
    using _listener = signal && addAbortListener(signal, removeTemporaryFile);
    try {
      await writeAndClose(descriptor, content, signal);
      signal?.throwIfAborted();
      await rename(temporaryPath, target);
    } catch (error) {
      removeTemporaryFile();
      throw error;
    }
  });
}
