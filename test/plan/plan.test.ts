import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { drawPlan, plan } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const toRows = (texts) => texts.map((text) => ({ text }));
const sumValues = (values) => values.reduce((sum, value) => sum + value, 0);
const computeMean = (values) => sumValues(values) / values.length;

/** Small enough to enumerate every sample. */
const NOTES = [
  'pain pain pain fever',
  'pain cough',
  'pain fever rash',
  'pain cough cough',
  'fever insulin insulin insulin insulin',
  'pain',
  'pain fever edema',
  'cough edema',
  'pain rash',
  'pain nausea',
].map((text) => text.split(' '));
const ROWS = toRows(NOTES.map((words) => words.join(' ')));
const countOccurrences = (word) => NOTES.flat().filter((token) => token === word).length;

function enumerateSamples(size, notes = NOTES) {
  const subsets = Array.from({ length: 2 ** notes.length }, (_, bits) =>
    notes.filter((_, i) => (bits >> i) & 1),
  );
  return subsets.filter((sample) => sample.length === size);
}

function findMinSize(isSufficient) {
  return [...NOTES.keys()].map((i) => i + 1).find((size) => isSufficient(enumerateSamples(size)));
}

for (const atLeast of [1, 2]) {
  test(`each criterion matches the minimum size found by enumerating all samples, for atLeast ${atLeast}`, async () => {
    const terms = ['pain', 'fever', 'cough', 'rash'];
    const probability = 0.83;
    const result = await plan(ROWS, { terms, probability, atLeast });
    const capturesTerm = (sample, term) => sample.filter((note) => note.includes(term)).length >= atLeast;
    const computeCaptureRate = (samples, term) =>
      computeMean(samples.map((sample) => Number(capturesTerm(sample, term))));
    const computeCaptureRates = (samples) => terms.map((term) => computeCaptureRate(samples, term));
    const computeWeightedRate = (samples) =>
      sumValues(terms.map((term) => countOccurrences(term) * computeCaptureRate(samples, term))) /
      sumValues(terms.map(countOccurrences));

    assert.equal(
      result.terms.map(({ documents }) => documents),
      terms.map((term) => findMinSize((samples) => computeCaptureRate(samples, term) >= probability)),
    );
    const { allTerms, ...exact } = result.criteria;
    assert.equal(exact, {
      tokenWeighted: findMinSize((samples) => computeWeightedRate(samples) >= probability),
      meanOverTerms: findMinSize((samples) => computeMean(computeCaptureRates(samples)) >= probability),
      everyTerm: findMinSize((samples) => Math.min(...computeCaptureRates(samples)) >= probability),
    });
    const capturedAll = enumerateSamples(allTerms).map((sample) =>
      Number(terms.every((term) => capturesTerm(sample, term))),
    );
    assert.ok(computeMean(capturedAll) >= probability);
    assert.ok(result.curve.length > 0);
    for (const point of result.curve)
      assertNear(point.tokenWeighted, computeWeightedRate(enumerateSamples(point.documents)), 1e-12);
  });
}

test('growth and coverage are the means over every possible sample', async () => {
  const { vocabulary } = await plan(ROWS);
  assert.equal([vocabulary.tokens, vocabulary.types], [27, 7]);
  assertNear(vocabulary.coverage, 1 - 5 / 27, 1e-15);
  const interpolatedPoints = vocabulary.growth.filter((point) => point.documents < 10);
  assert.ok(interpolatedPoints.length > 0);
  for (const { documents, types, coverage } of interpolatedPoints) {
    assertNear(
      types,
      computeMean(enumerateSamples(documents).map((sample) => new Set(sample.flat()).size)),
      1e-12,
    );
    const covered = NOTES.map((note) => {
      const samples = enumerateSamples(
        documents,
        NOTES.filter((other) => other !== note),
      );
      return computeMean(samples.map((sample) => note.filter((word) => sample.flat().includes(word)).length));
    });
    assertNear(coverage, sumValues(covered) / 27, 1e-12);
  }
  // Two words are in one note and two in two, so Chao's estimate of the unseen types is 0.9 · 2² / (2 · 2).
  const last = vocabulary.growth.at(-1);
  assert.equal([last.documents, last.extrapolated], [20, true]);
  assertNear(last.types, 7 + 0.9 * (1 - (1 - 2 / 11) ** 10), 1e-12);
});

test("Juckett's method matches the poster's sums over lengths", async () => {
  const result = await plan(ROWS, { method: 'juckett', minLength: 5, maxLength: 6, stopWords: ['cough'] });
  const wordsByLength = { 5: ['fever', 'edema'], 6: ['nausea'] };
  const sumOccurrences = (j) => sumValues(wordsByLength[j].map(countOccurrences));
  const computeLengthCapture = (j, n) =>
    sumValues(
      wordsByLength[j]
        .map(countOccurrences)
        .map((f) => (f / sumOccurrences(j)) * (1 - Math.exp((-f * n) / 10))),
    );
  const computeOverallCapture = (n) =>
    (sumOccurrences(5) * computeLengthCapture(5, n) + sumOccurrences(6) * computeLengthCapture(6, n)) /
    (sumOccurrences(5) + sumOccurrences(6));
  assert.ok(
    computeOverallCapture(result.documents) >= 0.95 && computeOverallCapture(result.documents - 1) < 0.95,
  );
  assert.equal(
    result.juckett.lengths.map(({ length }) => length),
    [5, 6],
  );
  for (const { length, capture } of result.juckett.lengths)
    assertNear(capture, computeLengthCapture(length, result.documents), 1e-12);
});

