// Checks an output path before the computation, which can take hours: whether it can be written, and may be replaced.

import { accessSync, type BigIntStats, constants, fstatSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { getFormatByExtension } from '../io/format-detection.js';
import { convertFileError, LexitailError } from '../runtime/errors.js';
import { formatList } from '../runtime/text-format.js';
import { UsageError } from './command.js';
import type { OutputKind } from './output-kinds.js';

export interface OverwriteOptions {
  /** The paths that the command reads; - is standard input. Other values, such as an inline list, are ignored. */
  inputs: unknown[];
  force: boolean | undefined;
  /** The directory that the command creates for the output, if it does not exist. */
  createdDirectory?: string;
}

const STDIN_DESCRIPTOR = 0;
/** The extensions from which other programs infer a format. */
const FORMAT_EXTENSION_PATTERN = /^\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx?|gz|bgz|zst|zip)$/;

/** Returns undefined on an error, which is reported when the file is opened. */
function tryStat(file: string | number): BigIntStats | undefined {
  try {
    return typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}

function getFileId(file: string | number): string | undefined {
  const stats = tryStat(file);
  return stats?.isFile() || stats?.isDirectory() ? `${stats.dev} ${stats.ino}` : undefined;
}

function listAncestorDirectories(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...listAncestorDirectories(dirname(path))];
}

/** Throws if `output` is one of `inputs`, by device and inode, or would be read as part of an input directory. */
export function assertOutputIsNotInput(output: string | undefined, inputs: unknown[]): void {
  if (!output || !getFileId(output)) return;
  const protectedIds = [
    output,
    ...(getFormatByExtension(output) ? listAncestorDirectories(realpathSync(output)) : []),
  ].map(getFileId);
  const isProtected = (input: unknown): boolean =>
    typeof input === 'string' &&
    protectedIds.includes(getFileId(input === '-' ? STDIN_DESCRIPTOR : input) ?? '');
  if (inputs.some(isProtected))
    throw new UsageError(
      `${output} is an input, which even --force does not overwrite; specify a different output path`,
    );
}

function assertWritable(output: string, createdDirectory: string | undefined): void {
  if ((createdDirectory ?? output) === '-')
    throw new UsageError('this output cannot be written to standard output; specify a path in place of -');
  const stats = tryStat(output);
  if (stats?.isDirectory() || output.endsWith('/'))
    throw new LexitailError(
      'CANNOT_WRITE',
      `cannot write ${output}: it is a directory; specify the path of a file`,
    );
  if (stats && !stats.isFile()) return;
  try {
    const directories = listAncestorDirectories(stats ? realpathSync(output) : resolve(output));
    const directory = createdDirectory === undefined ? directories[0] : directories.find(tryStat);
    // The trailing slash makes the call fail if `directory` is a file.
    accessSync(`${directory}/`, constants.W_OK);
  } catch (error) {
    throw convertFileError(error, 'write', createdDirectory ?? output);
  }
}

/**
 * Throws if `output` cannot be written, or if writing it would replace an input or, without `force`, a non-empty file
 * that is not of `kind`. Pipes and devices are written to and not replaced, so they always pass.
 */
export function assertReplaceable(
  output: string | undefined,
  kind: OutputKind,
  { inputs, force, createdDirectory }: OverwriteOptions,
): void {
  if (!output) return;
  assertOutputIsNotInput(output, inputs);
  assertWritable(output, createdDirectory);
  const stats = tryStat(output);
  if (force || !stats?.isFile() || stats.size === 0n || kind.matchesFile(output)) return;
  throw new UsageError(
    `${output} exists and is not ${kind.description}; specify a different output path, or --force to overwrite it`,
  );
}

/**
 * `assertReplaceable` for uncompressed text in a format that one of `extensions` names. Returns the path, or undefined
 * for standard output.
 */
export function resolveTextOutput(
  output: string | undefined,
  extensions: string[],
  kind: OutputKind,
  options: OverwriteOptions,
): string | undefined {
  if (output === undefined || output === '-') return undefined;
  assertReplaceable(output, kind, options);
  const extension = extname(output).toLowerCase();
  if (extensions.includes(extension) || !FORMAT_EXTENSION_PATTERN.test(extension)) return output;
  throw new UsageError(
    `${output} would not be a ${extension} file, because this command writes only ${formatList(extensions)}; change the extension`,
  );
}
