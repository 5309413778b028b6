import { closeSync, openSync, readSync } from 'node:fs';
import { decodeText } from './decode.js';
import { convertFileError, LexitailError } from './errors.js';

const MAX_MEBIBYTES = 16;
const CHUNK_BYTES = 1 << 16;

/**
 * Reads a file or a pipe that holds settings, and refuses one of over 16 MiB, which is probably the notes. `noun`
 * is what the file should be, such as "lexicon". `name` replaces `path` in messages.
 */
export function readSmallFile(path: string, noun: string, name = path): Buffer {
  try {
    using resources = new DisposableStack();
    const descriptor = resources.adopt(openSync(path, 'r'), closeSync);
    const chunks: Buffer[] = [];
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let size = 0; size <= MAX_MEBIBYTES << 20;) {
      const byteCount = readSync(descriptor, buffer);
      if (byteCount === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.copyBytesFrom(buffer, 0, byteCount));
      size += byteCount;
    }
  } catch (error) {
    throw convertFileError(error, 'read', name);
  }
  throw new LexitailError(
    'TOO_LARGE',
    `${name} exceeds the ${noun} size limit of ${MAX_MEBIBYTES} MiB; check the path`,
  );
}

/** `readSmallFile`, decoded by `decodeText`. */
export function readSmallTextFile(path: string, noun: string): string {
  return decodeText(path, readSmallFile(path, noun));
}
