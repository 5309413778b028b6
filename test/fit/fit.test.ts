import cephes from 'cephes';
import * as fc from 'fast-check';
import { count, distribution, fit, MODELS, simulateNotes, spectrumOf } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { classifySupport } from '../../dist/fit/compare.js';
import { fitPowerLawFromOne } from '../../dist/fit/likelihood.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { computeKsDistance, computeLogLikelihood, parseValues } from './laws.ts';

const fitWithoutBootstraps = (data, options = {}) => fit(data, { bootstraps: 0, ...options });
const CITATIONS = '1×233 2×33 3×13 4×10 5×2 6×3 7×2 8×2 9 11 15 18';

const KNOWN_FITS = [
  ['a short tail', CITATIONS, {}, 1, 2.594976],
  ['a steep law', '1×9239 2×577 3×114 4×36 5×15 6×7 7×4', { xmin: 1 }, 1, 4.030134],
  ['four values', '8 8 3 1', {}, 1, 1.555173],
  ['values among zeros', '8 8 3 0×4', {}, 3, 2.227555],
  ['only large values', '200000 250000 300000 450000 900000 2000000', {}, 200_000, 2.143681],
  ['thirteen values', '9 8 3 3 2 2 2 1×6', {}, 1, 1.910286],
];
for (const [name, values, options, xmin, alpha] of KNOWN_FITS) {
  test(`fits ${name} exactly, and finishes the bootstraps`, async () => {
    const { powerLaw, goodnessOfFit } = await fit(parseValues(values), options);
    assert.is(powerLaw.xmin, xmin);
    assertNear(powerLaw.alpha, alpha, 1e-6);
    if (powerLaw.nTail < 10) assert.is(goodnessOfFit, null);
    else assert.is(goodnessOfFit.replicates + goodnessOfFit.degenerate, 1000);
  });
}

test('a spectrum, in any order, gives the same fit as its expanded values', async () => {
  const expected = await fit(parseValues(CITATIONS).reverse());
  assertNear(expected.powerLaw.ks, 0.012007, 1e-6);
  const values = [18, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 15, 1, 99];
  assert.equal(await fit({ values, counts: [1, 200, 33, 13, 10, 2, 3, 2, 2, 1, 1, 1, 33, 0] }), expected);
});

test('a data set from count gives the same fit as its spectrum', async () => {
  const counts = await count(simulateNotes({ notes: 20 }));
  const [dataset] = counts.datasets;
  const options = { bootstraps: 20, diagnostics: true };
  const result = await fit(dataset, options);
  assert.is(result.n, dataset.words.length);
  assert.equal(result, await fit(spectrumOf(dataset), options));
  await assertRejects(fit(counts), 'BAD_VALUE', /or a data set from count/);
});

test('the KS distance is evaluated on both sides of every value', async () => {
  assertNear((await fitWithoutBootstraps(parseValues('1×9 1000'))).powerLaw.ks, 0.335775, 1e-6);
});

test('reports the dropped observations, and marks a short tail as unreliable', async () => {
  const { n, dropped, reliable } = await fitWithoutBootstraps(parseValues('0×4 1×2 3 8 8 500'), {
    minCount: 2,
    xmax: 100,
  });
  assert.equal([n, dropped, reliable], [3, { zeros: 4, belowMinCount: 2, aboveXmax: 1 }, false]);
});

test('a tail of fewer than 10 observations gets no interval and no verdict', async () => {
  for (const [values, xmin] of [
    ['3 7'],
    ['1.5 2 4 4.5 9 30 31 32 33'],
    ['1×500 2×90 40 41 43', 40],
  ] as const) {
    const result = await fit(parseValues(values), {
      xmin,
      model: 'two-regime',
      bootstraps: 20,
      diagnostics: true,
    });
    const { goodnessOfFit, intervals, support, model, comparisons, diagnostics } = result;
    assert.equal([goodnessOfFit, intervals, support, diagnostics.bootstrap.alpha], [null, null, null, []]);
    assert.equal([model.goodnessOfFit, model.intervals, model.againstOneRegime], [null, null, null]);
    assert.ok(Object.values(comparisons).every(({ favours }) => favours === 'neither'));
  }
  assert.ok((await fit(parseValues('1×5 2×3 4 9'), { bootstraps: 20 })).support);
});

test('continuous data match the closed-form estimate, at any scale', async () => {
  const values = [1.5, 2, 4, 4.5, 9, 30];
  const alpha = 1 + values.length / values.reduce((sum, x) => sum + Math.log(x / 1.5), 0);
  for (const scale of [1, 1e-200, 1e200]) {
    const result = await fitWithoutBootstraps(
      values.map((x) => x * scale),
      { continuous: true },
    );
    assertNear(result.powerLaw.alpha, alpha, 1e-11);
    assert.ok(result.ranking.length > 0);
    assert.ok(result.ranking.every(({ bic, ks }) => Number.isFinite(bic + ks)));
  }
  assert.is((await fitWithoutBootstraps(values)).discrete, false);
});

