// An advisory lock between processes. The lock is a directory that contains one file, named for its owner.
// proper-lockfile is not used because it installs signal handlers that terminate the host process.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { LexitailError, wrapFileErrors } from './errors.js';

const STALE_MS = 10_000;
const TIMEOUT_MS = 60_000;
const MAX_RETRY_DELAY_MS = 40;
/** The codes of a rename onto a non-empty directory. */
const CONTENTION_CODES = process.platform === 'win32' ? ['EPERM'] : ['ENOTEMPTY', 'EEXIST'];

/** Renames a complete directory to `lockPath`, so that a lock never exists without its owner. */
function tryAcquireLock(lockPath: string, ownerId: string): boolean {
  const temporaryPath = `${lockPath}.${ownerId}`;
  mkdirSync(temporaryPath);
  try {
    writeFileSync(join(temporaryPath, ownerId), '');
    renameSync(temporaryPath, lockPath);
    return true;
  } catch (error) {
    rmSync(temporaryPath, { recursive: true, force: true });
    if (CONTENTION_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

/** Has no effect on a lock that another owner has acquired since, because its directory is not empty. */
function removeLock(lockPath: string, ownerId: string | undefined): void {
  try {
    if (ownerId) rmSync(join(lockPath, ownerId), { force: true });
    rmdirSync(lockPath);
  } catch {
    // The lock is already removed or has a new owner. Otherwise it becomes stale.
  }
}

/** Returns an empty object if the lock has just been released. */
function readLockState(lockPath: string): { ownerId?: string; refreshTime?: number } {
  try {
    const [ownerId] = readdirSync(lockPath);
    return { ownerId, refreshTime: statSync(lockPath).mtimeMs };
  } catch {
    return {};
  }
}

async function acquireLock(lockPath: string, ownerId: string, staleMs: number): Promise<void> {
  const deadline = performance.now() + TIMEOUT_MS;
  let previous = { ...readLockState(lockPath), observedAt: performance.now() };
  while (!tryAcquireLock(lockPath, ownerId)) {
    // Staleness is measured on this process's clock, because a file server's clock may differ.
    const current = { ...readLockState(lockPath), observedAt: performance.now() };
    if (current.ownerId !== previous.ownerId || current.refreshTime !== previous.refreshTime)
      previous = current;
    else if (current.observedAt - previous.observedAt > staleMs) removeLock(lockPath, current.ownerId);
    if (current.observedAt > deadline) {
      throw new LexitailError(
        'CANNOT_WRITE',
        `timed out after ${TIMEOUT_MS / 1000} s waiting for the lock ${lockPath}; retry when the other process has finished`,
      );
    }
    await setTimeout(Math.random() * MAX_RETRY_DELAY_MS);
  }
}

/**
 * Runs `work` while holding the lock of `path`, which need not exist. A lock that is not refreshed for `staleMs`
 * belongs to a process that was killed, and is taken over. The lock is not reentrant.
 */
export async function runWithFileLock<T>(
  path: string,
  work: () => Promise<T>,
  staleMs = STALE_MS,
): Promise<T> {
  const lockPath = `${existsSync(path) ? realpathSync(path) : path}.lock`;
  const ownerId = crypto.randomUUID();
  await wrapFileErrors('write', path, () => acquireLock(lockPath, ownerId, staleMs));
  using resources = new DisposableStack();
  const releaseLock = (): void => removeLock(lockPath, ownerId);
  resources.defer(releaseLock);
  process.once('exit', releaseLock);
  resources.defer(() => process.off('exit', releaseLock));
  const refreshLock = (): void => utimesSync(lockPath, new Date(), new Date());
  resources.use(setInterval(() => Promise.try(refreshLock).catch(() => {}), staleMs / 10).unref());
  return await work();
}
