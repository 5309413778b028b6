import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { analyze, count, merge, readCounts, writeCounts } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('the counts file');
const FIXTURE_PATH = fileURLToPath(new URL('fixtures/version-1.counts', import.meta.url));
const fixtureText = readFileSync(FIXTURE_PATH, 'utf8');

test('reads version 1, whose masks and shard ID match a new count of the same notes', async () => {
  const counts = await readCounts(FIXTURE_PATH);
  const actual = counts.datasets.map(({ section, words, counts }) => [section, words, counts]);
  assert.equal(actual, [
    ['all', ['no', 'allergies', 'cough', 'fever', 'nuts'], [2, 1, 1, 1, 1]],
    ['allergies', ['nuts'], [1]],
  ]);
  const notes = [
    { subject_id: 1, text: 'No fever.\nAllergies: nuts' },
    { subject_id: 2, text: 'No cough' },
  ];
  const newCounts = await count(notes);
  const { sectionRules: _, ...settings } = newCounts.settings;
  assert.equal(counts, { ...newCounts, settings, hasUnknownPatients: true });
  assert.equal(await readCounts(createTempFile('a.gz', gzipSync(fixtureText))), counts);
});

test('round-trips a vocabulary of several blocks in a file with mode 0600', async () => {
  const notes = Array.from({ length: 30_000 }, (_, i) => ({ text: `"w${i}\\ \u2028é${i % 100}` }));
  const counts = await count(notes, { tokenizer: 'whitespace' });
  const path = join(createTempDirectory(), 'a.counts');
  await writeCounts(path, counts);
  assert.equal(await readCounts(path), counts);
  if (process.platform !== 'win32') assert.is(statSync(path).mode & 0o777, 0o600);
});

test('round-trips words with any character but a tab or a line feed', async () => {
  const counts = await count([{ text: 'a b' }]);
  const codePoints = [...Array(0x180).keys(), 0x2028, 0x1f600].filter((code) => code !== 9 && code !== 10);
  counts.datasets[0].words = [String.fromCodePoint(...codePoints), '\\n","'];
  const path = join(createTempDirectory(), 'a.counts');
  await writeCounts(path, counts);
  assert.equal(await readCounts(path), counts);
});

test('refuses an edited Counts object whose words, counts and masks no longer correspond', async () => {
  const counts = await count([{ text: 'a a b c' }]);
  const path = join(createTempDirectory(), 'a.counts');
  for (const [edit, message] of [
    [{ words: ['a', 'b\nb', 'c'] }, /words\[1\] must be a non-empty string without tabs/],
    [{ words: ['a', 'b'] }, /expected 2 counts, found 3/],
    [{ words: ['a', 'b'], counts: [2, 1] }, /base64 characters/],
    [{ counts: [1, 2, 1] }, /must not exceed the preceding count/],
  ]) {
    const edited = { ...counts, datasets: [{ ...counts.datasets[0], ...edit }] };
    await assertRejects(writeCounts(path, edited), 'BAD_VALUE', message);
    await assertRejects(merge([edited]), 'BAD_VALUE', message);
  }
});

async function writeFixtureAsVersion2() {
  const path = join(createTempDirectory(), 'a.counts');
  await writeCounts(path, await readCounts(FIXTURE_PATH));
  return path;
}

test('writes version 2, which is version 1 with hasUnknownPatients and a checksum line, and merges it with version 1', async () => {
  const path = await writeFixtureAsVersion2();
  const body = fixtureText
    .replace('"version":1', '"version":2')
    .replace('"shards"', '"hasUnknownPatients":true,"shards"');
  assert.is(readFileSync(path, 'utf8'), `${body}{"crc32":${crc32(body)}}\n`);
  await assertRejects(
    readCounts(createTempFile('a', body)),
    'BAD_FORMAT',
    /a:4: expected a line with a "crc32"/,
  );
  await writeCounts(path, await count([{ text: 'no' }]));
  assert.equal((await merge([FIXTURE_PATH, path])).datasets[0].counts, [3, 1, 1, 1, 1]);
});

test('rejects a flipped bit in any byte, and a replaced word', async () => {
  const path = await writeFixtureAsVersion2();
  const bytes = readFileSync(path);
  for (const [i, byte] of bytes.entries()) {
    writeFileSync(path, bytes.with(i, byte ^ (1 << (i % 8))));
    await assertRejects(readCounts(path), 'BAD_FORMAT');
  }
  writeFileSync(path, bytes.toString().replace('cough', 'tough'));
  await assertRejects(readCounts(path), 'BAD_FORMAT', /:4: checksum mismatch/);
});

test('rejects a truncated file', async () => {
  for (let end = 30; end < fixtureText.length; end += 11) {
    await assertRejects(
      readCounts(createTempFile('a', fixtureText.slice(0, end))),
      'BAD_FORMAT',
      /a:\d: expected (a line feed|\d+ words?)/,
    );
  }
});