test('the log-likelihood matches the Hurwitz zeta formula, and is maximal at the estimate', async () => {
  const values = await distribution('power-law', { alpha: 1.8 }, { xmin: 4 }).draw(400);
  const { powerLaw, diagnostics } = await fitWithoutBootstraps(values, { xmin: 4, diagnostics: true });
  const computeExpectedLikelihood = (alpha) =>
    values.reduce((sum, x) => sum - alpha * Math.log(x) - Math.log(cephes.zeta(alpha, 4)), 0);
  assertNear(powerLaw.logLikelihood, computeExpectedLikelihood(powerLaw.alpha), 1e-8);
  assert.ok(
    powerLaw.logLikelihood >
      Math.max(
        computeExpectedLikelihood(powerLaw.alpha - 1e-5),
        computeExpectedLikelihood(powerLaw.alpha + 1e-5),
      ),
  );
  assert.is(diagnostics.likelihood.x.length, 61);
  for (const [i, alpha] of diagnostics.likelihood.x.entries())
    assertNear(diagnostics.likelihood.y[i], computeExpectedLikelihood(alpha), 1e-8);
});

test('the estimate with xmin 1 is computed synchronously', () => {
  assertNear(fitPowerLawFromOne({ values: [1, 3, 8], counts: [1, 1, 2] }).alpha, 1.555173, 1e-6);
  assert.is(fitPowerLawFromOne({ values: [1], counts: [5] }), null);
});

test('the scan selects the minimum KS distance within xminRange', async () => {
  const values = await distribution('zipf-mandelbrot', { alpha: 2.2, q: 8 }).draw(3000);
  for (const xmax of [undefined, 300]) {
    const fixedFits = await Promise.all(
      [3, 4, 5, 6, 7].map((xmin) => fitWithoutBootstraps(values, { xmin, xmax })),
    );
    const [closest] = fixedFits.map(({ powerLaw }) => powerLaw).sort((a, b) => a.ks - b.ks);
    const result = await fit(values, { xminRange: [2.5, 7], xmax, bootstraps: 50 });
    assert.equal(result.powerLaw, closest);
    assert.ok(result.intervals.xmin[0] >= 3 && result.intervals.xmin[1] <= 7);
    const tail = values.filter((x) => x >= closest.xmin && !(x > xmax));
    assertNear(computeKsDistance(distribution(result), tail), closest.ks, 1e-10);
  }
});

test("the comparisons are Vuong's test and the nested chi-squared test", async () => {
  const values = await distribution('truncated-power-law', { alpha: 1.8, lambda: 0.004 }).draw(3000);
  const result = await fitWithoutBootstraps(values, { xmin: 1 });
  const powerLaw = distribution(result);
  assert.is(Object.keys(result.comparisons).length, 4);
  for (const [name, { parameters, logRatio, z, p, logLikelihood: reported }] of Object.entries(
    result.comparisons,
  )) {
    const rival = distribution(name, parameters);
    const differences = values.map((x) => powerLaw.logMass(x) - rival.logMass(x));
    const sum = differences.reduce((total, difference) => total + difference);
    const squares = differences.reduce(
      (total, difference) => total + (difference - sum / differences.length) ** 2,
      0,
    );
    assertNear(reported, computeLogLikelihood(rival, values), 1e-7, name);
    assertNear(logRatio, sum, 1e-7, name);
    assertNear(z, sum / Math.sqrt(squares), 1e-7, name);
    const expected =
      name === 'truncated-power-law' ? cephes.chdtrc(1, -2 * sum) : 2 * cephes.ndtr(-Math.abs(z));
    assertNear(p / expected, 1, 1e-6, name);
  }
});

test('the support level is the first of the four whose condition holds', () => {
  const createComparisons = (lognormal, truncated = 'neither') => ({
    lognormal,
    exponential: { favours: 'power-law' },
    'truncated-power-law': { favours: truncated },
  });
  assert.is(
    classifySupport(0, createComparisons({ favours: 'neither' }, 'truncated-power-law')),
    'with cut-off',
  );
  assert.is(classifySupport(0.1, createComparisons({ favours: 'power-law' })), 'none');
  assert.is(classifySupport(0.11, createComparisons({ favours: 'power-law' })), 'good');
  assert.is(classifySupport(0.5, createComparisons({ favours: 'neither', collapsed: true })), 'good');
  assert.is(classifySupport(0.5, createComparisons({ favours: 'lognormal', collapsed: true })), 'moderate');
  assert.is(classifySupport(0.5, createComparisons({ favours: 'neither' })), 'moderate');
});

