// The synthetic notes in formats other than CSV.

import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { getCachedPath, getScratchPath, getSyntheticNotesPath } from './inputs.ts';
import { hasPythonModule, runPython } from './programs.ts';

/** Returns the path of the notes as one gzip member, at gzip's default level. */
export async function getGzipPath(noteCount: number): Promise<string> {
  const csv = await getSyntheticNotesPath(noteCount);
  return getCachedPath(`notes-${noteCount}.csv.gz`, (path) =>
    pipeline(createReadStream(csv), createGzip(), createWriteStream(path)),
  );
}

/** Returns the path of the notes as JSON Lines or Snappy Parquet, or undefined if creating it needs Polars. */
export async function getConvertedPath(
  noteCount: number,
  extension: 'jsonl' | 'parquet',
): Promise<string | undefined> {
  const name = `notes-${noteCount}.${extension}`;
  if (!existsSync(getScratchPath(name)) && !hasPythonModule('polars')) return undefined;
  const csv = await getSyntheticNotesPath(noteCount);
  return getCachedPath(name, (path) => runPython('convert_notes.py', extension, csv, path));
}
