import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { generateNotes, LexitailError, loadNgramModel, perplexity } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { drawNotes, toRows, trainModelFile } from './oracle.ts';

const FIXTURE_URL = new URL('fixtures/version-1.arpa', import.meta.url);
const ARPA_TEXT = readFileSync(FIXTURE_URL, 'utf8');
const FOREIGN_ARPA_TEXT = ARPA_TEXT.slice(ARPA_TEXT.indexOf('\\data'));
const EXPECTED_PERPLEXITY = 10 ** ((0.4259688 + 0.1627273 + 0.20412) / 3);

const scoreWithArpa = (content, text = 'no pain', options = {}) =>
  perplexity(createTempFile('m.arpa', content), [{ text }], options);

test('loads the version 1 fixture, with its tokenizer', async () => {
  assertNear(
    (await perplexity(FIXTURE_URL, [{ text: 'The NO-pain.' }])).perplexity,
    EXPECTED_PERPLEXITY,
    1e-6,
  );
});

const FORMAT_VARIANTS = {
  'CRLF and a byte-order mark': `\ufeff${FOREIGN_ARPA_TEXT.replaceAll('\n', '\r\n')}`,
  'spaces instead of tabs, and trailing spaces': FOREIGN_ARPA_TEXT.replaceAll('\t', '  ').replaceAll(
    '\n',
    ' \n',
  ),
  'free text first and padded counts': `Made by hand\n\n${FOREIGN_ARPA_TEXT.replace(/ngram (\d)=/g, 'ngram  $1=    ')}`,
  'no blank lines, no zero back-offs and no final line feed': FOREIGN_ARPA_TEXT.replace(
    /\n(?=\n|$)|\t0\.0+$/gm,
    '',
  ),
  'exponents, and -99 or -inf for <s>': FOREIGN_ARPA_TEXT.replace('-0.4259688', '-4.259688E-01').replace(
    /^0\.0+/m,
    '-inf',
  ),
};
for (const [description, content] of Object.entries(FORMAT_VARIANTS)) {
  test(`a file with ${description} gives the same perplexity`, async () =>
    assertNear((await scoreWithArpa(content)).perplexity, EXPECTED_PERPLEXITY, 1e-6));
}

test("another toolkit's model defaults to the whitespace tokenizer", async () => {
  assert.is((await scoreWithArpa(FOREIGN_ARPA_TEXT, 'No pain.')).unknown, 2);
  assert.is((await scoreWithArpa(FOREIGN_ARPA_TEXT, 'No pain.', { tokenizer: 'words' })).unknown, 0);
  await assertRejects(
    scoreWithArpa(ARPA_TEXT, 'no', { tokenizer: 'paper' }),
    'BAD_OPTION',
    /tokenizer \("paper"\) differs from the model's setting \("words"\)/,
  );
});

test('a model without <unk> has a perplexity over known words only', async () => {
  const closedVocabularyArpa = FOREIGN_ARPA_TEXT.replace(/.*<unk>.*\n/, '').replace('1=5', '1=4');
  const result = await scoreWithArpa(closedVocabularyArpa, 'no fever');
  assert.is(result.perplexity, null);
  assertNear(result.perplexityKnown, 10 ** ((0.4259688 + 0.60206) / 2), 1e-6);
});

test('a model round-trips from shuffled lines to a gzipped file', async () => {
  const rows = toRows(drawNotes(createRandom(1), 1500, 80));
  const path = await trainModelFile(rows, { order: 4 });
  const text = readFileSync(path, 'utf8');
  const random = createRandom(2);
  const shuffled = text.replace(/(?<=\\[2-4]-grams:\n)[^\\]+/g, (lines) => {
    const keyed = lines
      .trim()
      .split('\n')
      .map((line) => [random(), line]);
    return `${keyed
      .sort(([a], [b]) => a - b)
      .map(([, line]) => line)
      .join('\n')}\n`;
  });
  const copy = join(createTempDirectory(), 'copy.arpa.gz');
  await (await loadNgramModel(createTempFile('shuffled.arpa', shuffled), { threads: 3 })).save(copy);
  // A 32-bit float does not preserve the seventh decimal, so the text is compared without its numbers.
  const stripNumbers = (arpa) => arpa.replace(/-?\d+\.\d{7}/g, '');
  assert.ok(
    stripNumbers(String(gunzipSync(readFileSync(copy)))) === stripNumbers(text),
    'the n-grams and their order',
  );
  const [before, after] = await Promise.all([path, copy].map((model) => perplexity(model, rows)));
  assertNear(after.perplexity / before.perplexity, 1, 1e-7);
});

