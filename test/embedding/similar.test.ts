import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { readEmbedding, similar } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { computeSpellingDistance } from '../../dist/embedding/spelling.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { createPlanarModel } from './models.ts';

const test = suite('similar');
const getFixturePath = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const listNeighbourTerms = (result) => result.similar.map(({ term }) => term);

for (const name of ['gensim.bin', 'gensim.txt']) {
  test(`readEmbedding loads ${name}, written by gensim`, async () => {
    const model = await readEmbedding(getFixturePath(name));
    assert.equal(model.terms, ['fever', 'Pyrexia', 'סוכרת', 'heart_failure']);
    assert.equal([...model.vector('heart_failure')], [-1, 0.5, 0.25]);
    const [first] = (await similar(model, 'Pyrexia')).similar;
    assert.equal(first, { term: 'fever', cosine: 0.6, count: null, variant: false });
  });
}

test('a text model may have a byte order mark, CRLF line endings and trailing blank lines', async () => {
  const model = await readEmbedding(createTempFile('m.txt', '\ufeff1 2\r\na 0.5 -2 \r\n \r\n'));
  assert.equal([...model.vector('a')], [0.5, -2]);
});

test('a version 1 model loads with its counts and tokenizer', async () => {
  const model = await readEmbedding(getFixturePath('v1.bin'));
  assert.equal(
    [model.terms, model.counts],
    [
      ['fever', 'cough', 'rash'],
      [3, 2, 1],
    ],
  );
  assert.equal((await similar(model, 'Fevers')).terms, ['fever']);
});

test('similar returns the 50 nearest terms, and spelling variants among the nearest 500', async () => {
  const fillerTerms = Array.from({ length: 600 }, (_, i) => [`w${i + 1}`, (i + 1) / 4]);
  const path = createPlanarModel({
    diabetes: 0,
    diabtees: 100.1,
    dibetis: 110.1,
    diabetic: 140.1,
    ...Object.fromEntries(fillerTerms),
  });
  const result = await similar(path, 'Diabetes');
  assert.equal(listNeighbourTerms(result), [
    ...fillerTerms.slice(0, 50).map(([term]) => term),
    'diabtees',
    'dibetis',
  ]);
  assertNear(result.similar[39].cosine, Math.cos(Math.PI / 18), 1e-6);
  assert.equal(runCliJson(['mine', 'similar', path, 'Diabetes']), result);
  assert.match(
    runCli(['mine', 'similar', path, 'diabetes', '--top', '1']),
    /diabtees +-0\.175 +– +spelling variant/,
  );
});

test('multiple terms, and the parts of an unknown phrase, are averaged', async () => {
  const path = createPlanarModel({ heart_failure: 0, acute: 80, between: 40, low: 10, heart: 170 });
  assert.equal(listNeighbourTerms(await similar(path, ['heart failure', 'acute'], { top: 1 })), ['between']);
  assert.equal((await similar(path, 'Acute heart-failure')).terms, ['acute', 'heart_failure']);
});

test('the error for an unknown term suggests similar spellings', () => {
  const path = createPlanarModel({ diabetic: 0, diabetes: 1, gout: 2 });
  assertCliFails(
    ['mine', 'similar', path, 'diabetis mellitus'],
    1,
    /no term "diabetis"; did you mean diabetic, diabetes\?/,
  );
});

/** The optimal string alignment distance, by the standard dynamic programming algorithm. */
function computeEditDistance(a, b) {
  const d = Array.from({ length: a.length + 1 }, (_, i) =>
    Array.from({ length: b.length + 1 }, (_, j) => i + j),
  );
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      d[i][j] = Math.min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
    }
  }
  return d[a.length][b.length];
}

