import { addAbortListener } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { wrapFileErrors } from './errors.js';

/**
 * Writes all of `files` into `directory`, or none: they are written to a temporary directory and then renamed. A
 * file whose content is null is removed. Other files in `directory` are unchanged.
 */
export function writeDirectoryAtomically(
  directory: string,
  files: Map<string, string | Uint8Array | null>,
  signal?: AbortSignal,
): Promise<void> {
  return wrapFileErrors('write', directory, async () => {
    signal?.throwIfAborted();
    const createdDirectory = mkdirSync(directory, { recursive: true });
    let temporaryDirectory: string | undefined;
    const removeCreatedFiles = (): void => {
      const path = createdDirectory ?? temporaryDirectory;
      if (path) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    };
    // The cleanup is synchronous, because the process may exit immediately after an abort.
    using _listener = signal && addAbortListener(signal, removeCreatedFiles);
    try {
      temporaryDirectory = mkdtempSync(join(directory, '.lexitail-'));
      const getTemporaryPath = (i: number): string => join(temporaryDirectory as string, String(i));
      for (const [i, [name, content]] of [...files].entries()) {
        if (content === null) continue;
        await writeFile(getTemporaryPath(i), content, { signal });
        signal?.throwIfAborted();
        mkdirSync(dirname(join(directory, name)), { recursive: true });
      }
      for (const [i, [name, content]] of [...files].entries()) {
        if (content === null) rmSync(join(directory, name), { force: true });
        else renameSync(getTemporaryPath(i), join(directory, name));
      }
      rmSync(temporaryDirectory, { recursive: true });
    } catch (error) {
      removeCreatedFiles();
      throw error;
    }
  });
}
