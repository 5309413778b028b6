import { distribution, fit } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear } from '../support/assert.ts';

const test = suite('best model');
const law = distribution('exponential', { lambda: 0.1 });

test('the test keeps its level, and stops early only where p is far from 0.10', async () => {
  const results = [];
  for (let seed = 1; seed <= 100; seed++)
    results.push(
      (await fit(await law.draw(200, { seed }), { bootstraps: 150, xmin: 1, threads: 1, seed }))
        .bestModelGoodnessOfFit,
    );
  const rejectedCount = results.filter(({ p }) => p <= 0.1).length;
  assert.ok(rejectedCount >= 2 && rejectedCount <= 18, `${rejectedCount} of 100 were rejected`);
  for (const { p, replicates } of results)
    assert.ok(replicates === 150 || (replicates === 100 && (p <= 0.01 || p >= 0.22)));
  assert.ok(
    results.some(({ replicates }) => replicates === 100) &&
      results.some(({ replicates }) => replicates === 150),
  );
});

test('a sample that none of the models describes rejects the best', async () => {
  const bimodal = { values: [1, 2, 3, 40, 41, 42], counts: [100, 50, 20, 100, 50, 20] };
  assert.equal((await fit(bimodal)).bestModelGoodnessOfFit, { p: 0, replicates: 100, degenerate: 0 });
  assert.is((await fit(bimodal, { ranking: false, bootstraps: 10 })).bestModelGoodnessOfFit, null);
  assert.is((await fit(bimodal, { bootstraps: 0 })).bestModelGoodnessOfFit, null);
});

test('one hypothesis has one p-value', async () => {
  const tested = await fit(await law.draw(500), { bootstraps: 300, model: 'exponential' });
  assert.is(tested.ranking[0].model, 'exponential');
  assert.equal(tested.bestModelGoodnessOfFit, tested.model.goodnessOfFit);
  const zipf = await fit(await distribution('power-law', { alpha: 2 }).draw(3000), {
    bootstraps: 300,
    xminRange: [1, 1],
  });
  assert.is(zipf.ranking[0].model, 'power-law');
  assert.equal(zipf.bestModelGoodnessOfFit, zipf.goodnessOfFit);
});

test("a rival that beats the cut-off has Vuong's test against it", async () => {
  const values = [...(await distribution('lognormal', { mu: 1, sigma: 1.5 }).draw(3000))];
  const { comparisons } = await fit(values, { xmin: 1, bootstraps: 0 });
  const [cutOff, lognormal] = ['truncated-power-law', 'lognormal'].map((model) =>
    distribution({ model, parameters: comparisons[model].parameters, xmin: 1, xmax: null, discrete: true }),
  );
  const differences = values.map((value) => cutOff.logMass(value) - lognormal.logMass(value));
  const logRatio = differences.reduce((sum, difference) => sum + difference);
  const squares = differences.reduce(
    (sum, difference) => sum + (difference - logRatio / values.length) ** 2,
    0,
  );
  assertNear(comparisons.lognormal.againstCutOff.logRatio, logRatio, 1e-6);
  assertNear(comparisons.lognormal.againstCutOff.z, logRatio / Math.sqrt(squares), 1e-6);
  assert.not('againstCutOff' in comparisons.exponential);
});

test.run();
