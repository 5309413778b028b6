import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runLexitail } from './programs.ts';

const BENCH_DIRECTORY = process.env.LEXITAIL_BENCH_DIR ?? join(tmpdir(), 'lexitail-bench');

/** Returns a path in BENCH_DIRECTORY, creating the directory if necessary. */
export function getScratchPath(name: string): string {
  mkdirSync(BENCH_DIRECTORY, { recursive: true });
  return join(BENCH_DIRECTORY, name);
}

/** Returns the path of the input `name`. Calls `createFile` unless an earlier run created it. */
export async function getCachedPath(name: string, createFile: (path: string) => unknown): Promise<string> {
  const path = getScratchPath(name);
  if (!existsSync(path)) {
    await createFile(getScratchPath(`partial-${name}`));
    renameSync(getScratchPath(`partial-${name}`), path);
  }
  return path;
}

/** Returns the path of a CSV file of `noteCount` synthetic notes. */
export function getSyntheticNotesPath(noteCount: number, seed = 1): Promise<string> {
  return getCachedPath(`notes-${noteCount}${seed === 1 ? '' : `-seed-${seed}`}.csv`, (path) =>
    runLexitail('simulate', 'notes', '--notes', String(noteCount), '--seed', String(seed), '-o', path),
  );
}

/** Returns the path of a public corpus, or undefined if LEXITAIL_REFERENCE_DIR is not set. */
export function getReferenceDataPath(path: string): string | undefined {
  const directory = process.env.LEXITAIL_REFERENCE_DIR;
  return directory && join(directory, 'data', path);
}

export function getFileMegabytes(path: string): number {
  return statSync(path).size / 1e6;
}
