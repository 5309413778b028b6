// Database and Spark exports, and their null markers.

import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';
import { setRangeBytes } from '../support/ranges.ts';
import { readNotes, readTexts } from './notes.ts';

const test = suite('dialects of delimited text');

function readContent(content, options = {}) {
  return readTexts(createTempFile('notes.csv', content), options);
}

function countContent(content, ...flags) {
  return runCli(['count', createTempFile('notes.csv', content), ...flags, '-o', '-']);
}

for (const marker of ['NULL', 'NA', '\\N', '(null)', '[NULL]', '<NA>', '#N/A', 'NaN', 'NULL  ']) {
  test(`an unquoted "${marker}" is an empty note, and a quoted one is text`, async () => {
    const content = `id,text\r\n1,${marker}\r\n2,"${marker}"\r\n3,${marker} today\r\n4,${marker}`;
    const { notes, statistics } = await readNotes(createTempFile('notes.csv', content));
    assert.equal(
      notes.map(({ text }) => text),
      [marker, `${marker} today`],
    );
    assert.equal([statistics.read, statistics.empty], [4, 2]);
  });
}

test('an unquoted null marker is a blank patient', () => {
  const countPatient = (patient) =>
    countContent(`subject_id,text\n${patient},rash\n${patient},itch\n7,rash\n`);
  const expected = countPatient('');
  for (const marker of ['NULL', 'NA', '\\N']) assert.is(countPatient(marker), expected);
  assert.is.not(countPatient('"NULL"'), expected);
});

test('only \\N is empty in other columns, and None and N/A are notes', async () => {
  const path = createTempFile('notes.csv', 'region,text\nNA,None\nNULL,N/A\n\\N,Na\n');
  const { notes } = await readNotes(path, { columns: ['region'] });
  assert.equal(
    notes.map(({ cells, text }) => [cells[0], text]),
    [
      ['NA', 'None'],
      ['NULL', 'N/A'],
      ['', 'Na'],
    ],
  );
});

const DETECTED_EXPORTS = {
  'PostgreSQL text': [
    'id\ttext\n1\tPlan:\\nrest\\r\\nfluids\n2\t\\N\n3\t"a\\tb\\\\n\n\\.\n',
    ['Plan:\nrest\r\nfluids', '"a\tb\\n'],
  ],
  'PostgreSQL text with lowercase notes': ['id\ttext\r\n1\ta\\nb\\nc\r\n2\td\\ne\r\n', ['a\nb\nc', 'd\ne']],
  'PostgreSQL text with commas': ['id,text\n1,rash\\, itch\\nrest\n', ['rash, itch\nrest']],
  'PostgreSQL text with a note longer than the head': [
    `id\ttext\n1\t${'No rash.\\n'.repeat(8000)}\n`,
    ['No rash.\n'.repeat(8000)],
  ],
  'MySQL with quotes': ['"id","text"\n1,"Plan:\\\nrest"\n2,\\N\n', ['Plan:\nrest']],
  'MySQL with escaped quotes': ['"id";"text"\n1;"\\"a\\";\r\\\nb\\\\"\n', ['"a";\r\nb\\']],
  "MySQL's defaults": ['id\ttext\n1\t"a\r\\\nb\\\tc\n2\t5\'1"\n3\t\\N\n', ['"a\r\nb\tc', '5\'1"']],
  Spark: [
    'id,text\n1,"denies \\"pain\\", ok"\n2,a\\nb\n3,"c,\n\\\\"\n4,""\n',
    ['denies "pain", ok', 'a\\nb', 'c,\n\\'],
  ],
  'Spark with a quote at the end of a note': ['id,text\n1,"6\'2\\""\n2,rash\n', ['6\'2"', 'rash']],
};

for (const [name, [content, expected]] of Object.entries(DETECTED_EXPORTS)) {
  test(`detects ${name}, in a file, in gzip and in bytes`, async () => {
    assert.equal(await readContent(content), expected);
    assert.equal(await readTexts(createTempFile('notes.tsv.gz', gzipSync(content))), expected);
    assert.equal(await readTexts(Buffer.from(content)), expected);
  });
}

test('keeps Windows paths and stray backslashes in standard CSV and TSV', async () => {
  const cases = [
    ['C:\\new\\reports\\tmp', 'see D:\\notes\\Nov'],
    ['\\\\nas\\radiology\\new\\today'],
    ['scans\\n1.pdf', 'scans\\n2.pdf', 'scans\\n3.pdf'],
    ['yes\\no', 'left\\right'],
    ['n\\v\\d', 'a\\nb\\nc\\nd'],
    ['ends in \\', 'rash'],
    ['in C:\\scans\\\nsee above', 'C:\\scans\\'],
    ['either\\\nor'],
    ['a \\"quoted\\" word'],
  ];
  for (const delimiter of [',', '\t']) {
    for (const texts of cases) {
      for (const quotesAll of [false, true]) {
        const encodeField = (text) =>
          quotesAll || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
        const lines = ['text', ...texts].map(
          (text, row) => `${encodeField(text)}${delimiter}${row || 'id'}\n`,
        );
        assert.equal(await readContent(lines.join('')), texts);
      }
    }
  }
});

