import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readTexts } from '../io/notes.ts';
import { assertNear, assertRejects } from '../support/assert.ts';

const test = suite('selection');

const rows = [
  { kind: 'A ', text: 'one' },
  { kind: 'b', text: 'one' },
  { kind: 'a', text: 'one' },
  { kind: 'a', text: ' \u00a0\n' },
  { kind: 'a', text: 'two' },
  { kind: 'c', text: 'three' },
  { kind: null, text: 'four' },
];

test('conditions on one column are combined with OR, and != excludes', async () => {
  assert.equal(await readTexts(rows, { where: ['kind=b', 'KIND = C'] }), ['one', 'three']);
  assert.equal(await readTexts(rows, { where: ['kind!=a', 'kind!=b'] }), ['three', 'four']);
  assert.equal(await readTexts(rows, { where: { kind: { not: ['a', 'b', ''] } } }), ['three']);
  await assertRejects(count(rows, { where: 'kind' }), 'BAD_OPTION', /column=value/);
});

test('filters, then deduplicates, then samples, and the statistics sum to the notes read', async () => {
  const { notes } = await count(rows, { where: 'kind!=b', dedupe: true, sample: 3 });
  const outcomes = { counted: 3, filtered: 1, empty: 1, dropped: 1, unsampled: 1, skipped: 0 };
  assert.equal(notes, { read: 7, ...outcomes, duplicates: 1, ignoredFiles: 0 });
});

test('keeps and reports duplicates by default in a large input', async () => {
  const manyRows = Array.from({ length: 30_000 }, (_, i) => ({ text: `note ${i % 20_000}` }));
  const { notes } = await count(manyRows);
  assert.equal([notes.counted, notes.duplicates, notes.dropped], [30_000, 10_000, 0]);
});

test('compares values independently of Unicode normalization form', async () => {
  const wards = ['Bébé', 'Be\u0301be\u0301', 'Ｂébé'].map((ward, i) => ({ ward, text: `note ${i}` }));
  const { datasets } = await count(wards, { groupBy: 'ward', where: { ward: 'BÉBÉ' } });
  assert.equal(
    datasets.map(({ notes }) => notes),
    [3],
  );
});

test('ignores case and surrounding white space when grouping', async () => {
  const { datasets } = await count(rows, { groupBy: 'Kind' });
  assert.equal(
    datasets.map(({ group, notes }) => [group, notes]),
    [
      ['', 1],
      ['A', 3],
      ['b', 1],
      ['c', 1],
    ],
  );
});

test('rejects grouping by free text or by too many distinct values', async () => {
  await assertRejects(
    count([{ text: 'a', story: 'Seen.\nWell.' }], { groupBy: 'story' }),
    'BAD_VALUE',
    /free text/,
  );
  const manyRows = Array.from({ length: 10_001 }, (_, id) => ({ id, text: 'a' }));
  await assertRejects(count(manyRows, { groupBy: 'id' }), 'TOO_LARGE', /over 10000 groups/);
});

const createNumberedRows = (length) => Array.from({ length }, (_, i) => ({ text: String(i) }));

test('every note has the same inclusion probability', async () => {
  const inclusionCounts = Array(10).fill(0);
  for (let seed = 0; seed < 1000; seed++) {
    for (const text of await readTexts(createNumberedRows(10), { sample: 3, seed })) inclusionCounts[text]++;
  }
  // The standard deviation is √(1000 × 0.3 × 0.7) = 14.5.
  for (const inclusionCount of inclusionCounts) assertNear(inclusionCount, 300, 55);
});

test('a sample depends on the seed and not on the thread count', async () => {
  const countSample = (options) =>
    count(createNumberedRows(20_000), { sample: 50, tokenizer: 'whitespace', ...options });
  const first = await countSample({ threads: 1 });
  assert.is(first.datasets[0].words.length, 50);
  assert.equal(await countSample({ threads: 7 }), first);
  assert.not.equal((await countSample({ seed: 2 })).datasets, first.datasets);
});

test('a sample size above the note count selects every note', async () => {
  assert.equal(await readTexts(createNumberedRows(3), { sample: 9 }), ['0', '1', '2']);
});

test.run();
