import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { writeAtomically } from '../../dist/runtime/atomic-file.js';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('atomic files');

test('an abort removes the temporary file synchronously, however early it occurs', async () => {
  for (let attempt = 0; attempt < 20; attempt++) {
    const directory = createTempDirectory();
    const controller = new AbortController();
    const { signal } = controller;
    const writePromise = writeAtomically(join(directory, 'out'), Array(1000).fill('part'), { signal });
    while (readdirSync(directory).length === 0) await setImmediate();
    controller.abort();
    assert.equal(readdirSync(directory), []);
    assert.is(await writePromise.catch((error) => error.name), 'AbortError');
  }
});

test('a replaced file keeps its mode', async () => {
  const path = createTempFile('out', 'old');
  chmodSync(path, 0o400);
  const { mode } = statSync(path);
  await writeAtomically(path, ['ne', Buffer.from('w')]);
  assert.equal([readFileSync(path, 'utf8'), statSync(path).mode], ['new', mode]);
});

test.run();
