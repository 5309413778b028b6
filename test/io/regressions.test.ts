// Inputs that other readers are known to get wrong.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';
import {
  createDocumentReference,
  encodeJsonLines,
  readTexts,
  splitIntoChunks,
  WINDOW_BYTES,
} from './notes.ts';

const test = suite('known hard inputs');

/** Yields `content` as a two-chunk stream, once for each split offset. */
function* generateChunkSplits(content) {
  for (let offset = 0; offset <= Buffer.from(content).length; offset++)
    yield splitIntoChunks(content, offset);
}

/** Yields every chunk split, then inputs padded after `prefix` so that a window ends at each offset of `body`. */
function* generateWindowSplits(prefix, body) {
  const [first, rest] = [prefix, body].map((part) => Buffer.from(part));
  yield* generateChunkSplits(Buffer.concat([first, rest]));
  for (let offset = 0; offset <= rest.length; offset++) {
    const padding = Buffer.alloc(WINDOW_BYTES - first.length - offset, ' ').fill(
      '\n',
      WINDOW_BYTES - first.length - offset - 1,
    );
    yield Buffer.concat([first, padding, rest]);
  }
}

const VALID_INPUTS = {
  'a line break in quotes': ['id,text\n', '1,"a\n2,b"\n', ['a\n2,b']],
  'a backslash before the closing quote': ['id,text\n', '1,"a\\"\n2,"b"\n', ['a\\', 'b']],
  'a doubled quote at the end of a field': ['d,text\n', '"6""","ok"\n', ['ok']],
  'a quote inside an unquoted field': ['id\ttext\n', '1\t5" cut\n2\tok\n', ['5" cut', 'ok']],
  'a byte-order mark before a quoted header': ['\ufeff"TEXT"\r\n', '"a"\r\n', ['a']],
  'multi-byte characters': ['id,text\r\n', '1,"é""😀"\r\n2,ש', ['é"😀', 'ש']],
  'U+2028 in a JSON string': ['{"text":"a"}\n', '{"text":"b\u2028c"}\n', ['a', 'b\u2028c']],
  'escapes in a JSON array': ['[{"text":"a"}', ',{"text":"\\\\\\"}\\\\"},null,"é"]', ['a', '\\"}\\', 'é']],
};

for (const [name, [prefix, body, notes]] of Object.entries(VALID_INPUTS)) {
  test(`reads ${name}`, async () => {
    for (const source of generateWindowSplits(prefix, body)) assert.equal(await readTexts(source), notes);
  });
}

const INVALID_INPUTS = {
  'an unclosed quote': ['id,text\n', '1,"abc', /record [12] opens a quote/],
  'too many fields': ['id,text\n', '1,a,b\n', /record [12] has too many fields/],
  'a truncated array': ['[{"text":"a"}', ',{"text":"b"}', /record 3 is not closed/],
};

for (const [name, [prefix, body, message]] of Object.entries(INVALID_INPUTS)) {
  test(`rejects ${name}, and reports the record number`, async () => {
    for (const source of generateWindowSplits(prefix, body))
      await assertRejects(readTexts(source), 'BAD_FORMAT', message);
  });
}

test('reports NO_NOTES for a header without rows', async () => {
  for (const source of generateChunkSplits('id,text\n'))
    await assertRejects(count(source), 'NO_NOTES', /no notes/);
});

const gzipped = gzipSync('id,text\n1,one\n');

test('rejects gzip truncated at any offset, and writes no output', async () => {
  for (let end = 2; end < gzipped.length; end++) {
    await assertRejects(
      readTexts(splitIntoChunks(gzipped.subarray(0, end), end >> 1)),
      'BAD_FORMAT',
      /gzip data is truncated/,
    );
  }
  const cwd = createTempDirectory({ 'a.csv.gz': gzipped.subarray(0, -4) });
  assertCliFails(['count', 'a.csv.gz', '-o', 'out'], 1, /truncated/, { cwd });
  assert.not(existsSync(join(cwd, 'out')));
});

test('reads every gzip member, across zero padding', async () => {
  const zeros = Buffer.alloc(5);
  const members = Buffer.concat([gzipped, gzipSync('2,two\n'), zeros, gzipSync('3,three\n'), zeros]);
  for (const source of generateChunkSplits(members))
    assert.equal(await readTexts(source), ['one', 'two', 'three']);
});

test('reads gzip members whose padding crosses the end of a window', async () => {
  for (const shortfall of [-1, 0, 1, 2]) {
    const members = [gzipped, Buffer.alloc(WINDOW_BYTES - gzipped.length - shortfall), gzipSync('2,two\n')];
    assert.equal(await readTexts(Buffer.concat(members)), ['one', 'two']);
  }
});

test("reads gzip members that fill many of zlib's buffers", async () => {
  const texts = Array.from({ length: 3000 }, (_, i) => `${i} `.repeat(1500).trim());
  const rows = texts.map((text, i) => `${i},${text}\n`).join('');
  const members = [gzipSync(`id,text\n${rows}`, { level: 0 }), Buffer.alloc(5), gzipSync(rows, { level: 0 })];
  assert.ok(String(await readTexts(Buffer.concat(members))) === String([...texts, ...texts]));
});

test('rejects trailing bytes after the last gzip member', async () => {
  await assertRejects(readTexts(Buffer.concat([gzipped, Buffer.from('2,two\n')])), 'BAD_FORMAT', /damaged/);
});

test('decodes Windows-1252 quotation marks only with the encoding option', async () => {
  const bytes = Buffer.from('id,text\n1,ok\n2,pt\x92s\n', 'latin1');
  for (const source of generateChunkSplits(bytes)) {
    assert.equal(await readTexts(source, { encoding: 'windows-1252' }), ['ok', 'pt\u2019s']);
  }
  await assertRejects(readTexts(bytes), 'BAD_ENCODING', /record 2 .*encoding: "windows-1252"/);
});

test('rejects invalid base64 in FHIR', async () => {
  const encodeDocument = (data) =>
    encodeJsonLines([createDocumentReference({ contentType: 'text/plain', data })]);
  for (const source of generateChunkSplits(encodeDocument('aGk*')))
    await assertRejects(readTexts(source), 'BAD_FORMAT', /base64/);
  for (const data of ['aGk=aGk=', 'a', 'no fever', 'aG_-']) {
    await assertRejects(readTexts(Buffer.from(encodeDocument(data))), 'BAD_FORMAT', /record 1 .*base64/);
  }
});

test('ignores case and trailing space when filtering, and lists the values if none match', async () => {
  const table = 'CATEGORY,TEXT\n"Physician ",a\nNursing,b\n';
  for (const source of generateChunkSplits(table))
    assert.equal(await readTexts(source, { where: 'category=physician' }), ['a']);
  await assertRejects(
    count(Buffer.from(table), { where: 'category=doctor' }),
    'NO_NOTES',
    /"Nursing", "Physician"/,
  );
});

test('counts words that are special in JavaScript or pandas', async () => {
  for (const source of generateChunkSplits('text\nconstructor\nnull\nnan\nnull\n')) {
    const [{ words, counts }] = (await count(source)).datasets;
    assert.equal({ words, counts }, { words: ['null', 'constructor', 'nan'], counts: [2, 1, 1] });
  }
});

test.run();
