// Tests lexitail embedded in a host process. `npm run bench -- host` measures its latencies.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { analyze, count, createCounter, fit } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('in a host process');
const testOnLinux = process.platform === 'linux' ? test : test.skip;

/** Defines `startLongJob`, a fit that runs until it is stopped and calls `onProgress` once it has started. */
const LONG_JOB_SOURCE = `const startLongJob = (onProgress, signal) => require('lexitail').fit(
  Array.from({ length: 20000 }, (_, i) => Math.ceil(20000 / (i + 1))), { bootstraps: 1e7, onProgress, signal });`;

function runScript(script, env = {}) {
  const options = { encoding: 'utf8', timeout: 60_000, env: { ...process.env, ...env } };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=commonjs', '-e', `${LONG_JOB_SOURCE}\n${script}`],
    options,
  );
  return [status, stdout.trim(), stderr];
}

test('a worker can be terminated during a job', () => {
  const workerSource = `${LONG_JOB_SOURCE} startLongJob(() => require('node:worker_threads').parentPort.postMessage(1));`;
  const script = `const worker = new (require('node:worker_threads').Worker)(${JSON.stringify(workerSource)}, { eval: true });
    worker.once('message', () => worker.terminate().then(() => console.log('terminated')));`;
  assert.equal(runScript(script), [0, 'terminated', '']);
});

test('the process can exit during a job', () => {
  assert.equal(runScript('startLongJob(() => process.exit(7));'), [7, '', '']);
});

test("jobs do not occupy libuv's thread pool", () => {
  const script = `const controller = new AbortController();
    const readAndAbort = () => require('node:fs').readFile(process.execPath.concat('.missing'), () => controller.abort('read'));
    Promise.all([1, 2, 3].map(() => startLongJob(readAndAbort, controller.signal))).catch(console.log);`;
  assert.equal(runScript(script, { UV_THREADPOOL_SIZE: '1' }), [0, 'read', '']);
});

testOnLinux('completed, failed and aborted jobs leak no threads or file descriptors', async () => {
  const countThreadsAndFiles = () => ['task', 'fd'].map((kind) => readdirSync(`/proc/self/${kind}`).length);
  const text = 'one two two three three three '.repeat(20_000);
  function* generateFailingRows() {
    yield* [{ text }, { text }, { text }];
    throw new Error('the source failed');
  }
  const runJobs = () =>
    Promise.allSettled([
      analyze([{ text }]),
      count(generateFailingRows()),
      count(new URL(import.meta.url)),
      fit([1, 2, 3, 5, 9], { bootstraps: 1e7, signal: AbortSignal.timeout(2) }),
      createCounter().end(text).destroy().result(),
    ]);
  await runJobs();
  await setTimeout(100);
  const baseline = countThreadsAndFiles();
  for (let i = 0; i < 20; i++) await runJobs();
  const hasLeaked = () => countThreadsAndFiles().some((current, i) => current > baseline[i]);
  for (let attempt = 0; hasLeaked() && attempt < 100; attempt++) await setTimeout(50);
  assert.not(hasLeaked(), `${baseline} became ${countThreadsAndFiles()}`);
});

test.run();
