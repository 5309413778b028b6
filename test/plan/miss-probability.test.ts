import * as fc from 'fast-check';
import { planFromRate } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  computeExactMissProbability,
  computePoissonMissProbability,
  findMinSampleSize,
} from '../../dist/plan/miss-probability.js';
import { assertNear } from '../support/assert.ts';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';

function computeBinomial(n, k) {
  let combinations = 1n;
  for (let i = 0; i < k; i++) combinations = (combinations * BigInt(n - i)) / BigInt(i + 1);
  return k < 0 ? 0n : combinations;
}

/** Counts the samples in BigInt arithmetic, with a single final division. */
function computeReferenceMiss(corpusSize, documentFrequency, size, atLeast) {
  let combinations = 0n;
  for (let k = 0; k < atLeast; k++)
    combinations +=
      computeBinomial(documentFrequency, k) * computeBinomial(corpusSize - documentFrequency, size - k);
  return Number((combinations * 10n ** 30n) / computeBinomial(corpusSize, size)) / 1e30;
}

test("the poster's example requires 30 documents", () => {
  assert.equal(runCliJson(['plan', '--rate', '0.1', '--probability', '0.95']), { documents: 30 });
  assert.is(
    runCli(['plan', '--rate', '0.00047']),
    'Read 6,374 notes for a 95% chance of at least 1 occurrence.\n',
  );
});

test('a rate gives ⌈−ln(1 − P)/rate⌉', () => {
  for (const rate of [1e-10, 3e-6, 0.02, 1, 40]) {
    for (const probability of [0.001, 0.5, 0.999]) {
      assert.is(planFromRate({ rate, probability }).documents, Math.ceil(-Math.log1p(-probability) / rate));
    }
  }
});

test('with atLeast above 1, the sample size matches the gamma quantile', () => {
  // Half the 95th percentiles of χ² with 10 and 200 degrees of freedom, 18.307 and 233.994.
  assert.is(planFromRate({ rate: 0.01, atLeast: 5 }).documents, 916);
  assert.is(planFromRate({ rate: 0.01, atLeast: 100 }).documents, 11_700);
  assertNear(computePoissonMissProbability(2, 3), 5 * Math.exp(-2), 1e-15);
});

test('the exact miss probability equals the combinatorial count', async () => {
  const cases = fc.integer({ min: 1, max: 400 }).chain((corpusSize) => {
    const noteCount = fc.integer({ min: 0, max: corpusSize });
    return fc.tuple(fc.constant(corpusSize), noteCount, noteCount, fc.integer({ min: 1, max: 60 }));
  });
  const property = fc.property(cases, (args) =>
    assertNear(computeExactMissProbability(...args), computeReferenceMiss(...args), 1e-11),
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
  for (const args of [
    [2_000_000, 3, 1500, 1],
    [2_000_000, 9000, 1200, 4],
    [7400, 240, 90, 1],
  ]) {
    assertNear(computeExactMissProbability(...args), computeReferenceMiss(...args), 1e-12);
  }
});

test('a sample that meets its target exactly is sufficient', () => {
  for (const corpusSize of [20, 100, 7400, 2_000_000]) {
    for (const [probability, twentieths] of [
      [0.05, 1],
      [0.5, 10],
      [0.9, 18],
      [0.95, 19],
    ]) {
      assert.is(
        findMinSampleSize(probability, (size) =>
          computeExactMissProbability(corpusSize, 1, Math.min(size, corpusSize), 1),
        ),
        (corpusSize * twentieths) / 20,
      );
    }
  }
});

test('a probability outside (0, 1) or a rate of 0 is rejected', () => {
  for (const probability of ['0', '1', '95%'])
    assertCliFails(
      ['plan', '--rate', '0.1', '--probability', probability],
      2,
      /--probability must be a number between 0 and 1/,
    );
  assertCliFails(['plan', '--rate', '0'], 2, /--rate must be the occurrences per note/);
  assertCliFails(['plan'], 2, /no input specified; pass input files or --rate/);
  assertCliFails(['plan', 'notes.csv', '--rate', '1'], 2, /--rate cannot be combined with input files/);
});

test.run();
