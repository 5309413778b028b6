import * as fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { encodeJsonLines, readNotes, readTexts, WINDOW_BYTES } from './notes.ts';

const test = suite('JSON');
const createJsonFile = (content) => createTempFile('notes.json', content);

test('matches JSON.parse on JSON Lines, arrays and indented records', async () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...'"\\{}[],\n'), fc.string({ unit: 'grapheme', maxLength: 1 })),
  });
  const record = fc.record({
    before: fc.jsonValue(),
    text: text.map((value) => `x${value}`),
    after: fc.jsonValue(),
  });
  const assertMatchesJsonParse = async (records) => {
    const indented = records.map((value) => JSON.stringify(value, null, 1)).join('\r\n');
    for (const content of [encodeJsonLines(records), JSON.stringify(records, null, '\t'), indented]) {
      assert.equal(
        await readTexts(Buffer.from(content)),
        records.map((value) => value.text),
      );
    }
  };
  await fc.assert(fc.property(fc.array(record, { minLength: 1, maxLength: 5 }), assertMatchesJsonParse), {
    seed: 1,
    numRuns: 60,
  });
});

test('reads an array of strings as notes', async () => {
  assert.equal(await readTexts(Buffer.from('["a", "b\\u00e9"]')), ['a', 'bé']);
});

test('detects input that begins with a placeholder as plain text', async () => {
  assert.equal(await readTexts(Buffer.from('[**Name**] is well')), ['[**Name**] is well']);
});

test('matches keys in any order, case or escaping, and returns cells verbatim', async () => {
  const path = createJsonFile('{"text":"a","k":1.50}\n{"K": true ,"Te\\u0078t":"b"}\n{"k":["x"],"text":7}\n');
  const { notes } = await readNotes(path, { columns: ['k', 'K'] });
  assert.equal(
    notes.map(({ text, cells }) => [text, ...cells]),
    [
      ['a', '1.50', '1.50'],
      ['b', 'true', 'true'],
      ['7', '["x"]', '["x"]'],
    ],
  );
});

test('treats null, NaN and missing text as empty notes', async () => {
  const { statistics } = await readNotes(
    createJsonFile('{"id":1}\n{"text":null}\n{"text":NaN}\n{"text":"null"}\n'),
  );
  assert.equal([statistics.read, statistics.empty, statistics.counted], [4, 3, 1]);
});

test('replaces a lone surrogate', async () => {
  assert.equal(await readTexts(createJsonFile('{"text":"a\\ud83d b"}')), ['a\ufffd b']);
});

test('filters by a member that appears only in a later record or another file', async () => {
  const firstRecord = encodeJsonLines([{ text: 'a', pad: 'x'.repeat(2 * WINDOW_BYTES) }]);
  const path = createTempDirectory({
    '1.json': firstRecord,
    '2.json': `${firstRecord}{"text":"b","iserror":1}`,
  });
  assert.equal(await readTexts(path, { where: 'iserror!=1' }), ['a', 'a']);
  await assertRejects(
    readTexts(path, { where: 'iseror!=1' }),
    'NO_COLUMN',
    /no column "iseror": its columns are text, pad/,
  );
});

const INVALID_INPUTS = {
  '{"text":"a"}\n{"text":"Smith}\n{"text":"c"}\n': /record 2 is not closed/,
  '{"text":"a"}\n{"text" "Smith"}\n': /record 2 is not valid JSON/,
  '{"text":"a"}\n{"text":Smith}\n': /record 2 is not valid JSON/,
  '{"text":"a"},\n{"text":"Smith"}\n': /record 2 is not valid JSON/,
  '[{"text":"a"} {"text":"Smith"}]': /record 2 is not valid JSON/,
  '[{"text":"a"},]': /record 2 is not valid JSON/,
  '["1","Smith"]\n["2","b"]\n': /record 3 is not valid JSON/,
  '[["1","Smith"]]': /record 1 is neither an object nor a string/,
  '{"text":{"0":"Smith"}}': /record 1 has an array or an object for its text/,
};

test('reports the number of the invalid record without quoting it', async () => {
  for (const [content, pattern] of Object.entries(INVALID_INPUTS)) {
    assert.not.match(
      (await assertRejects(readTexts(createJsonFile(content)), 'BAD_FORMAT', pattern)).message,
      /Smith/,
    );
  }
  const latin1Bytes = Buffer.from('{"text":"a"}\n{"text":"\xe9"}', 'latin1');
  await assertRejects(readTexts(latin1Bytes), 'BAD_ENCODING', /record 2 .*encoding: "windows-1252"/);
});

test('skips a member nested a million levels deep', async () => {
  assert.equal(await readTexts(createJsonFile(`{"deep":${'['.repeat(1e6)}${']'.repeat(1e6)},"text":"a"}`)), [
    'a',
  ]);
  await assertRejects(readTexts(createJsonFile('['.repeat(1e6))), 'BAD_FORMAT', /not closed/);
});

test.run();
