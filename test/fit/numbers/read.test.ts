import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { count, readNumbers, writeCounts } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

import { assertRejects } from '../../support/assert.ts';
import { createTempFile } from '../../support/files.ts';

const readContent = (content, options = {}) => readNumbers(createTempFile('numbers.txt', content), options);
const expandSpectrum = ({ values, counts }) =>
  [...values].flatMap((value, i) => Array(counts[i]).fill(value));

const VALID_INPUTS = {
  'one value per line': ['3\n1\n2.5\n', [3, 1, 2.5]],
  'no final line break': ['3\n1', [3, 1]],
  'CRLF, a byte-order mark and blank lines': ['\ufeff3\r\n\r\n1\r\n \r\n', [3, 1]],
  'CR line endings': ['3\r1\r', [3, 1]],
  'UTF-16': [Buffer.from('\ufeffsize\r\n3\r\n1\r\n', 'utf16le'), [3, 1]],
  gzip: [gzipSync('3\n1\n'), [3, 1]],
  'a title and a header': ['Table 1\n\nsize\n3\n1\n', [3, 1]],
  comments: ['# 2 runs, 5 each\n3\n# more\n1\n', [3, 1]],
  'padding, signs, quotes and exponents': ['  3 \n+1\n"4"\n1.5E+02\n.5\n', [3, 1, 4, 150, 0.5]],
  'trailing delimiters': ['size;;\n3;;\n;;\n1;;\n', [3, 1]],
  'the only column of numbers': ['word,count\nthe,3\n"a, b",1\n', [3, 1]],
  'the index of pandas': [',0\n0,7\n1,5\n2,5\n', [7, 5, 5]],
  'the row names of R': ['"","x"\n"1",7\n"2",5\n', [7, 5]],
  'the degrees of nodes': ['node,degree\n1,5\n2,23\n3,1\n', [5, 23, 1]],
  'counts by patient': ['PatientId,count\n17,5\n40,2\n', [5, 2]],
  'frequencies by rank': ['rank\tfrequency\n1\t9\n2\t4\n', [9, 4]],
  'decimal commas under a one-column header': ['size\n1,5\n2,25\n', [1.5, 2.25]],
  'decimal commas among integers': ['1,5\n2\n7,125\n', [1.5, 2, 7.125]],
  'decimal commas in a semicolon-delimited file': ['name;size\na;1,5\nb;2,25\n', [1.5, 2.25]],
  'thousands separators with a decimal comma': [
    'name;size\na;1.155,5\nb;2\u00a0000,25\nc;3,5\n',
    [1155.5, 2000.25, 3.5],
  ],
  'spaces as thousands separators': ['1 155,5\n2 000,25\n3,5\n', [1155.5, 2000.25, 3.5]],
  'thousands separators with a decimal point': ['size\n"1,234"\n"2,000.5"\n7\n', [1234, 2000.5, 7]],
  'a spectrum with a header and a zero': ['degree\tfrequency\n0\t1\n1\t2\n4\t1\n', [0, 1, 1, 4]],
  'a spectrum with a text column': ['value,count,remark\n1,2,\n4,1,odd\n', [1, 1, 4]],
  'the word total': ['word,count\na,9\nb,5\ntotal,3\n', [9, 5, 3]],
  'a comma-delimited spectrum': ['1,2\n4,1\n', [1, 1, 4]],
  'a spectrum aligned with spaces': ['   1    2\n  14    1\n', [1, 1, 14]],
  'a spectrum with the counts first': ['Count;Value\n2;1\n1;4\n', [1, 1, 4]],
};
for (const [name, [content, expected]] of Object.entries(VALID_INPUTS)) {
  test(`reads ${name}`, async () => assert.equal(expandSpectrum(await readContent(content)), expected));
}

