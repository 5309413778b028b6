import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { deidentifyNotes, deidentifyText } from 'lexitail/deid';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCliFails, runCli, runCliJson, spawnCli } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';

const KEY = '0123456789abcdef0123456789abcdef';
const ROWS = [
  {
    note_id: 'n71',
    mrn: '55501',
    name: 'Quill',
    kind: '=1+1',
    text: '😀 "ok", said Dr. Susan Miller on 3/4/2020.\r\nthe quill bag',
  },
  { note_id: 'n72', mrn: '55502', name: '', kind: 'b', text: '' },
  { note_id: 'n73', mrn: '55501', name: '', kind: 'c', text: '- the quill bag, left on 3/4/2020 ' },
];
const writeCsv = (rows) => createTempFile('notes.csv', stringify(rows, { header: true }));
const input = writeCsv(ROWS);

test('writes only the row number and the text, with a row for a blank note', () => {
  assert.equal(parse(runCli(['deid', input])), [
    ['row', 'text'],
    ['1', '😀 "ok", said Dr. [**NAME**] on [**DATE**].\r\nthe quill bag'],
    ['2', ''],
    ['3', '- the quill bag, left on [**DATE**] '],
  ]);
});

test("masks a row's known values in that row alone, and copies the named columns to a private file", () => {
  const out = join(dirname(input), 'out.jsonl');
  const { notes, identifiers } = runCliJson([
    'deid',
    input,
    '--known',
    'name',
    'mrn',
    '--keep',
    'kind',
    '-o',
    out,
  ]);
  assert.equal([notes.read, identifiers], [3, { NAME: 2, DATE: 2 }]);
  const rows = readFileSync(out, 'utf8').trim().split('\n').map(JSON.parse);
  assert.match(rows[0].text, 'the [**NAME**] bag');
  assert.equal(rows[2], { row: 3, kind: 'c', text: '- the quill bag, left on [**DATE**] ' });
  if (process.platform !== 'win32') assert.is(statSync(out).mode & 0o777, 0o600);
});

test('numbers the rows of the input, and locates the replacements', async () => {
  const rows = await Array.fromAsync(deidentifyNotes(ROWS, { where: 'kind=c' }));
  assert.equal(rows, [
    {
      row: 3,
      text: '- the quill bag, left on [**DATE**] ',
      identifiers: [{ type: 'DATE', start: 25, end: 35 }],
    },
  ]);
});

test('keeps a spreadsheet from running a note or a copied cell', () => {
  const path = writeCsv([
    { kind: '=1+1', text: '=SUM(A1:A2)' },
    { kind: 'a', text: '===== plan (new)' },
  ]);
  assert.equal(parse(runCli(['deid', path, '--keep', 'kind'])).slice(1), [
    ['1', "'=1+1", "'=SUM(A1:A2)"],
    ['2', 'a', '===== plan (new)'],
  ]);
});

test('takes the key from a file or the environment, and agrees with the library', () => {
  const args = ['deid', input, '--replace', 'surrogate'];
  const output = runCli([...args, '--key-file', createTempFile('key', `${KEY}\r\n`)]);
  assert.is(runCli(args, { env: { LEXITAIL_DEID_KEY: KEY } }), output);
  assert.is(
    parse(output)[3][1],
    deidentifyText(ROWS[2].text, { replace: 'surrogate', key: KEY, patient: '55501' }),
  );
  assert.is.not(runCli(args), output);
  assert.is.not(spawnCli([...args, '--key', KEY]).status, 0);
});

// With 4 threads, the surrogates after the first 10,000 come from workers.
test('gives the same bytes at any thread count and range size', () => {
  const names = ['Susan Miller', 'Omar Aziz', 'Li Wong'];
  const path = writeCsv(
    Array.from({ length: 7000 }, (_, i) => ({
      mrn: i % 50,
      text: `Dr. ${names[i % 3]} saw her on ${1 + (i % 12)}/3/2020, "stable" x${i}.`,
    })),
  );
  const env = { LEXITAIL_DEID_KEY: KEY };
  const args = ['deid', path, '--replace', 'surrogate', '--threads'];
  const expected = runCli([...args, '1'], { env });
  assert.not.match(expected, /Susan Miller|Aziz/);
  assert.is(runCli([...args, '4'], { env: { ...env, LEXITAIL_RANGE_BYTES: '4096' } }), expected);
});

test('refuses a late note in another language, names only its row, and writes nothing', () => {
  const text =
    'Der Patient Uwe Pohl wurde heute wegen starker Schmerzen in die Klinik aufgenommen und dort gründlich untersucht.';
  const path = writeCsv([...Array(200).fill(ROWS[0]), { ...ROWS[0], text }]);
  const { stderr } = assertCliFails(
    ['deid', path, '-o', join(dirname(path), 'out.csv')],
    1,
    /row 201 appears to be in German/,
  );
  assert.not.match(stderr, /Pohl|n71|55501/);
  assert.equal(readdirSync(dirname(path)), ['notes.csv']);
});

test('does not overwrite identified notes that have the columns of its output', () => {
  const path = createTempFile('other.csv', 'row,text\n1,Seen by Dr. Miller\n');
  assertCliFails(['deid', input, '-o', path], 2, /--force/);
});

test.run();
