import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';
import { createTempDirectory } from './files.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const STRICT_COMPILER_OPTIONS = {
  strict: true,
  skipLibCheck: false,
  noEmit: true,
  target: 'esnext',
  module: 'nodenext',
  types: ['node'],
  typeRoots: [join(ROOT, 'node_modules/@types')],
};

/** Asserts that `files` compile in a project that depends on the built package. */
export function assertCompiles(files) {
  const directory = createTempDirectory({
    ...files,
    'tsconfig.json': JSON.stringify({ compilerOptions: STRICT_COMPILER_OPTIONS }),
    'node_modules/.keep': '',
  });
  symlinkSync(ROOT, join(directory, 'node_modules/lexitail'), 'junction');
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: directory, encoding: 'utf8' });
  assert.is(status, 0, stdout + stderr);
}
