import { readFileSync } from 'node:fs';
import { plan } from 'lexitail';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertNear } from '../support/assert.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('planning');

let abstracts = [];

/** Returns OHSUMED's abstracts as lowercase alphanumeric words, so that the tests need no tokenizer. */
function loadAbstracts() {
  if (abstracts.length > 0) return abstracts;
  const lines = readFileSync(getReferencePath('data/english/ohsumed.jsonl'), 'utf8').trim().split('\n');
  abstracts = lines.map((line) =>
    JSON.parse(line)
      .text.toLowerCase()
      .match(/[a-z0-9]+/g),
  );
  return abstracts;
}

const toRows = (notes) => notes.map((words) => ({ text: words.join(' ') }));

/** Moves a uniform sample to the front of `items`, and returns it. */
function drawSample(items, size, random) {
  for (let i = 0; i < size; i++) {
    const j = i + Math.floor(random() * (items.length - i));
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items.slice(0, size);
}

test('samples of the planned size capture their terms with the target probability, and Poisson sizes do not', async () => {
  const rows = toRows(loadAbstracts());
  const terms = ['insulin', 'blood pressure', 'sarcoidosis', 'myocardial infarction'];
  const [random, drawCount] = [createRandom(1), 4000];
  for (const atLeast of [1, 3]) {
    const result = await plan(rows, { terms, atLeast });
    assert.is(result.terms.length, terms.length);
    for (const { term, documents, poissonDocuments } of result.terms) {
      const containsTerm = rows.map(({ text }) => ` ${text} `.includes(` ${term} `));
      const measureSuccessRate = (size) =>
        Array.from(
          { length: drawCount },
          () => drawSample(containsTerm, size, random).filter(Boolean).length,
        ).filter((matchCount) => matchCount >= atLeast).length / drawCount;
      assertNear(measureSuccessRate(documents), 0.95, 0.012, term);
      assert.ok(measureSuccessRate(poissonDocuments) < 0.8, term);
    }
  }
});

test('predicted vocabulary and coverage match those of actual subsamples', async () => {
  const ids = new Map();
  const notes = loadAbstracts().map((words) =>
    words.map((word) => ids.get(word) ?? ids.set(word, ids.size).get(word)),
  );
  const [random, drawCount] = [createRandom(2), 8];
  const { vocabulary } = await plan(toRows(loadAbstracts()));
  const points = vocabulary.growth.filter(({ documents }) => documents > 500 && documents < notes.length);
  assert.ok(points.length >= 5);
  for (const { documents, types, coverage } of points) {
    const observed = { types: 0, covered: 0, tokens: 0 };
    for (let i = 0; i < drawCount; i++) {
      const seen = new Uint8Array(ids.size);
      for (const note of drawSample(notes, documents, random)) for (const word of note) seen[word] = 1;
      observed.types += seen.reduce((sum, bit) => sum + bit) / drawCount;
      for (const note of notes.slice(documents, documents + 3000)) {
        for (const word of note) observed.covered += seen[word];
        observed.tokens += note.length;
      }
    }
    assertNear(types / observed.types, 1, 0.01, `the vocabulary of ${documents}`);
    assertNear(coverage, observed.covered / observed.tokens, 0.002, `the coverage of ${documents}`);
  }
});

test('extrapolation from half of the notes slightly underestimates the vocabulary', async () => {
  const notes = drawSample([...loadAbstracts()], 13_928, createRandom(3));
  const { vocabulary } = await plan(toRows(notes.slice(0, 6964)));
  const ratios = vocabulary.growth
    .filter(({ extrapolated }) => extrapolated)
    .map(({ documents, types }) => {
      const seen = new Set();
      for (const note of notes.slice(0, documents)) for (const word of note) seen.add(word);
      return types / seen.size;
    });
  assert.is(ratios.length, 3);
  assertNear(ratios[0], 1, 0.01, 'at 1.25 times');
  assertNear(ratios[1], 1, 0.01, 'at 1.5 times');
  assertNear(ratios[2], 0.98, 0.015, 'at 2 times');
});

test.run();
