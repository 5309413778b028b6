import { basename, join } from 'node:path';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails, spawnCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { readNotes, readTexts } from './notes.ts';
import { ENCODERS_BY_EXTENSION, encodeParquet, encodeWorkbook } from './tables.ts';

const test = suite('ignored inputs');

const PROSE = 'Quillfeather walked in with a dry cough and left with an inhaler';

/** Returns the texts of `source`, and the name and reason of each ignored input. */
async function readWithIgnored(source) {
  const ignored = [];
  const onIgnoredInput = ({ path, sheet, reason }) => ignored.push(`${sheet ?? basename(path)}: ${reason}`);
  const { notes, statistics } = await readNotes(source, { onIgnoredInput });
  assert.is(statistics.ignoredFiles, ignored.length);
  return [notes.map(({ text }) => text), ignored];
}

for (const [extension, encodeRows] of Object.entries(ENCODERS_BY_EXTENSION)) {
  test(`a ${extension} table with prose under another column name is an error`, async () => {
    for (const [column, text] of [
      ['NOTE_TXT', 'Quillfeather coughs'],
      ['story', PROSE],
    ]) {
      const path = createTempDirectory({
        'a.csv': 'id,text\n1,first\n',
        [`b.${extension}`]: encodeRows([{ id: '2', [column]: text }]),
      });
      const pattern = new RegExp(`b\\.${extension} .*"${column}" holds prose.*textColumn: "text,${column}"`);
      assert.not.match((await assertRejects(count(path), 'NO_COLUMN', pattern)).message, /Quillfeather/);
      assert.equal(await readTexts(path, { textColumn: `text,${column}` }), ['first', text]);
    }
  });

  test(`a ${extension} table without prose is ignored and named`, async () => {
    const path = createTempDirectory({
      'a.csv': 'id,text\n1,first\n',
      [`b.${extension}`]: encodeRows([{ note_id: '1', field_value: 'CT HEAD WITHOUT CONTRAST' }]),
    });
    assert.equal(await readWithIgnored(path), [['first'], [`b.${extension}: no text column`]]);
  });
}

test('a table in a .txt file with prose under another column name is not read as one note', async () => {
  const path = createTempDirectory({ 'a.txt': 'first', 'b.txt': `id|report_text\n2|${PROSE}\n` });
  await assertRejects(count(path), 'NO_COLUMN', /"report_text" holds prose/);
});

test('the error for a table without a header does not quote its first row', async () => {
  const path = createTempDirectory({ 'a.csv': 'id,text\n1,first\n', 'b.csv': `2,${PROSE}\n` });
  const { stderr } = assertCliFails(['count', path], 1, /b\.csv .*column 2 holds prose.*--text-column/);
  assert.not.match(stderr, /Quillfeather/);
});

test('a sheet with prose under another column name is an error', async () => {
  const path = createTempFile(
    'a.xlsx',
    encodeWorkbook([
      { name: 'Spring', rows: [{ id: '1', text: 'first' }] },
      { name: 'Autumn', rows: [{ id: '2', 'Report Text': 'dry cough' }] },
    ]),
  );
  assertCliFails(['count', path], 1, /sheet "Autumn" of .*--text-column "text,Report Text"/);
  assert.equal(await readTexts(path, { textColumn: 'text,Report Text' }), ['first', 'dry cough']);
});

test('hidden sheets and sheets without notes are ignored and named', async () => {
  const workbook = encodeWorkbook([
    { name: 'Draft', state: 'hidden', rows: [{ text: 'draft' }] },
    { name: 'Notes', rows: [{ text: 'final' }] },
    { name: 'R&amp;D', state: 'veryHidden', rows: [{ story: PROSE }] },
    { name: 'Wards', rows: [{ ward: '4B', beds: '12' }] },
  ]);
  assert.equal(await readWithIgnored(workbook), [
    ['final'],
    ['Draft: hidden', 'R&D: hidden', 'Wards: no text column'],
  ]);
});

test('checksum files are ignored, by name or by content', async () => {
  const digest = '0f'.repeat(16);
  const path = createTempDirectory({
    'checksum_sha1_zipped.txt': 'x',
    CHECKSUMS: 'x',
    'hashes.txt': `${digest}  a.csv\n`.repeat(200),
    'manifest.txt': `MD5 (a.csv) = ${digest}\r\n`,
    'note.txt': `${digest}  is the accession\nNo fever`,
  });
  const [texts, ignored] = await readWithIgnored(path);
  assert.equal([texts.length, ignored.filter((entry) => entry.endsWith(': metadata')).length], [1, 4]);
});

test('the CLI names ignored inputs on standard error, up to 20 for each reason', () => {
  const images = Array.from({ length: 30 }, (_, i) => [`${i}.png`, '']);
  const path = createTempDirectory({
    'a.txt': 'a',
    'b.csv': 'id,ward\n1,2\n',
    ...Object.fromEntries(images),
  });
  const { stderr, stdout } = spawnCli(['count', path, '--json']);
  assert.match(stderr, /Ignored .*b\.csv \(no text column\)/);
  assert.is(stderr.match(/\.png/g).length, 20);
  assert.is(JSON.parse(stdout).notes.ignoredFiles, 31);
});

test('the call rejects if onIgnoredInput rejects', async () => {
  const onIgnoredInput = () => Promise.reject(Object.assign(new Error('ignored'), { code: 'IGNORED' }));
  await assertRejects(
    count(createTempDirectory({ 'a.txt': 'a', 'b.png': '' }), { onIgnoredInput }),
    'IGNORED',
  );
});

for (const [format, marker] of [
  ['Delta', '_delta_log/0.json'],
  ['Hudi', '.hoodie/hoodie.properties'],
  ['Iceberg', 'metadata/v1.metadata.json'],
  ['Iceberg', 'metadata/00001-3f2b8c1e-7a4d-4e5f-9b6a-0c1d2e3f4a5b.gz.metadata.json'],
  ['Paimon', 'snapshot/snapshot-1'],
]) {
  test(`a table with ${marker} is refused at any depth`, async () => {
    const dataFile = 'table/data/ward=A/0.parquet';
    const path = createTempDirectory({
      [`table/${marker}`]: '{}',
      [dataFile]: encodeParquet([{ text: 'a' }]),
    });
    for (const input of ['.', 'table', 'table/data/ward=A', dataFile])
      await assertRejects(count(join(path, input)), 'BAD_FORMAT', new RegExp(`${format} table`));
  });
}

test('an ordinary directory named metadata is read', async () => {
  assert.equal(await readTexts(createTempDirectory({ 'metadata/a.metadata.json': '{"text":"a"}' })), ['a']);
});

test.run();
