import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { count, inspect, simulateNotes, tfIdf } from 'lexitail';
import { findMentions, label } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { encodeJsonLines, readTexts } from '../io/notes.ts';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { setRangeBytes } from '../support/ranges.ts';

const test = suite('thread counts');
const THREAD_COUNTS = [1, 2, 7, 64];

const rows = Array.from(simulateNotes({ notes: 200, mixed: true }), ({ SUBJECT_ID, CATEGORY, TEXT }) => ({
  SUBJECT_ID,
  CATEGORY,
  TEXT,
}));
rows.push(...rows.slice(50, 90));
const encodeCsv = (part) => stringify(part, { header: true });
const directory = createTempDirectory({
  'a.csv': encodeCsv(rows.slice(0, 70)),
  'b.csv.gz': gzipSync(encodeCsv(rows.slice(70, 150)), { memLevel: 3 }),
  'c.jsonl': encodeJsonLines(rows.slice(150)),
});

for (const [name, run] of Object.entries({
  'a grouped sample of distinct notes': (source, threads) =>
    count(source, {
      threads,
      where: 'category!=ecg',
      groupBy: 'category',
      dedupe: true,
      sample: 90,
      seed: 3,
    }),
  'the categories and sections': async (source, threads) => ({
    ...(await inspect(source, { threads })),
    tables: [],
  }),
  'the encoded corpus': (source, threads) => tfIdf(source, { threads, dedupe: true }),
  'the labelled rows': (source, threads) =>
    Array.fromAsync(
      label(source, {
        threads,
        keep: ['SUBJECT_ID'],
        lexicon: { categories: { a: { terms: ['pain', 'diabetes'] } } },
      }),
    ),
})) {
  test(`${name} of ranges in several files equal those of one thread's rows`, async () => {
    const expected = await run(rows, 1);
    using _rangeBytes = setRangeBytes(5000);
    for (const threads of THREAD_COUNTS)
      assert.equal(await run(directory, threads), expected, `${threads} threads`);
  });
}

test('a seed selects the notes that it selected in version 0.1.0', async () => {
  const numbered = Array.from({ length: 20_000 }, (_, i) => ({ text: String(i) }));
  assert.equal(
    (await readTexts(numbered, { sample: 5, seed: 2 ** 40 + 7 })).map(Number),
    [3310, 5234, 6656, 17095, 19971],
  );
});

test('labels stay right when distinct chunks are tokenized on workers and their numbering restarts', async () => {
  const terms = ['fever', 'chest pain'];
  const notes = Array.from({ length: 1300 }, (_, i) => ({
    text: `${Array.from({ length: 500 }, (_, j) => `x${i}y${j}`).join(' ')}. ${i % 2 ? 'No fever' : 'Chest pain'}.`,
  }));
  const labelled = await Array.fromAsync(
    label(notes, { threads: 8, lexicon: { categories: { a: { terms } } } }),
  );
  assert.equal(
    labelled.map((row) => row.label),
    notes.map((_, i) => (i % 2 ? 'negated' : 'positive')),
  );
  assert.equal(labelled.at(-1).mentions, findMentions(notes.at(-1).text, { terms }));
});

test('Parquet pages that are decoded on workers keep their rows together', async () => {
  const texts = Array.from({ length: 3000 }, (_, i) =>
    i % 97 === 5 ? null : `${i} ${'é note '.repeat(300 + (i % 50))}`,
  );
  const kinds = texts.map((_, i) => `k${i % 3}`);
  const columnData = [
    { name: 'kind', data: kinds },
    { name: 'text', data: texts },
  ];
  const bytes = Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1100, pageSize: 300_000 }));
  const expected = texts.filter((text, i) => text !== null && kinds[i] !== 'k1');
  for (const source of [createTempFile('a.parquet', bytes), bytes])
    assert.ok(String(await readTexts(source, { where: 'kind!=k1', threads: 4 })) === String(expected));
});

test('a directory of many small files is read in order of name', async () => {
  const names = Array.from({ length: 700 }, (_, i) => `${1000 + i}`);
  assert.equal(
    await readTexts(createTempDirectory(Object.fromEntries(names.map((name) => [`${name}.txt`, name])))),
    names,
  );
});

test('a file that shrinks during the read is an error', async () => {
  const content = `id,text\n${'1,a b c\n'.repeat(200_000)}`;
  for (const name of ['a.csv', 'a.md']) {
    const path = createTempFile(name, content);
    const options = {
      inputFormat: name === 'a.csv' ? 'csv' : 'text',
      onProgress: () => truncateSync(path, 800_008),
    };
    await assertRejects(count(path, options), 'CANNOT_READ', /changed size/);
  }
});

test('an abandoned generator or counter does not keep the process alive', () => {
  const script = `import { createCounter } from 'lexitail'; import { label } from 'lexitail/mine';
    function* repeatNote() { while (true) yield 'fever '.repeat(1000); }
    createCounter().write('a');
    console.log((await label(repeatNote(), { lexicon: { categories: { a: { terms: ['fever'] } } } }).next()).value.label);`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  assert.equal([status, stdout], [0, 'positive\n']);
});

test.run();
