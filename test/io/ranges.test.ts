// The parallel readers, with ranges of a few bytes, against csv-parse, JSON.parse and node:zlib.

import { constants, gunzipSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';
import { setRangeBytes } from '../support/ranges.ts';
import { encodeJsonLines, readBlocks, readNotes, readTexts, splitIntoChunks } from './notes.ts';

const test = suite('byte ranges');
const THREAD_COUNTS = [1, 2, 7, 64];
const threads = fc.constantFrom(...THREAD_COUNTS);
const rangeBytes = fc.integer({ min: 1, max: 90 });

test('CSV agrees with csv-parse on quoted line breaks, stray quotes and records longer than a range', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a é😀"",\n\r\\', 'x'.repeat(70)), maxLength: 9 });
  const field = fc.tuple(cell, fc.boolean());
  const rows = fc.array(fc.tuple(field, field), { minLength: 1, maxLength: 40, size: 'max' });
  const encodeField = ([text, isQuoted]) =>
    isQuoted || /^"|[,\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const property = fc.property(
    rows,
    fc.constantFrom('\n', '\r\n', '\r'),
    rangeBytes,
    threads,
    fc.boolean(),
    async (rows, newline, size, threads, isFile) => {
      using _rangeBytes = setRangeBytes(size);
      const csv = ['a,text', ...rows.map((row) => row.map(encodeField).join())].join(newline);
      const expected = parse(csv, { record_delimiter: newline, relax_quotes: true })
        .slice(1)
        .filter(([, text]) => text.trim() !== '');
      const { notes } = await readNotes(isFile ? createTempFile('a.csv', csv) : Buffer.from(csv), {
        columns: ['a'],
        inputFormat: 'csv',
        threads,
      });
      assert.equal(
        notes.map(({ cells, text }) => [cells[0], text]),
        expected.map(([a, text]) => [a.trim(), text]),
      );
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 150 });
});

test('JSON agrees with JSON.parse on lines, arrays on one line, and indented records', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\\\{}[],\n é') }).map((rest) => `x${rest}`);
  const record = fc.oneof(text, fc.record({ before: fc.jsonValue({ maxDepth: 2 }), text }));
  const encode = fc.constantFrom(
    encodeJsonLines,
    (records) => JSON.stringify(records),
    (records) => JSON.stringify(records, null, 1),
    (records) => records.map((each) => JSON.stringify(each, null, 1).replaceAll('\n ', '\n')).join(''),
  );
  const property = fc.property(
    fc.array(record, { minLength: 1, maxLength: 25, size: 'max' }),
    encode,
    rangeBytes,
    threads,
    async (records, encode, size, threads) => {
      using _rangeBytes = setRangeBytes(size);
      assert.equal(
        await readTexts(createTempFile('a.json', encode(records)), { threads }),
        records.map((each) => each.text ?? each),
      );
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 150 });
});

const lines = Array.from({ length: 4000 }, (_, i) => `${i} ${(i * i) % 977} ${'ab'.repeat(i % 23)}é`);
const content = Buffer.from(`${lines.join('\n')}\n`);

