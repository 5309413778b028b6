import { compareCorpora, fit } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear } from '../support/assert.ts';
import { runCliJson } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';
import { compareByType, computeDivergence, countWords, createRandom, drawNotes } from './corpora.ts';

const test = suite('comparison statistics');

function computeLogChoose(n, k) {
  let sum = 0;
  for (let i = 1; i <= k; i++) sum += Math.log((n - k + i) / i);
  return sum;
}

test('the smaller group has the α and the types of a fit, and the divergence follows its definition', async () => {
  const random = createRandom(1);
  const [first, second] = [drawNotes(random, 'a', 150), drawNotes(random, 'b', 400, { spread: 2.5 })];
  const { alpha, richness, divergence, matchedTokens, sizes } = await compareByType([...second, ...first], {
    xmin: 3,
  });
  const counts = [...countWords(first).values()];
  const { powerLaw } = await fit(counts, { xmin: 3, bootstraps: 0, ranking: false });
  assertNear(alpha.values[0], powerLaw.alpha, 1e-5);
  assert.is(alpha.tailSizes[0], powerLaw.nTail);
  assert.is(richness.values[0], counts.length);
  assert.is(matchedTokens, 150 * 80);
  assert.equal(sizes[1], { notes: 400, patients: 400, tokens: 400 * 80 });
  assertNear(divergence.value, computeDivergence(first, second), 1e-10);
  // Every subsample of the second group has the expected type count of 150 notes, to within a few percent.
  assertNear(richness.values[1] / countWords(second.slice(0, 150)).size, 1, 0.03);
  assert.ok(richness.interval[0] > 0);
  assert.equal([richness.p, divergence.p], [1 / 1001, 1 / 1001]);
});

test("the divergence's p-value and null distribution are those of all the assignments", async () => {
  const notes = drawNotes(createRandom(2), 'a', 10, { length: 30 });
  const divergences = [];
  for (let mask = 0; mask < 1024; mask++) {
    const { 0: second, 1: first } = Object.groupBy(notes, (_, i) => (mask >> i) & 1);
    if (first?.length === 4) divergences.push(computeDivergence(first, second));
  }
  const grouped = notes.map((note, i) => ({ ...note, type: i < 4 ? 'a' : 'b' }));
  const { divergence } = await compareByType(grouped, { permutations: 20_000 });
  const exactP = divergences.filter((value) => value >= divergence.value - 1e-12).length / divergences.length;
  assertNear(divergence.p, exactP, 0.012);
  assertNear(divergence.permuted.mean, divergences.reduce((a, b) => a + b) / divergences.length, 1e-3);
});

test('a group of a tenth of the notes does not differ for its size alone', async () => {
  const rejections = { alpha: 0, richness: 0, divergence: 0 };
  let listingCount = 0;
  for (let seed = 0; seed < 40; seed++) {
    const random = createRandom(seed);
    const notes = [...drawNotes(random, 'a', 30), ...drawNotes(random, 'b', 270)];
    const comparison = await compareByType(notes, { seed, permutations: 199, xmin: 2, threads: 1 });
    for (const key of Object.keys(rejections)) rejections[key] += comparison[key].p <= 0.05;
    listingCount += comparison.words.length > 0;
    for (const { p, interval } of [comparison.alpha, comparison.richness])
      assert.is(p <= 0.05, interval[0] > 0 || interval[1] < 0, 'the interval agrees with the test');
  }
  // A binomial with n = 40 and p = 0.05 exceeds 6 with probability 0.003.
  for (const count of [...Object.values(rejections), listingCount]) assert.ok(count <= 6, `${count} of 40`);
});

