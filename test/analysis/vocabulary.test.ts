import { analyze, documentFrequencies, tfIdf } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';

const test = suite('vocabulary');
const NOTES = [
  { id: 'x', text: 'a a b c' },
  { id: 'y', text: 'a b' },
  { id: 'z', text: 'a d' },
];

test('the statistics of a, a, a, a, b, b, c, d match their closed forms', async () => {
  const { vocabulary } = (await analyze(NOTES)).datasets[0];
  const { density, seenOnce, seenTwice, meanFrequency, medianFrequency, topTenShare, entropy } = vocabulary;
  assert.equal(
    [density, seenOnce, seenTwice, meanFrequency, medianFrequency, topTenShare, entropy],
    [0.5, 2, 1, 2, 1.5, 1, 1.75],
  );
  assertNear(vocabulary.perplexity, 3.363586, 1e-6);
  // The regression points are (0, ln 2), (ln 2, 0) and (2 ln 2, 0).
  assertNear(vocabulary.regressionAlpha, 0.5, 1e-12);
  assert.is(vocabulary.rankExponent, null);
});

test('a text that never repeats a word has a Heaps exponent of 1', async () => {
  const text = Array.from({ length: 500 }, (_, i) => `w${i}`).join(' ');
  const { vocabulary } = (await analyze([{ text }], { tokenizer: 'words' })).datasets[0];
  assertNear(vocabulary.heapsExponent, 1, 1e-9);
  assert.is(vocabulary.regressionAlpha, null);
});

test('document frequency counts a word once per note', async () => {
  const { words } = await documentFrequencies(NOTES, { minShare: 0.5, threads: 3 });
  assert.equal(words, [
    { word: 'a', count: 4, documentFrequency: 3, idf: 0 },
    { word: 'b', count: 2, documentFrequency: 2, idf: Math.log(1.5) },
  ]);
});

test('tf-idf rows are in note order, with their ids', async () => {
  const { words, rows } = await tfIdf([...NOTES, { id: 'w', text: 'd d' }], { minShare: 0.5, threads: 3 });
  assert.equal(
    words.map(({ word }) => word),
    ['a', 'd', 'b'],
  );
  assert.equal(rows[0], { id: 'x', words: [0, 2], weights: [2 * Math.log(4 / 3), Math.LN2] });
  assert.equal(rows[3], { id: 'w', words: [1], weights: [2 * Math.LN2] });
});

test('a corpus that exceeds the memory budget is rejected with its required size', async () => {
  process.env.LEXITAIL_MAX_MEMORY = '1';
  const promise = documentFrequencies([{ text: 'a '.repeat(1e6) }]).finally(
    () => delete process.env.LEXITAIL_MAX_MEMORY,
  );
  await assertRejects(promise, 'TOO_LARGE', /needs about 9 MiB of memory and 1 MiB is available/);
});

test.run();
