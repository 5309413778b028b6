import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { count, createCounter } from '../../dist/index.js';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import {
  createAttachment,
  createDocumentReference,
  encodeJsonLines,
  readNotes,
  readTexts,
  WINDOW_BYTES,
} from './notes.ts';

const test = suite('markup');

const PLAIN_TEXT = 'Plan:\nrest\nDiet:\nfluids';
const UNDECLARED_TEXTS = {
  html: '<b>Plan:</b><br>rest<br/><b>Diet:</b><BR>fluids',
  rtf: '\\pard Plan:\\par rest\\par Diet:\\par fluids',
  hl7: 'Plan:\\.br\\rest\\.br\\Diet:\\X0A\\fluids',
  escaped: 'Plan:\\nrest\\nDiet:\\nfluids',
};
const DECLARED_TEXTS = [
  `{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}}${UNDECLARED_TEXTS.rtf}}`,
  `<!DOCTYPE html><title>x</title>${UNDECLARED_TEXTS.html}`,
  ` <html lang="en"><body>${UNDECLARED_TEXTS.html}</body></html>`,
];

/** Returns a source of `texts` for each reader, as `[name, source, options]`. */
function createSources(texts) {
  const rows = texts.map((text, i) => ({ id: `n${i}`, text }));
  const csv = stringify(rows, { header: true });
  const parquet = parquetWriteBuffer({ columnData: [{ name: 'text', data: texts, type: 'STRING' }] });
  const resources = texts.map((text, i) => createDocumentReference(createAttachment(text), { id: `n${i}` }));
  const files = texts.map((text, i) => [`${String(i).padStart(5, '0')}.txt`, text]);
  return [
    ['CSV', createTempFile('a.csv', csv)],
    ['gzipped CSV', createTempFile('a.csv.gz', gzipSync(csv))],
    ['JSON Lines', createTempFile('a.jsonl', encodeJsonLines(rows))],
    ['JSON array', Buffer.from(JSON.stringify(rows))],
    ['lines', createTempFile('a.txt', texts.join('\r\n')), { lines: true }],
    ['text files', createTempDirectory(Object.fromEntries(files))],
    ['Parquet', createTempFile('a.parquet', Buffer.from(parquet))],
    ['FHIR', Buffer.from(encodeJsonLines(resources))],
    ['rows', rows],
  ];
}

async function decodeText(text, textFormat) {
  return (await readTexts([{ text }], { textFormat }))[0];
}

for (const [textFormat, text] of Object.entries(UNDECLARED_TEXTS)) {
  test(`refuses undeclared ${textFormat} from each reader, and decodes it with textFormat`, async () => {
    for (const [name, source, options] of createSources([text, text])) {
      await assertRejects(
        readTexts(source, options),
        'BAD_FORMAT',
        new RegExp(`2 of 2 .*textFormat.{1,4}${textFormat}`),
      );
      assert.equal(await readTexts(source, { ...options, textFormat }), [PLAIN_TEXT, PLAIN_TEXT], name);
      assert.equal(await readTexts(source, { ...options, textFormat: 'plain' }), [text, text], name);
    }
  });
}

test('decodes notes that declare their format, and leaves the others unchanged', async () => {
  const plainText = 'K <3.5 & {falling}';
  for (const [name, source, options] of createSources([plainText, ...DECLARED_TEXTS]))
    assert.equal(await readTexts(source, options), [plainText, PLAIN_TEXT, PLAIN_TEXT, PLAIN_TEXT], name);
  assert.equal(await readTexts(createTempDirectory({ 'a.rtf': DECLARED_TEXTS[0] })), [PLAIN_TEXT]);
  assert.is(await decodeText(DECLARED_TEXTS[0], 'plain'), DECLARED_TEXTS[0]);
});

test('accepts stray markup in a plain corpus', async () => {
  const texts = [...Object.values(UNDECLARED_TEXTS), 'see C:\\notes', ...Array(20).fill('BP <120, HR >60')];
  for (const [name, source, options] of createSources(texts))
    assert.equal(await readTexts(source, options), texts, name);
  for (const text of ['in D:\\scans\\new', '\\\\host\\notes', 'scans\\n1.pdf'])
    assert.equal(await readTexts(Array(3).fill({ text })), [text, text, text]);
  assert.is(await decodeText('one <b>stray</b> tag', undefined), 'one <b>stray</b> tag');
});

