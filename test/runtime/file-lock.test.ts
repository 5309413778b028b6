import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runWithFileLock } from '../../dist/runtime/file-lock.js';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('file lock');
const STALE_MS = 200;

test('waiters take over a stale lock one at a time, and a refreshed lock is not taken over', async () => {
  const directory = createTempDirectory({ 'a.lock/killed-owner': '' });
  const events = [];
  const holdLock = async () => {
    events.push('acquire');
    await setTimeout(1.5 * STALE_MS);
    events.push('release');
  };
  await Promise.all([1, 2].map(() => runWithFileLock(join(directory, 'a'), holdLock, STALE_MS)));
  assert.equal(events, ['acquire', 'release', 'acquire', 'release']);
  assert.equal(readdirSync(directory), []);
});

test('a failure releases the lock, and a missing directory is reported', async () => {
  const directory = createTempDirectory();
  const failWork = () => Promise.reject(Object.assign(new Error('failed'), { code: 'TEST' }));
  await assertRejects(runWithFileLock(join(directory, 'a'), failWork), 'TEST');
  assert.equal(readdirSync(directory), []);
  await assertRejects(
    runWithFileLock(join(directory, 'missing/a'), failWork),
    'CANNOT_WRITE',
    /no such file/,
  );
});

test.run();