const INVALID_INPUTS = {
  'a negative value': ['1\n2\n\n-3\n', 'BAD_VALUE', /line 4 .* is negative/],
  'integers with spaces as thousands separators': [
    'name;size\na;7\nb;1 155\nc;2 000\n',
    'BAD_VALUE',
    /line 3 /,
  ],
  'an empty first cell': ['word,n\na,\nb,1\nc,2\n', 'BAD_VALUE', /line 2 .* is missing/],
  'words in the first cell': ['word,n\na,about 5\nb,1\nc,2\n', 'BAD_VALUE', /line 2 .* not a number/],
  'a word': ['1\n2\nthree\n', 'BAD_VALUE', /line 3 .* not a number/],
  hexadecimal: ['1\n0x10\n', 'BAD_VALUE', /line 2 .* not a number/],
  infinity: ['1\nInf\n', 'BAD_VALUE', /line 2 .* not finite/],
  'an overflow': ['1\n1e999\n', 'BAD_VALUE', /line 2 .* not finite/],
  'a missing first value': ['NA\n1\n2\n', 'BAD_VALUE', /line 1 /],
  'a mistyped first value': ['1O\n1\n2\n', 'BAD_VALUE', /line 1 /],
  'an invalid first row': ['value,count\n,9\n2,3\n4,1\n', 'BAD_VALUE', /line 2 .* is missing/],
  'words before the first value': ['size\nabout 5\n2\n3\n', 'BAD_VALUE', /line 2 /],
  'non-ASCII digits in the first value': ['５\n2\n3\n', 'BAD_VALUE', /line 1 /],
  'a spectrum without its counts': ['value,count\n1,\n2,\n', 'BAD_VALUE', /line 2 has a count/],
  'a row of totals': ['ward,days\na,2\nb,5\nTotal,7\n', 'BAD_VALUE', /line 4 is the total/],
  'an empty cell': ['word,n\na,1\nb,\nc,2\n', 'BAD_VALUE', /line 3 .* is missing/],
  'an invalid value after a multi-line cell': ['word,n\n"a\nb",1\nc,-2\n', 'BAD_VALUE', /line 4 /],
  'an invalid value late in a large file': [`${'12345\n'.repeat(300_000)}x\n`, 'BAD_VALUE', /line 300001 /],
  'a non-integer count': ['value\tcount\n1\t2.5\n', 'BAD_VALUE', /line 2 .* count .* not a whole number/],
  'rows that may be decimals': ['3,5\n1,25\n2,7\n', 'BAD_FORMAT', /decimal commas/],
  'ascending decimals': ['1,05\n2,5\n3,7\n', 'BAD_FORMAT', /decimal commas/],
  'a comma that may mark thousands': ['641\n14,086\n', 'BAD_VALUE', /line 2 .* decimals or thousands/],
  'two decimal marks': ['1.5\n2\n2,5\n', 'BAD_VALUE', /line 3 .* decimal mark/],
  'a row that is too wide': ['word,n\na,1\nb,2,5\nc,3\n', 'BAD_VALUE', /line 3 has more fields/],
  'two columns that are not a spectrum': ['age,stay\n60,2\n71,5\n60,4\n', 'NO_COLUMN', /not a spectrum/],
  'two columns whose header names no count': [
    'airport,flights\n3,50\n8,2\n',
    'NO_COLUMN',
    /with column,.* value and count/,
  ],
  'three columns': ['a,b,c\n1,2,3\n', 'NO_COLUMN', /its columns are a, b, c/],
  'pooled data sets': [
    'variant,group,section,word,count\nmain,,all,the,3\n',
    'BAD_FORMAT',
    /several data sets/,
  ],
  'an empty file': ['', 'TOO_FEW_VALUES', /no values/],
  prose: ['The patient is well.\n', 'BAD_FORMAT', /no number/],
  'a workbook': ['PK\x03\x04', 'BAD_FORMAT', /save the numbers as CSV/],
};
for (const [name, [content, code, pattern]] of Object.entries(INVALID_INPUTS)) {
  test(`rejects ${name}`, () => assertRejects(readContent(content), code, pattern));
}

test('sets a notice if two columns are read as a spectrum without a header that confirms it', async () => {
  assert.match((await readContent('1,5\n2,25\n')).notice, /read as a spectrum.*commas mark decimals/);
  assert.is((await readContent('value,count\n1,5\n2,25\n')).notice, undefined);
  assert.equal(expandSpectrum(await readContent('1,5\n2,25\n', { delimiter: ';' })), [1.5, 2.25]);
});

