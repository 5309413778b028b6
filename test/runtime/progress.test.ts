import { setTimeout } from 'node:timers/promises';
import { analyze, count, createCounter, distribution, fit } from 'lexitail';
import { label, predict, train } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';

const test = suite('onProgress');
const rows = Array.from({ length: 40 }, (_, i) => ({ text: i % 2 ? 'has gout' : 'feels well', gold: i % 2 }));
const lexicon = { categories: { gout: { terms: ['gout'] } } };

async function rejectAfterDelay() {
  await setTimeout(30);
  throw Object.assign(new Error('onProgress failed'), { code: 'TEST' });
}

test('a rejection rejects the call, whether its work is running or has finished', async () => {
  const { classifier } = await train(rows, { labelColumn: 'gold' });
  const onProgress = rejectAfterDelay;
  const values = Array.from({ length: 2000 }, (_, i) => Math.ceil(2000 / (i + 1)));
  await assertRejects(fit(values, { bootstraps: 1e7, onProgress }), 'TEST');
  await assertRejects(count(rows, { onProgress }), 'TEST');
  await assertRejects(createCounter({ onProgress }).end(rows[0]).result(), 'TEST');
  await assertRejects(analyze(rows, { onProgress, signal: new AbortController().signal }), 'TEST');
  await assertRejects(distribution('power-law', { alpha: 2 }).draw(5, { onProgress }), 'TEST');
  await assertRejects(Array.fromAsync(label(rows, { lexicon, onProgress })), 'TEST');
  await assertRejects(Array.fromAsync(predict(rows, { model: classifier, onProgress })), 'TEST');
});

test('a promise that resolves leaves the result unchanged, and a pending one does not block an abort', async () => {
  assert.equal(await count(rows, { onProgress: () => setTimeout(5) }), await count(rows));
  const controller = new AbortController();
  setTimeout(50).then(() => controller.abort(Object.assign(new Error('aborted'), { code: 'TEST' })));
  await assertRejects(
    count(rows, { onProgress: () => new Promise(() => {}), signal: controller.signal }),
    'TEST',
  );
});

test.run();