const CORRUPT_FILES = [
  [ARPA_TEXT.slice(0, -30), /truncated, at line 17/],
  [ARPA_TEXT.replace('\\end\\', ''), /truncated/],
  [ARPA_TEXT.slice(0, ARPA_TEXT.indexOf('\\1')), /no \\1-grams: line/],
  [ARPA_TEXT.replace('2=4', '2=5'), /has 4 2-grams where its header says 5/],
  [ARPA_TEXT.replace('2=4', '2=3'), /more 2-grams than its header says/],
  [ARPA_TEXT.replace('2=4', '3=4'), /expected "ngram 2=COUNT"/],
  [ARPA_TEXT.replace('-0.1627273', 'Smith'), /line 18 has something else where a number belongs/],
  [ARPA_TEXT.replace('-0.1627273', 'nan'), /line 18 has something else/],
  [ARPA_TEXT.replace('-0.1627273', '0.5'), /line 18 has a probability above 1/],
  [ARPA_TEXT.replace('no pain', 'no'), /line 18 does not have the fields of a 2-gram/],
  [ARPA_TEXT.replace('no pain', 'no Smith'), /line 18 has a word that is not among the 1-grams/],
  [ARPA_TEXT.replace('no pain', '<s> no'), /one of its 2-grams is there twice/],
  [ARPA_TEXT.replace('\tno\t', '\tpain\t'), /one of its 1-grams is there twice/],
  [ARPA_TEXT.replace('\t</s>\t', '\tSmith\t'), /lack <s> or <\/s>/],
  [ARPA_TEXT.replace('\\2-', '\\3-'), /line 14 should be \\2-grams:/],
  [
    ARPA_TEXT.replace('2=4', '2=4\nngram 3=1').replace('\\end', '\\3-grams:\n-1\tno no pain\n\\end'),
    /not among the 2-grams/,
  ],
  [`${ARPA_TEXT}Smith`, /line 21 comes after \\end\\/],
  [ARPA_TEXT.replace('2=4', '2=4294967295'), /2-gram count \(4294967295\) exceeds/],
  [ARPA_TEXT.replace('# tokenizer', '#'), /no "# tokenizer" line/],
  [ARPA_TEXT.replace('"words"', '7'), /tokenizer settings/],
  [ARPA_TEXT.replace('ngram 1\n', 'ngram 2\n'), /format version 2, but the newest supported is 1/],
  ['mmap lm http', /KenLM's binary format/],
  ['id,text\n1,Smith\n', /not an ARPA file/],
  ['', /not an ARPA file/],
];
test('a corrupt file is rejected with the cause and line number, and none of its words', async () => {
  for (const [content, pattern] of CORRUPT_FILES) {
    const error = await assertRejects(
      loadNgramModel(createTempFile('m.arpa', content)),
      'BAD_FORMAT',
      pattern,
    );
    assert.match(error.message, /m\.arpa/);
    assert.not.match(error.message, /Smith/);
  }
});

test('an error late in a large file reports the correct line number', async () => {
  const lines = readFileSync(
    await trainModelFile(toRows(drawNotes(createRandom(3), 2000, 80))),
    'utf8',
  ).split('\n');
  const path = createTempFile('m.arpa', lines.with(lines.length - 10, 'x').join('\n'));
  await assertRejects(
    loadNgramModel(path, { threads: 1 }),
    'BAD_FORMAT',
    new RegExp(`line ${lines.length - 9} `),
  );
});

test('any edit gives a usable model or a LexitailError', async () => {
  const edit = fc.tuple(
    fc.nat(ARPA_TEXT.length),
    fc.nat(12),
    fc.constantFrom('', '\n', '\\', '9', '=', ' ', '\0', 'e9', '"'),
  );
  const property = fc.property(edit, async ([offset, length, insertion]) => {
    const path = createTempFile(
      'm.arpa',
      ARPA_TEXT.slice(0, offset) + insertion + ARPA_TEXT.slice(offset + length),
    );
    const result = await generateNotes(path, { prompt: 'no' }).catch((error) => error);
    assert.ok(result instanceof LexitailError || result.length === 5, result.stack);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the command reads a model from a pipe, and rejects one that exceeds the memory budget', () => {
  const notes = createTempFile('notes.txt', 'no pain');
  assertNear(
    runCliJson(['ngram', 'perplexity', '-', notes], { input: ARPA_TEXT }).perplexity,
    EXPECTED_PERPLEXITY,
    1e-6,
  );
  const oversizedModel = createTempFile('m.arpa', ARPA_TEXT.replace('2=4', '2=4000000000'));
  assertCliFails(['ngram', 'perplexity', oversizedModel, notes], 1, /needs about 178.8 GiB/, {
    env: { LEXITAIL_MAX_MEMORY: '1000' },
  });
});

test('<UNK> is the unknown word at every order, unless the model also has <unk>', async () => {
  const formatArpa = (unigrams) =>
    `\\data\\\nngram 1=${unigrams.length + 3}\nngram 2=2\n\n\\1-grams:\n-1 </s>\n-99 <s> -0.4\n${unigrams.join('\n')}\n` +
    '-1.2 a -0.3\n\n\\2-grams:\n-0.5 <s> a\n-0.25 <UNK> </s>\n\n\\end\\\n';
  for (const text of ['a zebra', 'a <UNK>']) {
    const result = await scoreWithArpa(formatArpa(['-1.5 <UNK> 0']), text);
    assert.is(result.unknown, 1);
    assertNear(result.perplexity, 10 ** ((0.5 + 0.3 + 1.5 + 0.25) / 3), 1e-5);
  }
  const result = await scoreWithArpa(formatArpa(['-1.5 <UNK> 0', '-2 <unk> 0']), 'a zebra');
  assertNear(result.perplexity, 10 ** ((0.5 + 0.3 + 2 + 1) / 3), 1e-5);
});

test.run();
