import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Worker } from 'node:worker_threads';
import { count, createCounter } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';

const test = suite('createCounter');
const LIBRARY = new URL('../../dist/index.js', import.meta.url).href;

async function countWithCounter(rows, options = {}) {
  const counter = createCounter(options);
  await pipeline(Readable.from(rows), counter);
  return counter.result();
}

test('counts strings and rows', async () => {
  const [{ words, counts, notes }] = (
    await countWithCounter(['No fever', { text: 'no cough' }, { text: null }])
  ).datasets;
  assert.equal({ words, counts, notes }, { words: ['no', 'cough', 'fever'], counts: [2, 1, 1], notes: 2 });
});

test('matches count in concurrent jobs', async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => ({
    subject_id: BigInt(i % 99),
    kind: i % 3,
    text: `HPI: w${i % 777}`,
  }));
  const settings = [
    { groupBy: 'kind' },
    { sample: 500, tokenizer: 'words' },
    { where: { kind: 1 }, dedupe: true },
  ];
  assert.equal(
    await Promise.all(settings.map((options) => countWithCounter(rows, options))),
    await Promise.all(settings.map((options) => count(rows, options))),
  );
});

test('applies backpressure to a synchronous writer', async () => {
  const counter = createCounter();
  const note = 'word '.repeat(2000);
  let writeCount = 1;
  while (counter.write(note) && writeCount < 10_000) writeCount++;
  assert.ok(writeCount < 200, `${writeCount} notes were accepted`);
  await once(counter, 'drain');
  assert.is((await counter.end().result()).notes.counted, writeCount);
});

test('rejects if its source errors or closes prematurely, also through pipe()', async () => {
  for (const failure of [new Error('the connection was lost'), undefined]) {
    const source = new PassThrough({ objectMode: true });
    const counter = source.pipe(createCounter());
    source.write('a note');
    source.destroy(failure);
    const error = await counter.result().catch((reason) => reason);
    assert.ok(failure ? error === failure : error.code === 'ERR_STREAM_PREMATURE_CLOSE');
  }
});

test('rejects with the abort reason, whether aborted before or after it starts', async () => {
  const controller = new AbortController();
  const counter = createCounter({ signal: controller.signal });
  counter.write('a note');
  const reason = new Error('enough');
  controller.abort(reason);
  for (const abortedCounter of [counter, createCounter({ signal: controller.signal })]) {
    assert.is(await abortedCounter.result().catch((error) => error), reason);
  }
});

test('rejects invalid rows, empty input and unknown options', async () => {
  await assertRejects(countWithCounter(['a', 7]), 'BAD_VALUE', /row 2 is neither/);
  await assertRejects(countWithCounter([{ text: 'a' }, { story: 'b' }]), 'BAD_VALUE', /row 2 has no "text"/);
  await assertRejects(countWithCounter([{ id: 1, story: 'a' }]), 'NO_COLUMN', /its columns are id, story/);
  await assertRejects(countWithCounter([]), 'NO_NOTES');
  const decodedStream = createReadStream(createTempFile('a.csv', 'id,text\n1,a\n'), 'utf8');
  await assertRejects(pipeline(decodedStream, createCounter()), 'BAD_OPTION', /whole notes/);
  assert.throws(() => createCounter({ sampel: 3 }), /no option sampel/);
});

test('works from CommonJS', () => {
  const script = `require('lexitail').createCounter().end('a a').result().then((c) => console.log(String(c.datasets[0].counts)))`;
  assert.is(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', stdio: 'pipe' }).trim(), '2');
});

test('works in a worker thread, which can be terminated during a count', async () => {
  const script = `
    import(${JSON.stringify(LIBRARY)}).then(async ({ count, createCounter }) => {
      const counts = await createCounter().end('a a').result();
      await count((function* () {
        for (let i = 0; ; i++) {
          if (i === 2000) require('node:worker_threads').parentPort.postMessage(counts.datasets[0].counts);
          yield 'word '.repeat(1000);
        }
      })());
    });`;
  const worker = new Worker(script, { eval: true, execArgv: [] });
  assert.equal(await once(worker, 'message'), [[2]]);
  assert.is(await worker.terminate(), 1);
});

test.run();