test("a spelling variant's edit distance is at most 2 and less than half of the longer length", async () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength: 1, maxLength: 7 });
  const property = fc.property(word, word, (a, b) => {
    const edits = computeEditDistance(a, b);
    assert.is(
      computeSpellingDistance(a, b),
      edits <= 2 && 2 * edits < Math.max(a.length, b.length) ? edits : undefined,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a corrupt file or another format is rejected with a specific message', async () => {
  const validBytes = readFileSync(getFixturePath('gensim.bin'));
  const cases = [
    [validBytes.subarray(0, validBytes.length - 3), /damaged: term 4 of 4/],
    [Buffer.concat([validBytes, Buffer.from('more')]), /goes on after/],
    ['2 2\na 1 nan\nb 1 2\n', /damaged: term 1/],
    ['1 2\na 1 2 3 4\n', /damaged: term 1/],
    ['4000000000 100\na', /too short/],
    [gzipSync(validBytes), /gunzip/],
    [Buffer.from([0x80, 4, 0x95]), /save_word2vec_format/],
    ['id,text\n1,secret\n', /not a word2vec model/],
    ['', /not a word2vec model/],
  ];
  for (const [content, pattern] of cases)
    await assertRejects(readEmbedding(createTempFile('m.bin', content)), 'BAD_FORMAT', pattern);
  await assertRejects(readEmbedding(createTempDirectory()), 'CANNOT_READ');
  await assertRejects(readEmbedding(join(createTempDirectory(), 'none')), 'CANNOT_READ');
});

test('a text file with a space in a term is rejected with that cause', async () => {
  const cases = [
    ['2 2\nfever 0.1 0.2\nchest pain 0.3 0.4\n', /has a space in term 2 of 2 \(line 3\)/],
    ['2 2\r\nshort of breath 0.1 -2e-3 \r\nfever 0.3 0.4\r\n', /has a space in term 1 of 2/],
    // After the first space, the line has the length of a binary vector.
    ['1 2\nvitamin d 1 0.25\n', /has a space in term 1 of 1/],
    ['2 2\nfever 0.1 0.2\ntype 2 0.3 0.4\n', /has a space in a term, or is damaged: term 2/],
  ];
  for (const [content, pattern] of cases)
    await assertRejects(readEmbedding(createTempFile('m.txt', content)), 'BAD_FORMAT', pattern);
});

test('a sidecar file must match the model, be valid, and have a supported version', async () => {
  const [model, meta] = [
    readFileSync(getFixturePath('v1.bin')),
    readFileSync(getFixturePath('v1.bin.meta.json'), 'utf8'),
  ];
  const readModelFiles = (model, meta) =>
    readEmbedding(join(createTempDirectory({ m: model, 'm.meta.json': meta }), 'm'));
  await assertRejects(readModelFiles(model.with(-5, model.at(-5) ^ 1), meta), 'BAD_FORMAT', /does not match/);
  await assertRejects(readModelFiles(model, meta.slice(0, 80)), 'BAD_FORMAT', /not valid JSON/);
  await assertRejects(readModelFiles(model, '{}'), 'BAD_FORMAT', /must have format "lexitail-embedding"/);
  await assertRejects(
    readModelFiles(model, meta.replace('"version": 1', '"version": 0')),
    'BAD_FORMAT',
    /version 0, expected 1/,
  );
  await assertRejects(
    readModelFiles(model, meta.replace('"counts"', '"other"')),
    'BAD_FORMAT',
    /invalid "counts" field/,
  );
  await assertRejects(
    readModelFiles(model, meta.replace('"version": 1', '"version": 3')),
    'BAD_FORMAT',
    /update lexitail/,
  );
});

test('using and close() free a model, and similar does not free a model that it is passed', async () => {
  const path = getFixturePath('gensim.bin');
  const model = await readEmbedding(path);
  {
    using scopedModel = model;
    await similar(scopedModel, 'fever');
    assert.is(scopedModel.vector('fever').length, 3);
  }
  assert.throws(() => model.vector('fever'), /closed|disposed/);
  assert.not.throws(() => model.close());

  const closedModel = await readEmbedding(path);
  closedModel.close();
  assert.throws(() => closedModel.vector('fever'), /closed|disposed/);
});

test.run();
