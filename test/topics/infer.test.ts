import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { inferTopics, readTopicModel, trainTopicModel, writeTopicModel } from 'lexitail/topics';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { createPlantedNotes, findTheme, listThemeWords } from './planted.ts';

const test = suite('inferTopics and model files');
const notes = createPlantedNotes();
const fixturePath = new URL('fixtures/planted-v1.topics', import.meta.url);
const trainOptions = { topics: 4, iterations: 100, alpha: 0.5, beta: 0.001, threads: 1 };

function collectRows(source, options) {
  return Array.fromAsync(inferTopics(source, options));
}

function findTopicIndex(model, theme) {
  return model.topics.findIndex(({ words }) => findTheme(words) === theme);
}

test('with disjoint topics, a proportion is (tokens + α) / (all tokens + Σα)', async () => {
  using model = await trainTopicModel(notes, trainOptions);
  const source = [
    {
      id: 'mixed',
      ward: 'A',
      text: `The ${listThemeWords('derm').slice(0, 6).join(', ')} and CARDIAX/cardiax unknown`,
    },
    { id: 'unknown', ward: 'B', text: 'nothing known' },
  ];
  const [mixed, unknown] = await collectRows(source, { model, keep: ['ward'] });
  const expected = [0.05, 0.05, 0.05, 0.05]
    .with(findTopicIndex(model, 'derm'), 0.65)
    .with(findTopicIndex(model, 'cardi'), 0.25);
  for (const [i, proportion] of mixed.proportions.entries()) assertNear(proportion, expected[i], 0.002);
  assert.equal(
    [mixed.id, mixed.ward, mixed.tokens, mixed.topic],
    ['mixed', 'A', 8, findTopicIndex(model, 'derm') + 1],
  );
  assert.equal(unknown, {
    id: 'unknown',
    topic: null,
    tokens: 0,
    proportions: [0.25, 0.25, 0.25, 0.25],
    ward: 'B',
  });
});

test("a note's result depends neither on the other notes nor on the threads", async () => {
  using model = await trainTopicModel(notes, { ...trainOptions, prior: 'pitman-yor', iterations: 20 });
  // Every note brings new chunks, so the table of chunks grows while threads read it.
  const source = Array.from({ length: 6000 }, (_, i) => ({
    id: `${i}`,
    text: `${notes[i % 200].text} ${i}-dermax ${'x'.repeat(200)}`,
  }));
  const rows = await collectRows(source, { model, threads: 4 });
  assert.equal(rows, await collectRows(source, { model, threads: 1 }));
  assert.equal([rows[5999]], await collectRows([source[5999]], { model }));
  assert.ok(rows.every(({ tokens }) => tokens === 41));
});

test("inference uses the model's tokenizer settings", async () => {
  const tokenizer = (chunk) => [chunk.replace('.', '').toLowerCase()];
  using model = await trainTopicModel(notes, { ...trainOptions, iterations: 1, tokenizer });
  await assertRejects(collectRows(notes, { model }), 'BAD_OPTION', /tokenizer must be the function/);
  assert.is((await collectRows([{ text: 'dermax dermax,dermax' }], { model, tokenizer }))[0].tokens, 1);
});

test('a stored model is private, and gives the same results', async () => {
  const path = join(createTempDirectory(), 'model');
  const model = await trainTopicModel(notes, { ...trainOptions, prior: 'pitman-yor', iterations: 20 });
  await writeTopicModel(path, model);
  if (process.platform !== 'win32') assert.is(statSync(path).mode & 0o777, 0o600);
  using restored = await readTopicModel(path);
  assert.equal([restored.prior, restored.topics], ['pitman-yor', model.topics]);
  const expected = await collectRows(notes, { model });
  assert.equal(await collectRows(notes, { model: restored }), expected);
  assert.equal(await collectRows(notes, { model: path }), expected);
  model[Symbol.dispose]();
  await assertRejects(collectRows(notes, { model }), 'BAD_OPTION', /is disposed/);
});

test('a version 1 file opens', async () => {
  using model = await readTopicModel(fixturePath);
  assert.equal([model.prior, model.topicCount, model.vocabularySize], ['pitman-yor', 4, 40]);
  const rows = await collectRows(notes.slice(0, 4), { model });
  assert.equal(
    rows.map(({ topic }) => findTheme(model.topics[topic - 1].words)),
    notes.slice(0, 4).map(({ category }) => category),
  );
});

test('a damaged model is refused with its cause', async () => {
  const bytes = readFileSync(fixturePath);
  const text = bytes.toString('latin1', 0, bytes.length - 4);
  const addChecksum = (content) => {
    const body = Buffer.from(content, 'latin1');
    return Buffer.concat([body, Buffer.from(Uint32Array.of(crc32(body)).buffer)]);
  };
  for (const [content, pattern] of [
    ['', /is not a topic model file; create one with topics train/],
    [bytes.subarray(0, -9), /checksum does not match/],
    [bytes.with(-20, bytes.at(-20) ^ 1), /checksum does not match/],
    [addChecksum(text.replace('"version":1', '"version":2')), /has version 2, expected version 1; update/],
    [addChecksum(text.replace('"pitman-yor"', '7')), /not a valid topic model header/],
    [addChecksum(text.replace('"vocabulary":[', '"vocabulary":["extra",')), /number of topics or words/],
    [addChecksum(text.slice(0, -3)), /is corrupt: the topic counts are truncated/],
  ]) {
    const path = createTempFile('model', content);
    await assertRejects(readTopicModel(path), 'BAD_FORMAT', pattern);
    await assertRejects(collectRows(notes, { model: path }), 'BAD_FORMAT', pattern);
  }
});

test.run();