test("a word's p-value is near the hypergeometric tail, also where the normal one is far off", async () => {
  for (const [firstSize, secondSize, firstCount, secondCount] of [
    [100, 900, 6, 0],
    [100, 900, 14, 16],
    [100, 900, 0, 150],
    [500, 500, 25, 3],
  ]) {
    const random = createRandom(3);
    const drawGroup = (group, size, count) =>
      drawNotes(random, group, size, { length: 20, addText: (i) => (i < count ? 'marker' : 'wb') });
    const notes = [...drawGroup('a', firstSize, firstCount), ...drawGroup('b', secondSize, secondCount)];
    const { words } = await compareByType(notes, { permutations: 19 });
    const total = firstCount + secondCount;
    const step = firstCount / firstSize > secondCount / secondSize ? 1 : -1;
    let tail = 0;
    for (let k = firstCount; k >= 0 && k <= total; k += step) {
      tail += Math.exp(
        computeLogChoose(firstSize, k) +
          computeLogChoose(secondSize, total - k) -
          computeLogChoose(firstSize + secondSize, total),
      );
    }
    const marker = words.find(({ word }) => word === 'marker');
    // The approximation does not fix the sizes of the groups, so it errs on the safe side.
    assert.ok(
      marker.p >= 2 * tail && marker.p < (2 * tail) ** 0.85,
      `p is ${marker.p}, and exactly ${2 * tail}`,
    );
    assert.is(marker.group, step > 0 ? 'a' : 'b');
    assert.equal(marker.counts, [firstCount, secondCount]);
    assertNear(
      marker.logRatio,
      Math.log2((firstCount + 0.5) / firstSize / ((secondCount + 0.5) / secondSize)),
      1e-12,
    );
  }
});

test("q-values are Benjamini and Hochberg's, and intervals widen with clustering", async () => {
  const random = createRandom(4);
  const drawGroup = (group, count) =>
    drawNotes(random, group, 400, {
      addText: (i) => (i < count ? `single ${'burst '.repeat(9)}` : 'wb '.repeat(10)),
    });
  const { words, testedWords } = await compareByType([...drawGroup('a', 120), ...drawGroup('b', 30)]);
  for (const [rank, { q }] of words.entries())
    assertNear(q / Math.min(...words.map(({ p }, i) => (p * testedWords) / (i + 1)).slice(rank)), 1, 1e-9);
  // Katz's interval of a risk ratio, for 120 and 30 of 400 notes. Nine tokens in a note are no more evidence than one.
  const expectedWidth = (2 * 1.96 * Math.sqrt(1 / 120 + 1 / 30 - 2 / 400)) / Math.LN2;
  for (const name of ['single', 'burst']) {
    const { interval } = words.find(({ word }) => word === name);
    assertNear((interval[1] - interval[0]) / expectedWidth, 1, 0.02, name);
  }
});

test("several comparisons get Holm's adjustment", async () => {
  const random = createRandom(5);
  const notes = ['c', 'a', 'b'].flatMap((group) => drawNotes(random, group, 40));
  const { comparisons } = await compareCorpora(notes, { groupBy: 'type' });
  assert.equal(
    comparisons.map(({ groups }) => groups.join()),
    ['a,rest', 'b,rest', 'c,rest'],
  );
  assertNear(
    comparisons[0].divergence.value,
    computeDivergence(notes.slice(40, 80), notes.toSpliced(40, 40)),
    1e-10,
  );
  const [low, middle, high] = comparisons.map(({ richness }) => richness).sort((a, b) => a.p - b.p);
  assert.is(low.adjustedP, Math.min(1, 3 * low.p));
  assert.is(middle.adjustedP, Math.min(1, Math.max(3 * low.p, 2 * middle.p)));
  assert.is(high.adjustedP, Math.max(middle.adjustedP, high.p));
});

test('the result depends on the seed, and not on the threads or the instruction set', async () => {
  const random = createRandom(6);
  const notes = [...drawNotes(random, 'a', 300), ...drawNotes(random, 'b', 700)];
  const path = createTempFile('notes.json', JSON.stringify(notes));
  const expected = await compareCorpora(path, { groupBy: 'type', threads: 1, diagnostics: false });
  for (const simd of ['baseline', 'avx2']) {
    const args = ['compare', path, '--group-by', 'type', '--threads', '5'];
    assert.equal(runCliJson(args, { env: { LEXITAIL_SIMD: simd } }), expected);
  }
  assert.not.equal((await compareByType(notes, { seed: 2 })).divergence, expected.comparisons[0].divergence);
});

test.run();