test('reports the line and the cause of each kind of corruption', async () => {
  const [header, firstBlock] = fixtureText.split('\n');
  const replaceFirst = (search, replacement) => fixtureText.replace(search, replacement);
  const cases = [
    [fixtureText + fixtureText, 'a:4: unexpected data after the last data set'],
    [`${fixtureText}{"words`, 'a:4: expected a line feed, found the end of the file'],
    [`${header}\n${firstBlock}\n`, 'a:3: expected 1 word in datasets[1], found 0'],
    [`${header}\n{"words":[fever]}\n`, 'a:2: invalid JSON'],
    [`${header}\nnull\n`, 'a:2: expected an object with a "words" array'],
    [replaceFirst('"section":"allergies"', '"section":"all"'), 'a:1: datasets[1] is a duplicate'],
    [replaceFirst('"version":1', '"version":0'), 'a:1: expected version 1 or 2, found 0'],
    [replaceFirst('"dedupe":false', '"dedupe":0'), 'a:1: header field settings.dedupe: '],
    [replaceFirst('"types":5', '"types":4'), 'a:2: expected 4 words in datasets[0], found 5'],
    [replaceFirst('"types":5', '"types":6'), 'a:3: expected a multiple of 3 words'],
    [replaceFirst('[2,1,1,1,1]', '[2,1]'), 'a:2: expected 5 counts, found 2'],
    [replaceFirst('[2,1,', '[2,3,'), 'a:2: counts[1] (3) must not exceed the preceding count (2)'],
    [replaceFirst('[2,1,', '[2,"fever",'), 'a:2: counts[1] must be a positive integer'],
    [replaceFirst('"fever"', '"fever\\t"'), 'a:2: words[3] must be a non-empty string'],
    [replaceFirst('"AAAAAAAAQAA="', '"AAAA"'), 'a:3: expected 12 base64 characters in "sources", found 4'],
    [
      replaceFirst('"AAAAAAAAQAA="', '"AAAAAAAAQA=="'),
      'a:3: expected "sources" to decode to 8 bytes, found 7',
    ],
  ];
  for (const [content, expected] of cases) {
    const { message } = await assertRejects(readCounts(createTempFile('a', content)), 'BAD_FORMAT', expected);
    assert.not.match(message, /fever/);
  }
});

test('rejects a newer version, notes passed as counts, and counts passed as notes', async () => {
  await assertRejects(
    readCounts(createTempFile('a', fixtureText.replace('"version":1', '"version":3'))),
    'BAD_FORMAT',
    /upgrade/,
  );
  await assertRejects(readCounts(createTempFile('a', 'id,text\n1,a\n')), 'BAD_FORMAT', /not a counts file/);
  await assertRejects(count(FIXTURE_PATH), 'BAD_FORMAT', /holds counts/);
});

test('a file with any value replaced gives results that match its content, or a LexitailError', async () => {
  const other = await count([{ text: 'other' }]);
  const outcomes = { accepted: 0, rejected: 0 };
  const values = [...fixtureText.matchAll(/(?<=[:[,])("[^"]*"(?!:)|\d+|null|true|false|\[\]|\{\})/g)];
  const replacement = fc.constantFrom(
    'null',
    '-1',
    '0',
    '0.5',
    '1e400',
    '9007199254740991',
    '""',
    '"x"',
    '"\\ud800"',
    '[]',
    '[null]',
    '{}',
    'true',
  );
  const listWordCounts = ({ words, counts }) => words.map((word, i) => `${word.toWellFormed()} ${counts[i]}`);
  const getResultUnlessRejected = async (promise) => {
    const [{ status, value, reason }] = await Promise.allSettled([promise]);
    if (status === 'rejected') assert.is(reason.name, 'LexitailError', reason.stack);
    outcomes[status === 'rejected' ? 'rejected' : 'accepted']++;
    return value;
  };
  const assertCorrectOrRejected = async ({ index, 0: original }, value) => {
    const content = fixtureText.slice(0, index) + value + fixtureText.slice(index + original.length);
    const path = createTempFile('a', content);
    const merged = await getResultUnlessRejected(merge([path, other]));
    const analysis = await getResultUnlessRejected(analyze(path, { bootstraps: 0 }));
    // The fixture has one block per data set.
    const blocks = content
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));
    if (merged) {
      const expected = [...blocks, { words: ['other'], counts: [1] }].flatMap(listWordCounts);
      assert.equal(merged.datasets.flatMap(listWordCounts).sort(), expected.sort());
    }
    if (analysis) {
      assert.equal(
        analysis.datasets.map(({ types, tokens }) => [types, tokens]),
        blocks.map(({ counts }) => [
          counts.length,
          Number(counts.reduce((sum, frequency) => sum + BigInt(frequency), 0n)),
        ]),
      );
    }
  };
  await fc.assert(fc.property(fc.constantFrom(...values), replacement, assertCorrectOrRejected), {
    seed: 1,
    numRuns: 100,
  });
  assert.ok(outcomes.accepted > 0 && outcomes.rejected > 0, JSON.stringify(outcomes));
});

test.run();
