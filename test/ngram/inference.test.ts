import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { generateNotes, loadNgramModel, perplexity, trainNgramModel } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { runCli, runCliJson } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';
import {
  computeLogProbability,
  computePerplexity,
  drawNotes,
  readArpaEntries,
  scoreNote,
  toRows,
  trainModelFile,
} from './oracle.ts';

test('perplexity matches reference back-off scoring of the file, at every order', async () => {
  const training = drawNotes(createRandom(1), 200, 40, 4);
  const notes = [...drawNotes(createRandom(2), 60, 40, 4.3), ...training.slice(0, 20)];
  for (let order = 1; order <= 6; order++) {
    const path = await trainModelFile(toRows(training), { order });
    const entries = readArpaEntries(path);
    const logs = notes.flatMap((note) => scoreNote(entries, note));
    const words = notes.flatMap((note) => [...note, '</s>']);
    const known = logs.filter((_, i) => entries.has(words[i]));
    const result = await perplexity(path, toRows(notes), { threads: 3 });
    assert.ok(known.length < logs.length);
    assert.equal([result.tokens, result.unknown], [logs.length, logs.length - known.length]);
    assertNear(result.perplexity / computePerplexity(logs), 1, 1e-6);
    assertNear(result.perplexityKnown / computePerplexity(known), 1, 1e-6);
  }
});

test('groups are scored separately, and sections in the context of their notes', async () => {
  const notes = createTempFile(
    'notes.csv',
    'ward,text\nicu,"Allergies: none known\nPlan: rest\nAllergies: latex"\nER,no pain\nICU,rest now\n',
  );
  const model = await trainModelFile(notes);
  const entries = readArpaEntries(model);
  const result = await perplexity(model, notes, { groupBy: 'ward' });
  const firstNoteLogs = scoreNote(entries, 'allergies none known plan rest allergies latex'.split(' '));
  const expected = [
    ['ER', 'all', 1, scoreNote(entries, ['no', 'pain'])],
    ['ICU', 'all', 2, [...firstNoteLogs, ...scoreNote(entries, ['rest', 'now'])]],
    ['ICU', 'allergies', 1, [firstNoteLogs[1], firstNoteLogs[2], firstNoteLogs[6]]],
  ];
  assert.is(result.datasets.length, expected.length);
  for (const [i, [group, section, notes, logs]] of expected.entries()) {
    const dataset = result.datasets[i];
    assert.equal(
      [dataset.group, dataset.section, dataset.notes, dataset.tokens],
      [group, section, notes, logs.length],
    );
    assertNear(dataset.perplexity, computePerplexity(logs), 1e-5);
  }
  const args = ['ngram', 'perplexity', model, notes, '--group-by', 'ward'];
  assert.equal(runCliJson(args), result);
  assert.match(runCli(args), /ICU +allergies +1 +3 /);
});

test('a model in memory keeps its custom tokenizer, and a saved model requires it again', async () => {
  const rows = [{ text: 'ab ba' }];
  const tokenizeChunk = (chunk) => [...chunk];
  assert.is((await perplexity(await trainNgramModel(rows, { tokenizer: tokenizeChunk }), rows)).tokens, 5);
  const path = await trainModelFile(rows, { tokenizer: tokenizeChunk });
  await assertRejects(perplexity(path, rows), 'BAD_OPTION', /must be the function/);
  assert.is((await perplexity(path, rows, { tokenizer: tokenizeChunk })).unknown, 0);
});

test('a closed model is rejected', async () => {
  const model = await trainNgramModel([{ text: 'a' }]);
  model.close();
  await assertRejects(perplexity(model, [{ text: 'a' }]), 'BAD_OPTION', /is closed/);
});

test('a using declaration closes the model', async () => {
  const rows = [{ text: 'a' }];
  const model = await trainNgramModel(rows);
  {
    using scopedModel = model;
    assert.is((await perplexity(scopedModel, rows)).tokens, 2);
  }
  await assertRejects(perplexity(model, rows), 'BAD_OPTION', /is closed/);
  assert.not.throws(() => model.close());
});

test('a model argument of the wrong type is rejected', () =>
  assertRejects(generateNotes(7), 'BAD_OPTION', /path of an ARPA file, not 7/));

test("words are drawn with the model's probabilities, never <unk>", async () => {
  const path = await trainModelFile(toRows(drawNotes(createRandom(3), 25, 12, 2.5)));
  const entries = readArpaEntries(path);
  const drawCount = 40_000;
  const wordCounts = new Map();
  for (const note of await generateNotes(path, { prompt: 'W2, w1', notes: drawCount, maxWords: 1 })) {
    const word = note.replace(/^w2 w1 ?/, '') || '</s>';
    wordCounts.set(word, (wordCounts.get(word) ?? 0) + 1);
  }
  const getProbability = (word) => 10 ** computeLogProbability(entries, ['w2', 'w1', word]);
  const words = [...entries.keys()].filter((ngram) => !/ |<s>|<unk>/.test(ngram));
  assert.equal([...wordCounts.keys()].sort(), words.sort());
  for (const word of words) {
    const expected = (drawCount * getProbability(word)) / (1 - getProbability('<unk>'));
    assertNear(wordCounts.get(word), expected, 4 * Math.sqrt(expected), word);
  }
});

test('generated notes depend only on the seed', async () => {
  const path = await trainModelFile(toRows(drawNotes(createRandom(4), 100, 30)));
  const notes = await generateNotes(path, { seed: 5, threads: 1 });
  assert.equal(runCliJson(['ngram', 'generate', path, '--seed', '5', '--threads', '4']), notes);
  assert.not.equal(await generateNotes(path, { seed: 6 }), notes);
  await assertRejects(
    generateNotes(path, { notes: 1e6 }),
    'BAD_OPTION',
    /notes \(1000000\) times maxWords \(100\) must not exceed 10,000,000/,
  );
});

test('an abort in any phase rejects with its reason, and leaves an existing file unchanged', async () => {
  const rows = toRows(drawNotes(createRandom(5), 2500, 80));
  const model = await trainNgramModel(rows, { order: 5 });
  const saved = await trainModelFile(rows, { order: 5 });
  const existingPath = createTempFile('model.arpa.gz', 'before');
  const calls = [
    ['read', (options) => trainNgramModel(rows, options)],
    ['train', (options) => trainNgramModel(rows, options)],
    ['write', (options) => model.save(existingPath, options)],
    ['read', (options) => loadNgramModel(saved, options)],
    ['score', (options) => perplexity(model, rows, options)],
    ['write', (options) => generateNotes(model, { notes: 100_000, ...options })],
  ];
  for (const [phase, call] of calls) {
    const controller = new AbortController();
    const abortInPhase = (progress) => progress.phase === phase && controller.abort(phase);
    assert.is(
      await call({ signal: controller.signal, onProgress: abortInPhase }).catch((reason) => reason),
      phase,
    );
  }
  assert.equal(readdirSync(dirname(existingPath)), ['model.arpa.gz']);
  assert.is(readFileSync(existingPath, 'utf8'), 'before');
});

test.run();
