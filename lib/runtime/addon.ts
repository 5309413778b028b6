// The only module that loads the addon. Each directory's native.ts declares the exports that it uses.

import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ErrorCode, LexitailError } from './errors.js';

/** An operation that runs on a native thread. */
export interface Job<T> {
  result: Promise<T>;
  stop(): void;
  getCompletedSteps(): number;
}

/** A begin and an end offset for each of several strings in one buffer. */
export type Spans = Uint32Array;

/** A native object. Disposal frees it before garbage collection would, and is safe while a job uses it. */
export interface Handle<Name extends string> extends Disposable {
  readonly kind: Name;
}

let cachedAddon: unknown;

function createLoadError(packageDirectory: string, cause: unknown): LexitailError {
  const { code, message } = cause as NodeJS.ErrnoException;
  // node-gyp-build's own error, for a platform without a binary, is the only one that has no code.
  const problem =
    code === undefined
      ? `lexitail has no native addon for ${process.platform}-${process.arch}`
      : `lexitail cannot load its native addon (${message.split('\n')[0]})`;
  // Unlike `npm rebuild`, this also works where install scripts are blocked, as they are by default in npm 12.
  return new LexitailError(
    'NO_ADDON',
    `${problem}; with Python 3 and a C++20 compiler installed, run: npm run install --prefix "${packageDirectory}"`,
    { cause },
  );
}

export function loadAddon<Exports>(): Exports {
  if (cachedAddon) return cachedAddon as Exports;
  const packageDirectory = resolve(fileURLToPath(new URL('../..', import.meta.url)));
  try {
    cachedAddon = createRequire(import.meta.url)('node-gyp-build')(packageDirectory);
    return cachedAddon as Exports;
  } catch (cause) {
    throw createLoadError(packageDirectory, cause);
  }
}

/** Converts the addon's input errors to LexitailError. Returns any other error unchanged. */
export function convertNativeError(error: unknown): unknown {
  if (!(error instanceof Error && 'lexitailCode' in error)) return error;
  return new LexitailError(error.lexitailCode as ErrorCode, error.message);
}
