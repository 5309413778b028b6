import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { embed, readEmbedding, similar } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { createModelPath } from './models.ts';

const test = suite('embed');
const toRows = (texts) => texts.map((text) => ({ text }));

/** Each note contains the words of one topic: a0 to a9, b0 to b9, and so on. */
function generateTopicNotes(notes, topics = 'abcd', length = 40) {
  const random = createRandom(1);
  const generateNote = (_, i) =>
    Array.from({ length }, () => topics[i % topics.length] + Math.floor(10 * random())).join(' ');
  return Array.from({ length: notes }, generateNote);
}

async function trainTermCounts(texts, options) {
  const out = createModelPath();
  await embed(toRows(texts), { out, minCount: 1, epochs: 1, dimensions: 2, ...options });
  const { terms, counts } = await readEmbedding(out);
  return Object.fromEntries(terms.map((term, i) => [term, counts[i]]));
}

function countItems(items) {
  const counts = {};
  for (const item of items) counts[item] = (counts[item] ?? 0) + 1;
  return counts;
}

/** A reference implementation of one word2phrase pass. */
function joinPairs(sentences, threshold) {
  const counts = countItems(sentences.flat());
  const pairs = countItems(
    sentences.flatMap((words) => words.slice(1).map((word, i) => `${words[i]} ${word}`)),
  );
  const tokens = sentences.flat().length;
  return sentences.map((words) => {
    const joined = [];
    for (let i = 0; i < words.length; i++) {
      const [a, b] = [words[i], words[i + 1]];
      const isPhrase = (pairs[`${a} ${b}`] - 5) * tokens > threshold * counts[a] * counts[b];
      joined.push(isPhrase ? `${a}_${words[++i]}` : a);
    }
    return joined;
  });
}

