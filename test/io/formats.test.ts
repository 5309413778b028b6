import { createReadStream, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import {
  createAttachment,
  createDocumentReference,
  encodeJsonLines,
  getFixtureUrl,
  readNotes,
  readTexts,
  WINDOW_BYTES,
} from './notes.ts';
import { encodeParquet } from './tables.ts';

const test = suite('formats');

const rows = Array.from({ length: 600 }, (_, i) => ({
  patient_id: `p${i % 70}`,
  type: ['Nursing', 'ECG'][i % 2],
  text: `Allergies: "drug${'x'.repeat(i % 9)}"\r\n\nHPI:\n${`naïve \\ ${i}, שלום${'א'.repeat(i % 50)}; `.repeat(i % 90)}${i}`,
}));
const csv = stringify(rows, { header: true, quoted_string: true });

test('the same notes give the same counts in every format', async () => {
  const resources = rows.map(({ patient_id, type, text }) =>
    createDocumentReference(createAttachment(text), {
      subject: { reference: `Patient/${patient_id}` },
      type: { text: type },
    }),
  );
  const sources = {
    'a stream of bytes': createReadStream(createTempFile('a.csv', csv)),
    csv: createTempFile('a.csv', csv),
    gzip: createTempFile('a.csv.gz', gzipSync(csv, { level: 1 })),
    'pipe-delimited, with a .txt extension': createTempFile(
      'a.txt',
      stringify(rows, { header: true, delimiter: '|', quoted_string: true }),
    ),
    'UTF-16': createTempFile('a.csv', Buffer.from(`\ufeff${csv}`, 'utf16le').swap16()),
    'JSON Lines': createTempFile('a.jsonl', encodeJsonLines(rows)),
    'a JSON array': createTempFile('a.json', JSON.stringify(rows, null, 2)),
    'Parquet in large pages': createTempFile('a.parquet', encodeParquet(rows)),
    'Parquet in small pages, as bytes': encodeParquet(rows, { rowGroupSize: 250, pageSize: 5000 }),
    'gzipped Parquet': createTempFile('a.parquet.gz', gzipSync(encodeParquet(rows), { level: 1 })),
    'FHIR in bulk': createTempFile('a.ndjson', encodeJsonLines(resources)),
    'a Bundle': createTempFile(
      'a.json',
      JSON.stringify({ resourceType: 'Bundle', entry: resources.map((resource) => ({ resource })) }),
    ),
    'several files': [
      createTempFile('a.jsonl', encodeJsonLines(rows.slice(9))),
      createTempFile('b.parquet', encodeParquet(rows.slice(0, 9))),
    ],
  };
  assert.ok(Buffer.byteLength(csv) > WINDOW_BYTES);
  const expected = await count(rows, { groupBy: 'type' });
  assert.is(expected.notes.counted, 600);
  for (const [name, source] of Object.entries(sources)) {
    assert.equal(await count(source, { groupBy: 'type' }), expected, name);
  }
  assert.equal(
    runCliJson(['count', '-', '--group-by', 'type'], { input: gzipSync(csv, { level: 1 }) }),
    expected,
  );
});

test('a directory of text files gives the same counts as its notes', async () => {
  const notes = rows.slice(0, 30).map(({ type, text }) => ({ folder: type, text }));
  const path = createTempDirectory(
    Object.fromEntries(notes.map(({ folder, text }, i) => [`${folder}/${i}.txt`, text])),
  );
  assert.equal(await count(path, { groupBy: 'folder' }), await count(notes, { groupBy: 'folder' }));
});

const FIXTURE_NOTES = [
  { text: 'Allergies: none\nNo fever.', id: '1', cells: ['2101-03-04'] },
  { text: ' naïve שלום 😀', id: '3', cells: ['2101-03-05'] },
  { text: 'No fever.', id: '4', cells: ['2101-03-06'] },
];

for (const name of ['snappy', 'zstd', 'gzip', 'brotli', 'lz4', 'delta-v2', 'polars']) {
  test(`reads ${name}.parquet`, async () => {
    const path = getFixtureUrl(`${name}.parquet`);
    assert.equal((await readNotes(path, { columns: ['note_date'] })).notes, FIXTURE_NOTES);
    const { notes } = await readNotes(path, { columns: ['person_id', 'codes'] });
    assert.equal(
      notes.map(({ cells }) => cells),
      [
        ['9007199254740993', '["a","b"]'],
        ['7', ''],
        ['', '["c"]'],
      ],
    );
  });
}

for (const codec of ['zstd', 'gzip', 'brotli']) {
  test(`reads a column of lists whose ${codec} dictionary is empty`, async () => {
    const { notes } = await readNotes(getFixtureUrl('empty-lists.parquet'), { columns: [codec] });
    assert.equal([notes[0].text, notes[0].cells], ['a', ['[]']]);
  });
}

test('reads every worksheet that has notes, skipping title rows', async () => {
  const { notes, statistics } = await readNotes(getFixtureUrl('titled.xlsx'), { columns: ['note_date'] });
  assert.equal([notes, statistics.empty], [FIXTURE_NOTES, 1]);
  await assertRejects(
    readTexts(getFixtureUrl('titled.xlsx'), { textColumn: 'story' }),
    'NO_COLUMN',
    /no column "story"/,
  );
});

test('reads columns from the names of Spark partition directories', async () => {
  const path = createTempDirectory({
    _SUCCESS: '',
    'kind=A%2FB/part-0.snappy.parquet': encodeParquet([{ text: 'a' }]),
    'kind=A%2FB/.part-0.snappy.parquet.crc': 'crc',
    'kind=C/part-0.snappy.parquet': encodeParquet([{ text: 'c' }]),
  });
  assert.equal(await readTexts(path, { where: 'kind=a/b' }), ['a']);
});

test('a Parquet file with a flipped bit gives its notes, or a LexitailError', async () => {
  const original = readFileSync(getFixtureUrl('snappy.parquet'));
  const expected = Buffer.from(FIXTURE_NOTES.map(({ text }) => text).join('\0'));
  const outcomes = { accepted: 0, rejected: 0 };
  for (let offset = 4; offset < original.length; offset += 7) {
    const corrupted = Buffer.from(original).fill(original[offset] ^ (1 << (offset % 8)), offset, offset + 1);
    const [{ status, value: texts, reason }] = await Promise.allSettled([readTexts(corrupted)]);
    if (status === 'rejected') {
      assert.is(reason.name, 'LexitailError', reason.stack);
      outcomes.rejected++;
      continue;
    }
    // The file has no checksums, so the flipped byte may appear in a note. Nothing else may change.
    const actual = Buffer.from(texts.join('\0'));
    const changedBytes = [...actual].filter((byte, i) => byte !== expected[i]);
    assert.is(actual.length, expected.length, `offset ${offset}`);
    if (changedBytes.length > 0) assert.equal(changedBytes, [corrupted[offset]], `offset ${offset}`);
    outcomes.accepted++;
  }
  assert.ok(outcomes.accepted > 0 && outcomes.rejected > 0, JSON.stringify(outcomes));
});

test('reports the cause when a file is truncated or has an unsupported format', async () => {
  const readTruncatedFixture = (name) => readFileSync(getFixtureUrl(name)).subarray(0, -400);
  const cases = [
    ['a.parquet', readTruncatedFixture('snappy.parquet'), /truncated/],
    ['a.parquet', 'id,text\n1,a\n', /is not Parquet/],
    ['a.xlsx', readTruncatedFixture('titled.xlsx').subarray(0, 2000), /not an xlsx workbook/],
    ['a.csv.xz', Buffer.from('fd377a585a00', 'hex'), /not by gzip/],
    ['a.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /save it as .xlsx/],
    ['a.pdf', '%PDF-1.7', /convert it to plain text/],
  ];
  for (const [name, content, pattern] of cases)
    await assertRejects(count(createTempFile(name, content)), 'BAD_FORMAT', pattern);
  await assertRejects(count(createTempDirectory({ '_delta_log/0.json': '{}' })), 'BAD_FORMAT', /Delta table/);
});

test('reads a directory once, ignoring files without notes', async () => {
  const path = createTempDirectory({
    'b/note.txt': 'Seen today, well,\nno fever',
    'discharge.csv.gz': gzipSync('note_id,text\n1,second\n'),
    'discharge_detail.csv.gz': gzipSync('note_id,field_name\n1,x\n'),
    'cohort.csv': 'subject_id\n7\n',
    'scan.png': 'x',
    'README.md': 'x',
  });
  symlinkSync(path, join(path, 'loop'), 'junction');
  const { notes, datasets } = runCliJson(['count', path]);
  assert.equal([notes.counted, notes.ignoredFiles], [2, 4]);
  assert.equal(datasets[0].words, ['fever', 'no', 'second', 'seen', 'today', 'well']);
  await assertRejects(count([path, join(path, 'b')]), 'BAD_OPTION', /twice/);
});

test('reads a note whose file name begins with "license"', async () => {
  assert.equal(
    await readTexts(createTempDirectory({ 'license-exam-7.txt': 'a', LICENSE: 'b', 'LICENSE.txt': 'c' })),
    ['a'],
  );
});

test('a text file is one note, or one note per line with `lines`', async () => {
  const path = createTempFile('a.txt', 'one\r\n\r\ntwo');
  assert.equal(await readTexts(path), ['one\r\n\r\ntwo']);
  const { notes } = await readNotes(path, { lines: true, columns: ['file'] });
  assert.equal(notes, [
    { text: 'one', id: '1', cells: ['a.txt'] },
    { text: 'two', id: '3', cells: ['a.txt'] },
  ]);
});

test('a text file longer than a window gives the same counts as the equivalent row', async () => {
  const text = `HPI:\n${'naïve שלום [**Name**] '.repeat(100_000)}\nAllergies: none`;
  const path = createTempDirectory({ 'a.txt': text, 'b.txt': text });
  const omitSourceMasks = ({ notes, datasets }) => [notes, datasets.map(({ sources, ...rest }) => rest)];
  for (const dedupe of [false, true]) {
    assert.equal(
      omitSourceMasks(await count(path, { dedupe })),
      omitSourceMasks(await count([{ text }, { text }], { dedupe })),
    );
  }
});

test('an error does not quote a note that was passed as a path', async () => {
  const { message } = await assertRejects(count(['Mr Smith has a fever']), 'CANNOT_READ', /\{ text \} rows/);
  assert.not.match(message, /Smith/);
  await assertRejects(count('absent.csv'), 'CANNOT_READ', /absent.csv: no such file/);
});

test.run();