test('selects a column by case-insensitive name, or by number', async () => {
  const table = 'Stays in 2020\n\nage,Length of stay,2020\n60,2,7\n71,5,8\n';
  assert.equal(expandSpectrum(await readContent(table, { column: 'length_of_stay' })), [2, 5]);
  assert.equal(expandSpectrum(await readContent(table, { column: '2020' })), [7, 8]);
  assert.equal(expandSpectrum(await readContent('2\t60\n5\t71\n', { column: 2 })), [60, 71]);
  await assertRejects(
    readContent('age,stay\n60,2\n', { column: 'sex' }),
    'NO_COLUMN',
    /no column "sex": its columns are age, stay/,
  );
});

test('prefers a header with an unnamed index column to a title with the same name', async () => {
  assert.equal(expandSpectrum(await readContent('size\n,size\n0,7\n1,5\n', { column: 'size' })), [7, 5]);
});

test('names the column option as a property, not as a CLI flag', async () => {
  await assertRejects(readContent('a,b,c\n1,2,3\n'), 'NO_COLUMN', /select one with column,/);
  await assertRejects(readContent('value,count\n1,2.5\n'), 'BAD_VALUE', /set column if/);
});

test('never quotes a cell, which may be part of a note', async () => {
  const error = await assertRejects(readContent('1\n2\nMr Smith has asthma\n'), 'BAD_VALUE');
  assert.not.match(error.message, /Smith/);
});

test('reads a data set of a counts file', async () => {
  const path = createTempFile('counts.json', '');
  await writeCounts(path, await count([{ text: 'cough cough fever\nAllergies: latex latex latex' }]));
  const numbers = await readNumbers(path);
  assert.equal([expandSpectrum(numbers), numbers.counted], [[1, 1, 2, 3], true]);
  assert.equal(expandSpectrum(await readNumbers(path, { section: 'allergies' })), [3]);
  await assertRejects(readNumbers(path, { column: 'x' }), 'BAD_OPTION', /column/);
  await assertRejects(readContent('1\n2\n', { section: 'all' }), 'BAD_OPTION', /requires a counts file/);
});

test('parses every numeral to the same double as Number', async () => {
  const numeral = fc.oneof(
    fc.double({ min: 0, max: Number.MAX_VALUE, noNaN: true }).map(String),
    fc.tuple(fc.nat(), fc.nat()).map((parts) => parts.join('.')),
  );
  const numerals = await fc.sample(numeral, { seed: 1, numRuns: 5000 });
  assert.equal([...(await readContent(numerals.join('\n'))).values], numerals.map(Number));
});

test('returns valid numbers or throws a LexitailError for any text', async () => {
  const piece = fc.constantFrom(
    '1',
    '20',
    '0',
    ',',
    '.',
    ';',
    '\t',
    ' ',
    '\n',
    '\n',
    '\r',
    '"',
    '-',
    'e',
    '#',
    'value',
    'é',
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), async (pieces) => {
    const result = await readContent(pieces.join('')).catch((error) => error);
    if (result instanceof Error) return result.name === 'LexitailError';
    return result.values.length === result.counts.length && result.values.every((value) => value >= 0);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a column that numbers the rows is a spectrum only if it is named value', async () => {
  const formatRows = (rowCount, firstId) =>
    Array.from({ length: rowCount }, (_, i) => `${firstId + i}\t${1 + (i % 7)}\n`).join('');
  for (const content of [formatRows(12, 0), formatRows(12, 1), `airport\tcount\n${formatRows(200, 1)}`])
    await assertRejects(readContent(content), 'NO_COLUMN', /numbers the rows; select one with column,/);
  for (const content of [`value\tcount\n${formatRows(200, 1)}`, `degree\tcount\n${formatRows(12, 1)}`])
    assert.is((await readContent(content)).counts[2], 3);
});

test.run();
