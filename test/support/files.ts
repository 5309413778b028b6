import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'lexitail-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** Creates a directory that contains `files`. It is removed when the process exits. */
export function createTempDirectory(files = {}) {
  const path = mkdtempSync(join(root, 'f'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

export function createTempFile(name, content) {
  return join(createTempDirectory({ [name]: content }), name);
}