test('the diagnostics are small, and agree with the sample and the fit', async () => {
  const values = await distribution('lognormal', { mu: 2, sigma: 2 }, { continuous: true }).draw(20_000);
  const result = await fit(values, { bootstraps: 20, diagnostics: true });
  const { empirical, tail, whole, scan, bootstrap } = result.diagnostics;
  const { xmin, ks, nTail } = result.powerLaw;
  assert.ok(empirical.x.length > 0);
  for (const [i, x] of empirical.x.entries())
    assertNear(empirical.y[i], values.filter((value) => value >= x).length / 20_000, 1e-6);
  assertNear(tail.lognormal.y[0], nTail / 20_000, 1e-6);
  assert.equal(
    Object.keys(whole),
    result.ranking.map(({ model }) => model),
  );
  assertNear(Math.min(...scan.ks), ks, 1e-7);
  assertNear(scan.ks[scan.xmin.indexOf(xmin)], ks, 1e-7);
  assert.is(bootstrap.alpha.length, 20);
  assert.ok(JSON.stringify(result).length < 50_000);
  assert.equal(JSON.parse(JSON.stringify(result)), result);
});

test('invalid data and options are rejected with the cause', async () => {
  await assertRejects(fit(parseValues('1×5')), 'TOO_FEW_VALUES', /fewer than two distinct values/);
  await assertRejects(fit([1, 2, 3], { xmax: 1 }), 'TOO_FEW_VALUES', /dropping 2 observations for xmax: 1/);
  await assertRejects(fit([]), 'TOO_FEW_VALUES');
  await assertRejects(fit([1, 2, 3], { xmin: 3 }), 'TOO_FEW_VALUES', /lower xmin/);
  await assertRejects(fit([1, 2, 9], { xminRange: [3, 8] }), 'TOO_FEW_VALUES', /widen/);
  await assertRejects(fit([1, -2]), 'BAD_VALUE', /index 1 is negative \(-2\)/);
  await assertRejects(fit([1, Number.NaN]), 'BAD_VALUE', /not a number/);
  await assertRejects(fit([1, '2']), 'BAD_VALUE', /not a number/);
  await assertRejects(fit({ values: [1, 2], counts: [1, 0.5] }), 'BAD_VALUE', /not a whole number/);
  await assertRejects(
    fit({ values: [1, 2], counts: [1] }),
    'BAD_VALUE',
    /counts.length \(1\) must equal .* \(2\)/,
  );
  await assertRejects(fit('1 2 3'), 'BAD_VALUE', /array of numbers/);
  await assertRejects(fit([1, 2], { xmn: 1 }), 'BAD_OPTION', /no option xmn/);
  await assertRejects(fit([1, 2], { xminRange: [5, 2] }), 'BAD_OPTION', /two ascending numbers/);
  await assertRejects(
    fit([1, 2], { xmin: 1, xminRange: [1, 2] }),
    'BAD_OPTION',
    /xminRange \(1, 2\) cannot be combined with xmin \(1\)/,
  );
  await assertRejects(
    fit([1, 2], { xmin: 2, xmax: 2 }),
    'BAD_OPTION',
    /xmax \(2\) must be greater than xmin \(2\)/,
  );
  await assertRejects(fit([1.5, 2], { model: 'yule-simon' }), 'BAD_OPTION', /requires integer values/);
  await assertRejects(fit({ values: [1.5, 2.5], counts: [1e9, 1e9] }), 'TOO_LARGE', /set bootstraps to 0/);
});

test('a sample with too many distinct values for the memory budget is rejected', async () => {
  const values = Float64Array.from({ length: 200_000 }, (_, i) => i + 0.5);
  process.env.LEXITAIL_MAX_MEMORY = '10';
  await assertRejects(fitWithoutBootstraps(values), 'TOO_LARGE', /not enough memory/).finally(
    () => delete process.env.LEXITAIL_MAX_MEMORY,
  );
});

test('a small sample gives a JSON-serializable result if it has two distinct values, and otherwise rejects', async () => {
  const valueArbitrary = fc.oneof(fc.nat(9), fc.nat(), fc.double({ min: 1e-9, max: 1e12, noNaN: true }));
  const samples = fc.oneof(
    fc.array(fc.nat(30), { maxLength: 40 }),
    fc.array(valueArbitrary, { maxLength: 40, size: 'max' }),
  );
  const property = fc.property(
    samples,
    fc.constantFrom(...MODELS.slice(0, -1)),
    fc.boolean(),
    async (values, model, bounded) => {
      const xmax = bounded ? Math.max(1, ...values) : undefined;
      const promise = fit(values, { model, xmax, bootstraps: 3, diagnostics: true, threads: 1 });
      const positiveValues = values.filter((value) => value > 0);
      if (new Set(positiveValues).size < 2) {
        await assertRejects(promise, 'TOO_FEW_VALUES');
        return;
      }
      const result = await promise;
      assert.is(result.n, positiveValues.length);
      assert.equal(JSON.parse(JSON.stringify(result)), result);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.run();