test('refuses a file whose quotes may or may not enclose fields', async () => {
  for (const delimiter of ['\t', '|']) {
    const content = 'id,text\n1,"Dizzy\n2,rash\n3,cut of 2"\n'.replaceAll(',', delimiter);
    const path = createTempFile('notes.tsv', content);
    assertCliFails(['count', path, '-o', '-'], 1, /--dialect postgres for PostgreSQL.*--dialect rfc4180/);
    for (const dialect of ['postgres', 'mysql', 'unquoted'].filter(
      (name) => name !== 'mysql' || delimiter === '\t',
    ))
      assert.equal(await readTexts(path, { dialect }), ['"Dizzy', 'rash', 'cut of 2"']);
    assert.is((await readTexts(path, { dialect: 'rfc4180' })).length, 1);
  }
});

test('refuses literal quotes around an escaped line break', async () => {
  await assertRejects(readContent('id\ttext\n1\t"a\\\nb\n2\tc"\n'), 'BAD_FORMAT', /spans lines/);
});

test('reads standard TSV whose head ends inside a quoted note', async () => {
  const text = `first line\n${'x'.repeat(70_000)}`;
  assert.equal(await readContent(`id\ttext\n1\t"${text}"\n`), [text]);
});

test('an error after the head names the dialects', async () => {
  const rows = '1,rash\n'.repeat(10_000);
  const content = `id,text\n${rows}2,"a \\"b\\""\n`;
  await assertRejects(readContent(content), 'BAD_FORMAT', /record 10001 .*dialect: "spark" for Spark/);
  assert.is(countContent(content, '--dialect', 'spark'), countContent(`id,text\n${rows}2,"a ""b"""\n`));
  await assertRejects(
    readContent(`id,text\n2,"a \\"b\\""\n${rows}3,"c\\"\n`),
    'BAD_FORMAT',
    /record 10002 .*read with dialect: "spark".*dialect: "rfc4180"/,
  );
});

test("decodes PostgreSQL's numeric escapes, and validates the result as UTF-8", async () => {
  const options = { dialect: 'postgres' };
  assert.equal(await readContent('text\n\\303\\251\\x41\\xg\\1011\n\\\\N\nz\\', options), [
    'éAxgA1',
    '\\N',
    'z\\',
  ]);
  await assertRejects(readContent('text\na\n\\377\n', options), 'BAD_ENCODING', /record 2 /);
});

const POSTGRES_ESCAPES = { '\n': 'n', '\r': 'r', '\t': 't' };
const FIELD_ENCODERS = {
  postgres: (text) => text.replace(/[\\,\n\r\t]/g, (match) => `\\${POSTGRES_ESCAPES[match] ?? match}`),
  mysql: (text, isQuoted) =>
    isQuoted || /^"|\r$/.test(text)
      ? `"${text.replace(/[\\"\n]/g, '\\$&')}"`
      : text.replace(/[\\,\n]/g, '\\$&'),
  spark: (text, isQuoted) =>
    isQuoted || /^"|[,\r\n]/.test(text) ? `"${text.replace(/[\\"]/g, '\\$&')}"` : text,
};

for (const [dialect, encodeField] of Object.entries(FIELD_ENCODERS)) {
  test(`${dialect} round-trips at every thread count and range size`, async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'n é😀"",\t\n\r\\\\', 'x'.repeat(70)), maxLength: 9 });
    const field = fc.tuple(cell, fc.boolean());
    const property = fc.property(
      fc.array(fc.tuple(field, field), { minLength: 1, maxLength: 40, size: 'max' }),
      fc.constantFrom('\n', '\r\n'),
      fc.integer({ min: 1, max: 90 }),
      fc.constantFrom(1, 2, 7, 64),
      async (rows, newline, size, threads) => {
        using _rangeBytes = setRangeBytes(size);
        const lines = rows.map((row) => row.map(([text, isQuoted]) => encodeField(text, isQuoted)).join());
        const path = createTempFile('notes.csv', ['a,text', ...lines].join(newline));
        const { notes } = await readNotes(path, { columns: ['a'], dialect, threads });
        assert.equal(
          notes.map(({ cells, text }) => [cells[0], text]),
          rows.map(([[a], [text]]) => [a.trim(), text]).filter(([, text]) => text.trim() !== ''),
        );
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 100 });
  });
}

test('arbitrary bytes give one result or one error at every thread count and range size', async () => {
  const body = fc.string({ unit: fc.constantFrom(...'aa "\\\n\n\r'), maxLength: 60, size: 'max' });
  const dialect = fc.constantFrom('postgres', 'mysql', 'spark', 'unquoted');
  const property = fc.property(
    body,
    dialect,
    fc.integer({ min: 1, max: 12 }),
    async (body, dialect, size) => {
      const path = createTempFile('notes.csv', `text\n${body}`);
      const readOutcome = (threads) => readTexts(path, { dialect, threads }).catch(({ message }) => message);
      const expected = await readOutcome(1);
      using _rangeBytes = setRangeBytes(size);
      assert.equal(await readOutcome(7), expected);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test.run();
