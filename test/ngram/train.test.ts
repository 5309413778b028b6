import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { perplexity, trainNgramModel } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCliJson, spawnCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import {
  computeLogProbability,
  drawNotes,
  estimateKneserNey,
  readArpaEntries,
  toRows,
  trainModelFile,
} from './oracle.ts';

async function assertMatchesDefinition(notes, options) {
  const entries = readArpaEntries(await trainModelFile(toRows(notes), options));
  const expected = estimateKneserNey(notes, options.order);
  assert.is(entries.size, expected.size + 1, 'the n-grams, and <s>');
  for (const [ngram, probability] of expected)
    assertNear(entries.get(ngram)[0], Math.log10(probability), 1e-6, ngram);
}

test('small corpora match the definition at every order', async () => {
  const words = fc.constantFrom('a', 'b', 'c', 'כאב', 'hyperbilirubinaemia');
  const notes = fc.array(fc.array(words, { minLength: 1, maxLength: 12 }), { minLength: 1, maxLength: 12 });
  const options = fc.record({
    order: fc.integer({ min: 1, max: 6 }),
    threads: fc.integer({ min: 1, max: 5 }),
  });
  await fc.assert(fc.property(notes, options, assertMatchesDefinition), { seed: 1, numRuns: 60 });
});

test('a corpus large enough to estimate discounts matches the definition', async () => {
  const notes = drawNotes(createRandom(1), 1200, 70, 8);
  const { training } = await trainNgramModel(toRows(notes), { order: 3 });
  assert.equal(
    training.orders.slice(1).map(({ fallback }) => fallback),
    [false, false],
  );
  await assertMatchesDefinition(notes, { order: 3, threads: 3 });
});

test("every context's probabilities sum to 1", async () => {
  const entries = readArpaEntries(
    await trainModelFile(toRows(drawNotes(createRandom(2), 80, 20, 3.5)), { order: 4 }),
  );
  const ngrams = [...entries.keys()].map((ngram) => ngram.split(' '));
  const words = ngrams.filter((ngram) => ngram.length === 1 && ngram[0] !== '<s>');
  for (const context of [[], ...ngrams.filter((ngram) => ngram.length < 4)]) {
    const sum = words.reduce(
      (sum, word) => sum + 10 ** computeLogProbability(entries, [...context, ...word]),
      0,
    );
    assertNear(sum, 1, 2e-6, `the sum after "${context.join(' ')}"`);
  }
});

test('the file is identical at any thread count, and only its owner may read it', async () => {
  const rows = toRows(drawNotes(createRandom(3), 2000, 80));
  const [singleThreaded, multiThreaded] = await Promise.all(
    [1, 7].map((threads) => trainModelFile(rows, { order: 5, threads })),
  );
  assert.ok(readFileSync(singleThreaded).equals(readFileSync(multiThreaded)));
  assert.is(statSync(singleThreaded).mode & 0o777, 0o600);
});

test('markers in the text are unknown words, and a note may have no words', async () => {
  const markerModel = await trainModelFile([{ text: 'a <s> b </s> <unk>' }], {
    tokenizer: 'whitespace',
    order: 2,
  });
  const bigrams = [...readArpaEntries(markerModel).keys()].filter((ngram) => ngram.includes(' '));
  assert.equal(bigrams.sort(), ['<s> a', '<unk> </s>', '<unk> <unk>', '<unk> b', 'a <unk>', 'b <unk>']);
  const emptyModel = await trainModelFile([{ text: '...' }], { order: 6 });
  assert.equal([...readArpaEntries(emptyModel).keys()], ['<s>', '</s>', '<unk>', '<s> </s>']);
  assert.is((await perplexity(emptyModel, [{ text: 'a b' }])).unknown, 2);
});

test('a very long word is written and read without truncation', async () => {
  const rows = [{ text: `a ${'x'.repeat(3_000_000)} b` }];
  assert.is((await perplexity(await trainModelFile(rows, { order: 2 }), rows)).unknown, 0);
});

test('a word that contains a space is rejected, because ARPA cannot represent it', async () => {
  const tokenizeChunk = (chunk) => [chunk.replace('-', ' ')];
  await assertRejects(
    trainNgramModel([{ text: 'a-b' }], { tokenizer: tokenizeChunk }),
    'BAD_VALUE',
    /spaces/,
  );
});

test('the command warns if the discounts could not be estimated', async () => {
  const notes = createTempFile('notes.txt', 'a a b a\nb a a b\n');
  const args = ['ngram', 'train', notes, '--lines', '-o', join(createTempDirectory(), 'model.arpa')];
  const { status, stdout, stderr } = spawnCli([...args, '--json']);
  assert.is(status, 0);
  assert.match(stderr, /discounts of order 1, 2, 3, so those are 0.5, 1 and 1.5/);
  assert.equal(JSON.parse(stdout), (await trainNgramModel(notes, { lines: true })).training);
  assert.is(runCliJson([...args, '--order', '1']).tokens, 10);
});

test('invalid arguments and a corpus that exceeds the memory budget are rejected, and leave no file', () => {
  const text = toRows(drawNotes(createRandom(4), 3000, 100)).map((row) => row.text);
  const notes = createTempFile('notes.txt', text.join('\n'));
  const out = join(createTempDirectory(), 'model.arpa');
  const trainArgs = ['ngram', 'train', notes, '--lines'];
  assertCliFails(trainArgs, 2, /--out is required.*model.arpa/);
  assertCliFails([...trainArgs, '-o', notes], 2, /is an input/);
  assertCliFails([...trainArgs, '-o', out, '--order', '7'], 2, /--order must be an integer from 1 to 6/);
  assertCliFails(
    [...trainArgs, '-o', out, '--order', '6'],
    1,
    /order 6 on these notes needs about \d+ MiB .* 8 MiB/,
    {
      env: { LEXITAIL_MAX_MEMORY: '8' },
    },
  );
  assert.not(statSync(out, { throwIfNoEntry: false }));
});

test.run();
