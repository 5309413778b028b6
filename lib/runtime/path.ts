import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { parseArgument } from './arguments.js';
import { setTypeName } from './option-metadata.js';

/** A file system path, or a `file:` URL. */
export type Path = string | URL;

export function isPath(value: unknown): value is Path {
  return typeof value === 'string' || value instanceof URL;
}

function isFileUrl(value: unknown): boolean {
  try {
    return value instanceof URL && fileURLToPath(value) !== '';
  } catch {
    // The URL has another protocol, a remote host or an encoded separator.
    return false;
  }
}

/** Accepts a `Path`, and outputs a file system path. */
export function createPathSchema(expectation = 'a path or a file: URL'): z.ZodType<string, Path> {
  const input = z.union([z.string(expectation).min(1), z.custom<URL>(isFileUrl, expectation)], expectation);
  return setTypeName(input, 'string | URL').transform((path) =>
    path instanceof URL ? fileURLToPath(path) : path,
  );
}

export const pathSchema = createPathSchema();

/** Validates the positional argument `name`, and returns it as a file system path. */
export function parsePath(name: string, path: Path): string {
  return parseArgument(name, pathSchema, path);
}