test('phrases match the word2phrase formula and never cross a sentence or note boundary', async () => {
  const part = fc.constantFrom('aa', 'bb', 'cc', 'dd ee', 'dd ee ff gg', 'ff gg hh', 'aa aa');
  const sentence = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' '));
  const notes = fc.array(fc.array(sentence, { minLength: 1, maxLength: 3 }), {
    minLength: 30,
    maxLength: 60,
  });
  let maxPhraseLength = 0;
  const property = fc.property(notes, fc.constantFrom(0.5, 2, 4), async (notes, phraseThreshold) => {
    const sentences = notes.flat().map((text) => text.split(' '));
    const expected = countItems(joinPairs(joinPairs(sentences, phraseThreshold), phraseThreshold).flat());
    assert.equal(
      await trainTermCounts(
        notes.map((note) => note.join('. ')),
        { phraseThreshold },
      ),
      expected,
    );
    maxPhraseLength = Math.max(
      maxPhraseLength,
      ...Object.keys(expected).map((term) => term.split('_').length),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
  assert.is(maxPhraseLength, 4);
});

test('phraseThreshold defaults to 100, and phrases: false disables phrase detection', async () => {
  // (10 − 5) / (10 · 10) × tokens is 100 at 2,000 tokens.
  const createNotes = (tokens) => [...Array(10).fill('DM 2'), 'the '.repeat(tokens - 20)];
  assert.equal(await trainTermCounts(createNotes(2001)), { the: 1981, dm_2: 10 });
  assert.equal(await trainTermCounts(createNotes(2000)), { the: 1980, dm: 10, 2: 10 });
  assert.equal(await trainTermCounts(createNotes(2001), { phrases: false }), { the: 1981, dm: 10, 2: 10 });
});

async function assertNeighboursShareTopic(out, term) {
  const nearest = (await similar(out, term, { top: 9, minSources: 1 })).similar.slice(0, 9);
  assert.is(nearest.map(({ term }) => term[0]).join(''), term[0].repeat(9));
}

test('words with similar contexts are nearest neighbours', async () => {
  const out = createModelPath();
  await embed(toRows(generateTopicNotes(1000)), { out });
  for (const term of ['a0', 'b3', 'd9']) await assertNeighboursShareTopic(out, term);
});

test('training includes the end of a very long note', async () => {
  const out = createModelPath();
  await embed(
    toRows([[...generateTopicNotes(1, 'a', 30_000), ...generateTopicNotes(3, 'bcd', 10_000)].join(' ')]),
    { out },
  );
  await assertNeighboursShareTopic(out, 'd0');
});

test('threads: 1 with the same seed writes identical bytes from the library and the CLI', async () => {
  const notes = createTempFile('notes.csv', `text\n${generateTopicNotes(500).join('\n')}\n`);
  const [first, repeated, reseeded] = [createModelPath(), createModelPath(), createModelPath()];
  const result = await embed(notes, { out: first, threads: 1 });
  assert.equal(runCliJson(['mine', 'embed', notes, '-o', repeated, '--threads', '1']), {
    ...result,
    out: repeated,
  });
  await embed(notes, { out: reseeded, threads: 1, seed: 2 });
  assert.ok(readFileSync(first).equals(readFileSync(repeated)));
  assert.not.ok(readFileSync(first).equals(readFileSync(reseeded)));
  assert.equal([result.tokens, result.terms], [20_000, 40]);
});

test("the model file has word2vec's binary layout and owner-only permissions", async () => {
  const out = createModelPath();
  await embed(toRows(['ab ab סוכרת']), { out, minCount: 1, dimensions: 3 });
  const model = await readEmbedding(out);
  const encodeEntry = (term) => [
    Buffer.from(`${term} `),
    Buffer.from(model.vector(term).buffer),
    Buffer.from('\n'),
  ];
  assert.equal(
    readFileSync(out),
    Buffer.concat([Buffer.from('2 3\n'), ...encodeEntry('ab'), ...encodeEntry('סוכרת')]),
  );
  for (const path of [out, `${out}.meta.json`]) assert.is(statSync(path).mode & 0o077, 0);
});

test('a word that contains a space or exceeds the length limit is omitted', async () => {
  const replacePlusWithSpace = (chunk) => [chunk.replace('+', ' ')];
  const out = createModelPath();
  await embed(toRows([`a b c+d ${'x'.repeat(2000)}`]), { out, minCount: 1, tokenizer: replacePlusWithSpace });
  assert.equal((await readEmbedding(out, { tokenizer: replacePlusWithSpace })).terms, ['a', 'b']);
});

test('too few terms, divergence and an invalid output path fail without creating a file', async () => {
  const directory = createTempDirectory({ 'notes.csv': 'text\nfever and chills\n' });
  const [notes, out] = [join(directory, 'notes.csv'), join(directory, 'model.bin')];
  assertCliFails(['mine', 'embed', notes, '-o', out], 1, /3 words.*at least 5 times.*--min-count/);
  assertCliFails(['mine', 'embed', notes, '-o', notes], 2, /is an input/);
  await assertRejects(embed(toRows(['. . .']), { out }), 'TOO_FEW_VALUES');
  await assertRejects(embed(notes, { out: join(directory, 'none', 'model.bin') }), 'CANNOT_WRITE');
  await assertRejects(embed(notes, { out: directory }), 'BAD_OPTION', /must be a file path/);
  await assertRejects(
    embed(toRows(generateTopicNotes(200, 'a', 200)), { out, rate: 1, window: 50, subsample: 0, epochs: 1 }),
    'BAD_VALUE',
    /diverged/,
  );
  assert.equal(readdirSync(directory), ['notes.csv']);
});

for (const phase of ['read', 'phrases', 'train', 'write']) {
  test(`aborting in the ${phase} phase preserves the existing model`, async () => {
    const out = createModelPath();
    writeFileSync(out, 'existing model');
    const controller = new AbortController();
    const onProgress = (progress) => progress.phase === phase && controller.abort('abort reason');
    const epochs = phase === 'write' ? 1 : 10_000;
    const options = { out, epochs, signal: controller.signal, onProgress };
    assert.is(
      await embed(toRows(generateTopicNotes(1000)), options).catch((reason) => reason),
      'abort reason',
    );
    assert.equal(readdirSync(dirname(out)), ['model.bin']);
    assert.is(readFileSync(out, 'utf8'), 'existing model');
  });
}

test.run();
