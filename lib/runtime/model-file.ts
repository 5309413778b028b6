// The container of a stored model: a JSON header line that starts with the format and its version, binary
// parts, and a CRC-32 of all that precedes it.

import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { writeAtomically } from './atomic-file.js';
import { convertFileError, LexitailError, wrapFileErrors } from './errors.js';
import { tryParseJson } from './json.js';
import { iterateRanges } from './lines.js';
import { formatBytes, requireMemory } from './memory.js';
import type { Task } from './task.js';

export interface ModelFormat {
  /** The header's `format`, such as lexitail-topics. */
  name: string;
  /** The version that is written. Every version from 1 to this one is read. */
  version: number;
  /** What messages call the model, such as "topic model". */
  noun: string;
  /** The command that creates such a file. */
  command: string;
}

export interface ModelFile {
  version: number;
  /** Not yet validated. Undefined if line 1 is not JSON. */
  header: unknown;
  /** The binary parts, end to end. */
  body: Buffer;
}

const MAX_FILE_BYTES = 2 ** 31 - 1;
const CHECKSUM_BYTES = 4;
const HEAD_BYTES = 128;

export function createCorruptionError(sourceName: string, cause: string): LexitailError {
  return new LexitailError(
    'BAD_FORMAT',
    `${sourceName} is corrupt: ${cause}; restore it from a copy, or retrain it`,
  );
}

async function computeChecksum(task: Task, parts: Uint8Array[]): Promise<number> {
  let crc = 0;
  for (const part of parts) {
    for (const [begin, end] of iterateRanges(part.length, 1 << 22)) {
      crc = crc32(part.subarray(begin, end), crc);
      await task.yieldToEventLoop();
    }
  }
  return crc;
}

/** The file is readable only by its owner. */
export async function writeModelFile(
  task: Task,
  path: string,
  { name, version }: ModelFormat,
  header: object,
  body: Uint8Array[],
): Promise<void> {
  const parts = [Buffer.from(`${JSON.stringify({ format: name, version, ...header })}\n`), ...body];
  const checksum = Buffer.from(Uint32Array.of(await computeChecksum(task, parts)).buffer);
  await writeAtomically(path, [...parts, checksum], { sensitive: true, signal: task.signal });
}

/** Returns the version. It needs only the file's first bytes, because a wrong path may name a very large file. */
function checkHead(path: string, format: ModelFormat, headBytes: Buffer, size: number): number {
  const { name, noun, command } = format;
  const head = headBytes.toString('latin1');
  const signature = `{"format":"${name}","version":`;
  if (!head.startsWith(signature))
    throw new LexitailError('BAD_FORMAT', `${path} is not a ${noun} file; create one with ${command}`);
  if (size > MAX_FILE_BYTES) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${path} (${formatBytes(size)}) exceeds the ${noun} size limit of ${formatBytes(MAX_FILE_BYTES)}; check the path`,
    );
  }
  const version = Number.parseInt(head.slice(signature.length), 10);
  if (version > format.version) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${path} has version ${version}, expected version ${format.version}${format.version > 1 ? ' or earlier' : ''}; update lexitail`,
    );
  }
  if (!(version >= 1)) throw createCorruptionError(path, 'its version is not a positive integer');
  requireMemory(`reading ${path}`, size, undefined, 'use a machine with more memory');
  return version;
}

/** `checksum` is that of `fileBytes` without its own. */
function splitFile(path: string, version: number, fileBytes: Buffer, checksum: number): ModelFile {
  const bytes = fileBytes.subarray(0, -CHECKSUM_BYTES);
  if (checksum !== fileBytes.readUInt32LE(bytes.length))
    throw createCorruptionError(path, 'its checksum does not match, so it was truncated or modified');
  const bodyOffset = bytes.indexOf('\n') + 1;
  return {
    version,
    header: tryParseJson(bytes.toString('utf8', 0, bodyOffset)),
    body: bytes.subarray(bodyOffset),
  };
}

/** Verifies the format, the version and the checksum. */
export function readModelFile(task: Task, path: string, format: ModelFormat): Promise<ModelFile> {
  return wrapFileErrors('read', path, async () => {
    await using file = await open(path);
    const { buffer } = await file.read({ buffer: Buffer.alloc(HEAD_BYTES), position: 0 });
    const version = checkHead(path, format, buffer, (await file.stat()).size);
    const bytes = await file.readFile({ signal: task.signal });
    return splitFile(path, version, bytes, await computeChecksum(task, [bytes.subarray(0, -CHECKSUM_BYTES)]));
  });
}

/** `readModelFile` for a synchronous caller and a small model. */
export function readModelFileSync(path: string, format: ModelFormat): ModelFile {
  try {
    using resources = new DisposableStack();
    const descriptor = resources.adopt(openSync(path, 'r'), closeSync);
    const head = Buffer.alloc(HEAD_BYTES);
    readSync(descriptor, head, { position: 0 });
    const version = checkHead(path, format, head, fstatSync(descriptor).size);
    const bytes = readFileSync(descriptor);
    return splitFile(path, version, bytes, crc32(bytes.subarray(0, -CHECKSUM_BYTES)));
  } catch (error) {
    throw convertFileError(error, 'read', path);
  }
}