test('refuses a large table with markup after a plain one, and quotes no note', async () => {
  const encodeTable = (text) => `id,text\n${`1,${text}\n`.repeat(5000)}`;
  const path = createTempDirectory({ 'a.csv': encodeTable('é'), 'b.csv': encodeTable('secret<br>é<br>é') });
  await assertRejects(count(path), 'BAD_FORMAT', /^(?!.*secret).*b\.csv has HTML markup/);
});

test('decodes tables and files that span several windows', async () => {
  const paddingText = 'é'.repeat(WINDOW_BYTES / 64);
  const texts = Array.from({ length: 100 }, (_, i) => `${i}\\n${paddingText}`);
  const expected = texts.map((_, i) => `${i}\n${paddingText}`).join();
  for (const [name, source, options] of createSources(texts))
    assert.ok((await readTexts(source, { ...options, textFormat: 'escaped' })).join() === expected, name);
  const path = createTempDirectory({ 'a.txt': `{\\rtf1 ${'ab\\par '.repeat(400_000)}}`, 'b.txt': 'c' });
  assert.ok((await readTexts(path)).join() === `${'ab\n'.repeat(400_000)},c`);
});

test('applies the rules of each table format to notes that are decoded', async () => {
  const options = { textFormat: 'hl7', where: 'kind=a', columns: ['kind'] };
  const csv = 'Title\nkind,text\na,x\\T\\y\n\nkind,text\nb,z\na,\n';
  const { notes, statistics } = await readNotes(createTempFile('a.csv', csv), options);
  assert.equal(notes, [{ text: 'x&y', id: '1', cells: ['a'] }]);
  assert.equal([statistics.read, statistics.filtered, statistics.empty], [3, 1, 1]);
  const ragged = createTempFile('a.csv', 'kind,text\na,x\na,x,y\n');
  await assertRejects(readTexts(ragged, options), 'BAD_FORMAT', /record 2 has too many fields/);
  const encodeRows = (...rows) => Buffer.from(encodeJsonLines(rows));
  assert.equal(await readTexts(encodeRows({ text: 'x' }, { text: 'y', Kind: 'a' }), options), ['y']);
  await assertRejects(readTexts(encodeRows({ text: 'x' }), options), 'NO_COLUMN', /kind/);
});

test('splits each dialect, and empties null markers, alike with and without decoding', async () => {
  const tables = {
    rfc4180: 'patient_id,text\nNULL,"é\n""é""\né\né"\n\\N,"NULL"\n3,NA\n',
    spark: 'patient_id,text\nNULL,"é\n\\"é\\"\né\né"\n\\N,"NULL"\n3,NA\n',
    mysql: 'patient_id,text\nNULL,"é\\\n\\"é\\"\\\né\\\né"\n\\N,"NULL"\n3,\\N\n',
    postgres: 'patient_id\ttext\nNULL\té\\n"é"\\né\\né\n3\t\\N\n',
  };
  for (const [dialect, table] of Object.entries(tables)) {
    const expected = ['é\n"é"\né\né', ...(dialect === 'postgres' ? [] : ['NULL'])];
    for (const textFormat of [undefined, 'hl7']) {
      const options = { dialect, textFormat, where: 'patient_id!=\\N' };
      assert.equal(
        await readTexts(createTempFile('a.csv', table), options),
        expected,
        `${dialect}, ${textFormat}`,
      );
    }
  }
});

test('decodes and refuses the notes of a counter', async () => {
  const countNotes = (options) => {
    const counter = createCounter(options);
    for (let i = 0; i < 50_000; i++) counter.write(UNDECLARED_TEXTS.hl7);
    return counter.end().result();
  };
  const expected = await count(Array(50_000).fill({ text: PLAIN_TEXT }));
  assert.equal(await countNotes({ textFormat: 'hl7' }), expected);
  await assertRejects(countNotes({}), 'BAD_FORMAT', /HL7/);
});