test('dropping the rarest terms reports the sample size after each step', async () => {
  const { dropping, terms } = await plan(ROWS, {
    terms: ['insulin', 'nausea', 'rash', 'pain'],
    probability: 0.9,
  });
  assert.equal(terms[0], { term: 'insulin', notes: 1, occurrences: 4, documents: 9, poissonDocuments: 6 });
  assert.equal(
    dropping.map(({ dropped, minFrequency, documents }) => [dropped, minFrequency, documents]),
    [
      [0, 1, 9],
      [2, 2, 7],
      [3, 8, 2],
    ],
  );
  assertNear(dropping[1].tokenShare, 12 / 17, 1e-15);
});

test('multi-word term counts match a naive search', async () => {
  const createPhraseArbitrary = (maxLength) =>
    fc.array(fc.constantFrom('a', 'b', 'ü', 'ד'), { minLength: 1, maxLength });
  const arbitraries = [
    fc.array(createPhraseArbitrary(20), { minLength: 1 }),
    fc.array(createPhraseArbitrary(4)),
    fc.integer({ min: 1, max: 5 }),
  ];
  const property = fc.property(...arbitraries, async (notes, extraTerms, threads) => {
    const terms = [notes[0].slice(0, 2), ...extraTerms];
    const options = { terms: terms.map((words) => words.join(' ')), threads };
    const result = await plan(toRows(notes.map((words) => words.join(' '))), options);
    for (const [i, term] of terms.entries()) {
      const matchCounts = notes.map(
        (note) => note.filter((_, start) => term.every((word, k) => note[start + k] === word)).length,
      );
      assert.equal(
        [result.terms[i].notes, result.terms[i].occurrences],
        [matchCounts.filter(Boolean).length, sumValues(matchCounts)],
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a term is tokenized like the notes, and matches across a sentence stop only if it contains one', async () => {
  const rows = toRows(['CHEST\npain', 'Clear chest. Pain is mild.', 'chest', 'pain; low vit. D']);
  const result = await plan(rows, { terms: ['chest pain', 'Chest-Pain', 'vit. D', '???'] });
  assert.equal(
    result.terms.map(({ notes }) => notes),
    [1, 1, 1, 0],
  );
  assert.equal([result.planned, result.unreachable], [2, 1]);
});

test('the plan covers all words, but lists only those from at least minSources patients', async () => {
  const rows = Array.from({ length: 60 }, (_, i) => ({
    subject_id: i < 20 ? 0 : i,
    text: i < 20 ? `pain smith ${'x'.repeat(i + 1)}` : 'pain',
  }));
  const result = await plan(rows);
  assert.equal(
    result.terms.map(({ term }) => term),
    ['pain'],
  );
  assert.is(result.planned, 22);
  assert.not.match(JSON.stringify(result), /smith/);
  assert.is((await plan(rows, { minSources: 1 })).terms[1].term, 'smith');
});

test('a one-note corpus is not extrapolated', async () => {
  const result = await plan([{ text: 'pain' }]);
  assert.is(result.documents, 1);
  assert.equal(result.vocabulary.growth, [{ documents: 1, types: 1, coverage: 0, extrapolated: false }]);
});

test('the command matches the library, lists the excluded terms, and draws the curve', async () => {
  const notes = createTempFile('notes.txt', ROWS.map(({ text }) => text).join('\n'));
  const terms = createTempFile('terms.txt', 'pain\r\nInsulin\r\nchest \x1b[31mpain\r\n');
  const args = ['plan', notes, '--lines', '--terms', terms, '--at-least', '2'];
  const result = await plan(notes, { lines: true, terms, atLeast: 2 });
  assert.equal(runCliJson(args), result);
  assert.equal(
    result.terms.map(({ documents }) => documents),
    [4, null, null],
  );

  const out = join(createTempDirectory(), 'figures');
  const stdout = runCli([...args, '--out', out]);
  assert.match(stdout, /Read 4 notes/);
  assert.match(stdout, /never found: "chest \\u001b\[31mpain"/);
  assert.match(stdout, /fewer than 2 notes: "Insulin"/);
  assert.match(readFileSync(join(out, 'capture.svg'), 'utf8'), /^<svg.*every term separately: 4 notes/s);
  assert.match(await drawPlan({ rate: 0.1 }), /a rate of 0.1: 30 notes/);
});

test('a plan without usable terms is rejected with the cause', async () => {
  assertCliFails(
    ['plan', createTempFile('note.txt', 'pain'), '--terms', createTempFile('terms.txt', '\n')],
    1,
    /terms.txt has no terms/,
  );
  await assertRejects(plan(ROWS, { terms: [] }), 'BAD_OPTION', /one or more terms/);
  await assertRejects(plan(ROWS, { terms: ['?'] }), 'BAD_VALUE', /no words/);
  await assertRejects(plan(ROWS, { terms: ['stroke'] }), 'NO_MATCHES', /no term occurs/);
  await assertRejects(
    plan(ROWS, { atLeast: 9 }),
    'NO_MATCHES',
    /no word occurs in at least 9 notes; lower atLeast/,
  );
  await assertRejects(
    plan(ROWS, { minLength: 5, maxLength: 4 }),
    'BAD_OPTION',
    /maxLength \(4\) must be at least minLength \(5\)/,
  );
});

test('an abort rejects with its reason', async () => {
  const controller = new AbortController();
  const promise = plan(ROWS, { signal: controller.signal, onProgress: () => controller.abort('stop') });
  assert.is(await promise.catch((reason) => reason), 'stop');
});

test.run();
