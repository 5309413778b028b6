import { distribution, fit } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear } from '../support/assert.ts';

const zipf = distribution('power-law', { alpha: 2 });
const twoRegimes = distribution('two-regime', { alpha1: 1.4, alpha2: 2.1, breakpoint: 50 });

/** Fits `samples` samples of size `n` from `law`, and maps each result with `selectResult`. */
async function fitSamples(law, { samples, n, ...options }, selectResult) {
  const values = await law.draw(samples * n);
  const results = [];
  for (let seed = 0; seed < samples; seed++) {
    results.push(
      selectResult(
        await fit(values.subarray(seed * n, (seed + 1) * n), {
          ranking: false,
          threads: 1,
          seed,
          ...options,
        }),
      ),
    );
  }
  return results;
}

function assertUniform(pValues) {
  const deviations = pValues
    .toSorted((a, b) => a - b)
    .map((p, i) => Math.abs(p - (i + 0.5) / pValues.length));
  // The 1% critical value of the Kolmogorov distribution, plus the granularity of p with few replicates.
  assert.ok(
    Math.max(...deviations) < 1.63 / Math.sqrt(pValues.length) + 0.01,
    `the p-values deviate from uniform by ${Math.max(...deviations)}`,
  );
}

test('with xmin fixed, the p-values of a true power law are uniform and the intervals cover alpha', async () => {
  const fits = await fitSamples(zipf, { samples: 500, n: 500, xmin: 1, bootstraps: 100 }, (result) => result);
  assertUniform(fits.map(({ goodnessOfFit }) => goodnessOfFit.p));
  assertNear(
    fits.filter(({ intervals: { alpha } }) => alpha[0] <= 2 && alpha[1] >= 2).length / 500,
    0.95,
    0.03,
  );
});

test('with the scan, 3 to 13% of true power laws are rejected at 0.10', async () => {
  const pValues = await fitSamples(
    zipf,
    { samples: 500, n: 500, bootstraps: 60 },
    (result) => result.goodnessOfFit.p,
  );
  assertNear(pValues.filter((p) => p <= 0.1).length / 500, 0.08, 0.05);
});

test('the p-values are uniform for another model, and under an xmax', async () => {
  const law = distribution('truncated-power-law', { alpha: 0.8, lambda: 0.05 }, { xmax: 60 });
  const options = { samples: 100, n: 300, xmin: 1, xmax: 60, bootstraps: 40, model: law.model };
  assertUniform(await fitSamples(law, options, (result) => result.model.goodnessOfFit.p));
});

test('a wrong model is rejected, and the intervals of the true model contain its parameters', async () => {
  const values = await twoRegimes.draw(10_000);
  const testModel = async (model) => (await fit(values, { model, bootstraps: 100 })).model;
  const wrongModel = await testModel('yule-simon');
  assert.equal([wrongModel.goodnessOfFit.p, wrongModel.againstOneRegime], [0, null]);
  const trueModel = await testModel('two-regime');
  assert.is(trueModel.againstOneRegime.p, 0);
  assert.equal(Object.keys(trueModel.intervals.parameters), ['alpha1', 'alpha2', 'breakpoint']);
  for (const [name, [low, high]] of Object.entries(trueModel.intervals.parameters)) {
    assert.ok(
      low < twoRegimes.parameters[name] && twoRegimes.parameters[name] < high && high < 2 * low,
      name,
    );
  }
});

test('on one power law, both p-values of the two-regime model are uniform', async () => {
  const options = { samples: 60, n: 500, bootstraps: 30, model: 'two-regime' };
  const tested = await fitSamples(zipf, options, (result) => result.model);
  assertUniform(tested.map(({ againstOneRegime }) => againstOneRegime.p));
  assertUniform(tested.map(({ goodnessOfFit }) => goodnessOfFit.p));
});

test('results are identical on 1, 2 and 7 threads, and depend on the seed', async () => {
  const values = await twoRegimes.draw(5000);
  const runFit = (options) =>
    fit(values, { bootstraps: 60, model: 'two-regime', diagnostics: true, ...options });
  const baseline = await runFit({ threads: 1 });
  assert.equal(await runFit({ threads: 2 }), baseline);
  assert.equal(await runFit({ threads: 7 }), baseline);
  assert.not.equal((await runFit({ seed: 2 })).intervals, baseline.intervals);
});

test('degenerate replicates are counted, and excluded from p', async () => {
  const { goodnessOfFit, intervals } = await fit({ values: [1, 2], counts: [9, 1] });
  // A resample has one distinct value with probability 0.9¹⁰ + 0.1¹⁰.
  assertNear(intervals.degenerate, 349, 60);
  assert.ok(goodnessOfFit.degenerate > 0 && goodnessOfFit.replicates === 1000 - goodnessOfFit.degenerate);
});

test('the bootstrap finishes for a tail so heavy that draws overflow', async () => {
  const values = [1, 1e10, 1e20, 1e40, 1e60, 1e90, 1e120, 1e150, 1e200, 1e300];
  const { goodnessOfFit, powerLaw } = await fit(values, { bootstraps: 200 });
  assert.ok(powerLaw.alpha < 1.01);
  assert.is(goodnessOfFit.replicates, 200);
});

test('progress ends at the number of replicates', async () => {
  const reports = [];
  await fit(await zipf.draw(500), {
    bootstraps: 50,
    model: 'two-regime',
    onProgress: (progress) => reports.push(progress),
  });
  assert.equal(reports.at(-1), { phase: 'fit', done: 300, total: 300 });
});

test('an abort stops a bootstrap that would run for minutes', async () => {
  const controller = new AbortController();
  const reason = new Error('aborted');
  const options = {
    bootstraps: 5_000_000,
    signal: controller.signal,
    onProgress: () => controller.abort(reason),
  };
  assert.is(await fit(await twoRegimes.draw(20_000), options).catch((error) => error), reason);
});

test.run();
