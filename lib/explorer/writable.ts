import { access, constants, stat } from 'node:fs/promises';
import { LexitailError } from '../runtime/errors.js';

/**
 * Throws if `path` is a read-only file. An atomic write would replace such a file, because a rename requires only
 * permission for the directory.
 */
export async function assertWritable(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) return;
  const hasAccess = await access(path, constants.W_OK).then(
    () => true,
    () => false,
  );
  // The superuser has access regardless of the mode.
  if (!hasAccess || (stats.mode & 0o222) === 0)
    throw new LexitailError('CANNOT_WRITE', `${path} is read-only; make it writable, and retry`);
}