test('decodes the characters of RTF, and omits what is not displayed', async () => {
  for (const [source, expected] of [
    ["caf\\'e9 \\u8805?5 \\uc0\\u-10179\\u-8704 ", 'café ≥5 😀'],
    ["\\u233\\'e9t\\uc2\\u233 ab!", 'été!'],
    ["\\ansicpg932 \\'94\\'ad\\'94\\'4d", '発熱'],
    ["{\\fonttbl{\\f1\\fcharset204 Arial;}}{\\f1 \\'e4\\'e0}\\'e4", 'даä'],
    ['a{\\*\\generator x;}{\\pict\\bin2 }}ff}{\\v x}{\\deleted x}{\\header x}b', 'ab'],
    ['{\\field{\\*\\fldinst HYPERLINK "x"}{\\fldrslt link}}', 'link'],
    ['Na\\cell 140\\cell\\row \\{x\\}\\~fe\\-v\r\ner\\\\', 'Na\t140\t\n{x} fever\\'],
  ])
    assert.is(await decodeText(`{\\rtf1 ${source}}`, undefined), expected);
});

test('decodes each escape sequence once', async () => {
  assert.is(
    await decodeText('\\H\\a\\N\\\\F\\\\S\\\\R\\\\XC3A9\\\\.sp 2\\\\E\\.br\\E\\', 'hl7'),
    'a|^~é\n\\.br\\',
  );
  assert.is(await decodeText('a\\r\\n\\tb\\\\n\\u00e9\\"\\q', 'escaped'), 'a\r\n\tb\\né"\\q');
  assert.is(await decodeText('Plan:\nK &lt; 3 &amp;lt;', 'html'), 'Plan:\nK < 3 &lt;');
});

test('a table has the same null markers with and without decoding', async () => {
  const markers = ['NULL', '(null)', '[NULL]', 'NA', '<NA>', '#N/A', 'NaN', '\\N'];
  const path = createTempFile(
    'a.csv',
    ['id,text', ...[...markers, 'null', 'nan', '"NA"'].map((cell) => `1,${cell}`)].join('\n'),
  );
  for (const textFormat of ['plain', 'hl7'])
    assert.equal(await readTexts(path, { textFormat, dialect: 'rfc4180' }), ['null', 'nan', 'NA']);
});

test('a declaration far into a table is decoded, at any thread count', async () => {
  const plainTexts = Array.from({ length: 3000 }, (_, i) => `${'stable overnight '.repeat(20)}${i}`);
  const texts = [...plainTexts, DECLARED_TEXTS[0], ...plainTexts, DECLARED_TEXTS[1], '<hr> is 80'];
  const rows = texts.map((text) => ({ text }));
  const expected = [...plainTexts, PLAIN_TEXT, ...plainTexts, PLAIN_TEXT, '<hr> is 80'];
  for (const [name, content] of [
    ['a.csv', stringify(rows, { header: true })],
    ['a.jsonl.gz', gzipSync(encodeJsonLines(rows))],
  ]) {
    for (const threads of [1, 7])
      assert.equal(await readTexts(createTempFile(name, content), { threads }), expected);
  }
});

test('refuses markup that starts late in an input, and accepts stray tags there', async () => {
  const plainTexts = Array.from({ length: 200 }, (_, i) => `note ${i} ${'stable '.repeat(200)}`);
  const createTexts = (markup, period) => [
    ...plainTexts,
    ...Array.from({ length: 1000 }, (_, i) => `${i % period ? '' : markup} ${'stable '.repeat(200)}`),
  ];
  const createLargeSources = (texts) => [
    createTempFile(
      'a.csv',
      stringify(
        texts.map((text) => ({ text })),
        { header: true },
      ),
    ),
    texts.map((text) => ({ text })),
  ];
  for (const [format, markup] of Object.entries(UNDECLARED_TEXTS)) {
    for (const source of createLargeSources(createTexts(markup, 1)))
      await assertRejects(count(source), 'BAD_FORMAT', new RegExp(`textFormat: "${format}"`));
    for (const source of createLargeSources(createTexts(markup, 3)))
      assert.is((await count(source)).notes.counted, 1200);
  }
});

test.run();
