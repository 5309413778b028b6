import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';
import { readNotes, readTexts, splitIntoChunks, WINDOW_BYTES } from './notes.ts';

const test = suite('delimited text');

const cell = fc.string({ unit: fc.constantFrom(...'ab é😀",;\t|\n\r\\', 'x'.repeat(61)), maxLength: 8 });
const field = fc.tuple(cell, fc.boolean());

test('matches csv-parse at arbitrary chunk and window boundaries', async () => {
  const table = fc.record({
    rows: fc.array(fc.tuple(field, field, field), { minLength: 1, maxLength: 6 }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    ended: fc.boolean(),
    windowEnd: fc.nat(),
    cuts: fc.array(fc.nat(), { maxLength: 4 }),
  });
  const assertMatchesCsvParse = async ({
    rows,
    delimiter,
    newline,
    ended: hasFinalNewline,
    windowEnd,
    cuts,
  }) => {
    const encodeField = ([text, quoted]) =>
      quoted || text.includes(delimiter) || /^"|[\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    const body =
      rows.map((row) => row.map(encodeField).join(delimiter)).join(newline) +
      (hasFinalNewline ? newline : '');
    const expected = parse(body, { delimiter, record_delimiter: newline, relax_quotes: true });

    const size = Buffer.byteLength(body);
    const header = `${['a', 'text', 'b'].join(delimiter)}${newline}`;
    const padding = `${' '.repeat(WINDOW_BYTES - header.length - newline.length - (windowEnd % size))}${newline}`;
    const content = header + padding + body;
    const offsets = cuts
      .map((position) => header.length + padding.length + (position % size))
      .sort((a, b) => a - b);
    for (const source of [
      splitIntoChunks(content, ...offsets),
      ...(hasFinalNewline ? [] : [createTempFile('a.csv', content)]),
    ]) {
      assert.equal(
        (await readNotes(source, { columns: ['a', 'b'] })).notes.map(({ text, cells }) => [text, ...cells]),
        expected.filter((row) => row[1].trim() !== '').map(([a, text, b]) => [text, a.trim(), b.trim()]),
      );
    }
  };
  await fc.assert(fc.property(table, assertMatchesCsvParse), { seed: 1, numRuns: 60 });
});

const CSV_VARIANTS = {
  'semicolons and CR LF': 'id;text\r\n1;a, b\r\n2;c\r\n',
  'CR alone': 'id,text\r1,"a, b"\r2,c',
  'a header in capitals, with spaces': 'ID , Note Text \n1,"a, b"\n2,c\n',
  'blank rows': '\n,\nid,text\n\n1,"a, b"\n,\n2,c\n , \n\n',
  'a title': 'Export of notes, March\n\nid,kind,text\n1,x,"a, b"\n2,y,c\n',
  'a padded title that reads Note': 'Note,\nid,text\n1,"a, b"\n2,c\n',
  "Excel's sep= line": 'sep=;\nid;text\n1;a, b\n2;c\n',
  'padded rows': 'id,text,,\n1,"a, b",,\n2,c\n',
  "pandas' unnamed index": ',text\n0,"a, b"\n1,c\n',
  'one column of any name': 'narrative\n"a, b"\nc\n',
  'UTF-16 with tabs': Buffer.from('\ufeffid\ttext\r\n1\ta, b\r\n2\tc\r\n', 'utf16le'),
};

for (const [name, content] of Object.entries(CSV_VARIANTS)) {
  test(`reads a file with ${name}`, async () => {
    assert.equal(await readTexts(createTempFile('notes.csv', content)), ['a, b', 'c']);
  });
}

test('skips repeated headers in concatenated files', async () => {
  assert.equal(
    await readTexts(createTempFile('a.csv', 'id,text\n1,a\nid,text\n2,text\n\ufeffid,text\n3,c\n')),
    ['a', 'text', 'c'],
  );
});

test('does not treat a data row as the header because a cell is "note"', async () => {
  const path = createTempFile('a.csv', 'kind,narrative\nletter,Smith\nnote,Jones\nletter,fever\n');
  await assertRejects(readTexts(path), 'NO_COLUMN', /its columns are kind, narrative/);
  assert.equal(await readTexts(path, { textColumn: 'Narrative' }), ['Smith', 'Jones', 'fever']);
});

test('keeps the rows that precede a note whose text is "note"', async () => {
  assert.equal(await readTexts(createTempFile('a.csv', 'narrative\nfever\nnote\ncough\n')), [
    'fever',
    'note',
    'cough',
  ]);
});

test('does not quote a first row that is not a header', async () => {
  for (const content of ['17,Mr Smith has a fever\n18,ok\n', 'Mr Smith has a fever.\nok\n']) {
    const { message } = await assertRejects(
      count(createTempFile('a.csv', content)),
      'NO_COLUMN',
      /does not look like a header/,
    );
    assert.not.match(message, /Smith/);
  }
});

test('reports the number of the invalid record', async () => {
  await assertRejects(
    readTexts(createTempFile('a.csv', 'id,text\n1,a\n2\n')),
    'BAD_FORMAT',
    /record 2 has too few fields/,
  );
  await assertRejects(
    readTexts(createTempFile('a.csv', 'id,text\n1,"a "b" c"\n')),
    'BAD_FORMAT',
    /record 1 .* must be doubled/,
  );
});

test('rejects duplicate text columns, and grouping by the text column', async () => {
  await assertRejects(
    readTexts(createTempFile('a.csv', 'text,TEXT\na,b\n')),
    'BAD_FORMAT',
    /two columns named/,
  );
  await assertRejects(
    count(createTempFile('a.csv', 'id,text\n1,a\n'), { groupBy: 'text' }),
    'BAD_OPTION',
    /holds the notes/,
  );
});

test('suggests the encoding option for UTF-16 without a byte order mark', async () => {
  const path = createTempFile('a.csv', Buffer.from('id,text\n1,a\n', 'utf16le'));
  await assertRejects(readTexts(path), 'BAD_ENCODING', /encoding: "utf-16le"/);
  assert.equal(await readTexts(path, { encoding: 'utf-16le' }), ['a']);
  await assertRejects(readTexts(path, { encoding: 'klingon' }), 'BAD_OPTION', /must name an encoding/);
});

test.run();