test('gzip agrees with node:zlib at every level, with stored and fixed blocks, in members and with padding', async () => {
  const strategy = fc.constantFrom(
    constants.Z_DEFAULT_STRATEGY,
    constants.Z_FIXED,
    constants.Z_HUFFMAN_ONLY,
    constants.Z_RLE,
  );
  const member = fc.record({
    level: fc.integer({ min: 0, max: 9 }),
    memLevel: fc.integer({ min: 1, max: 4 }),
    strategy,
  });
  const property = fc.property(
    fc.array(member, { minLength: 1, maxLength: 3 }),
    fc.integer({ min: 200, max: 9000 }),
    threads,
    async (members, size, threads) => {
      using _rangeBytes = setRangeBytes(size);
      const compressed = members.map((options) => gzipSync(content, options));
      const file = createTempFile(
        'a.gz',
        Buffer.concat(compressed.flatMap((bytes) => [bytes, Buffer.alloc(size % 7)])),
      );
      assert.ok(
        `${(await readTexts(file, { lines: true, threads })).join('\n')}\n` ===
          gunzipSync(Buffer.concat(compressed)).toString(),
      );
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test('gzip data stored inside gzip is not mistaken for a block', async () => {
  using _rangeBytes = setRangeBytes(2000);
  // Bytes that are not UTF-8 can stand only in a header's extra field, or after the notes.
  const inner = gzipSync(content, { memLevel: 1 }).subarray(0, 20_000);
  const member = gzipSync(content, { memLevel: 1 });
  const header = Buffer.of(0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0, inner.length & 255, inner.length >> 8);
  const file = createTempFile(
    'a.gz',
    Buffer.concat([member, header, inner, member.subarray(10), gzipSync(inner, { level: 0 })]),
  );
  for (const threads of THREAD_COUNTS)
    await assertRejects(readTexts(file, { lines: true, threads }), 'BAD_ENCODING', /line 8001 /);
});

const table = `id,text\n${lines.map((line, i) => `${i},"${line}\n"\n`).join('')}`;
const compressedTable = gzipSync(table, { memLevel: 2 });
const flipByte = (bytes, offset) => Buffer.from(bytes).fill(~bytes[offset], offset, offset + 1);

for (const [defect, name, bytes, code, pattern] of [
  ['truncated gzip', 'a.csv.gz', compressedTable.subarray(0, -3000), 'BAD_FORMAT', /truncated/],
  [
    'a wrong checksum',
    'a.csv.gz',
    flipByte(compressedTable, compressedTable.length - 6),
    'BAD_FORMAT',
    /checksum/,
  ],
  ['an open quote', 'a.csv', `${table}1,"a\n2,b\n`, 'BAD_FORMAT', /record 4001 opens a quote/],
  [
    'the first of two errors',
    'a.csv',
    `${table}1,a,b\n${table}1,"a"b\n`,
    'BAD_FORMAT',
    /record 4001 has too many/,
  ],
  [
    'invalid UTF-8',
    'a.csv.gz',
    gzipSync(Buffer.concat([Buffer.from(`${table}1,`), Buffer.of(0xff, 10), Buffer.from(table)])),
    'BAD_ENCODING',
    /record 4001 /,
  ],
]) {
  test(`reports ${defect} at every thread count`, async () => {
    using _rangeBytes = setRangeBytes(1500);
    const file = createTempFile(name, bytes);
    for (const threads of THREAD_COUNTS) await assertRejects(readTexts(file, { threads }), code, pattern);
  });
}

test('damage anywhere in gzip gives one error at every thread count and range size', async () => {
  for (let offset = compressedTable.length - 20; offset > 0.8 * compressedTable.length; offset -= 499) {
    const file = createTempFile('a.csv.gz', flipByte(compressedTable, offset));
    const messages = new Set();
    for (const threads of THREAD_COUNTS) {
      using _rangeBytes = setRangeBytes(500 * threads);
      messages.add(
        await readTexts(file, { threads }).then(
          () => assert.unreachable('no error'),
          ({ name, message }) => `${name}: ${message}`,
        ),
      );
    }
    assert.match([...messages].join('\n'), /^LexitailError: [^\n]+$/);
  }
});

test('the rows before an error are delivered first', async () => {
  using _rangeBytes = setRangeBytes(1500);
  let rowCount = 0;
  async function countRows() {
    for await (const { notes } of readBlocks(createTempFile('a.csv', `${table}1,a,b\n${table}`)))
      rowCount += notes.length;
  }
  await assertRejects(countRows(), 'BAD_FORMAT', /record 4001 /);
  assert.is(rowCount, 4000);
});

test('reads zstd, in one frame or several, and rejects it if it is truncated or followed by other bytes', async () => {
  const frame = zstdCompressSync(content);
  const twoFrames = Buffer.concat([frame, frame]);
  assert.equal(await readTexts(createTempFile('a.txt.zst', frame), { lines: true }), lines);
  for (const offset of [5, frame.length - 1, frame.length, frame.length + 1, frame.length + 5])
    assert.equal(await readTexts(splitIntoChunks(twoFrames, offset), { lines: true }), [...lines, ...lines]);
  const large = zstdCompressSync(Buffer.concat(Array(20).fill(content)));
  const frames = Buffer.concat(Array(12).fill(frame));
  assert.is(
    (await readTexts(createTempFile('a.zst', Buffer.concat([frames, large])), { lines: true })).length,
    32 * lines.length,
  );
  for (const end of [frame.length - 5, frame.length + 2, frame.length + 50])
    await assertRejects(readTexts(twoFrames.subarray(0, end), { lines: true }), 'BAD_FORMAT', /zstd data is/);
  await assertRejects(
    readTexts(Buffer.concat([frame, content]), { lines: true }),
    'BAD_FORMAT',
    /zstd data is damaged/,
  );
});

test.run();
