// On a narrow tail the power law with a cut-off is in effect a truncated normal distribution.

import { distribution, fit } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear } from '../support/assert.ts';
import { computeLogLikelihood } from './laws.ts';

const MODEL = 'truncated-power-law';
const OFFSETS = Array.from({ length: 300 }, (_, i) => (i * 37) % 100);

/** Maximizes the likelihood of the mass ∝ exp(−(k − mean)² / 2σ²) on k = 0, 1, …, by pattern search. */
function maximizeDiscreteNormalLikelihood(offsets) {
  function evaluateLikelihood([mean, sigma]) {
    const getLogKernel = (k) => -(((k - mean) / sigma) ** 2) / 2;
    let normalizer = 0;
    for (let k = 0; k < 1000; k++) normalizer += Math.exp(getLogKernel(k));
    return offsets.reduce((sum, k) => sum + getLogKernel(k) - Math.log(normalizer), 0);
  }
  let best = [50, 30];
  for (let step = 8; step > 1e-4;) {
    const [mean, sigma] = best;
    const neighbours = [step, -step].flatMap((delta) => [
      [mean + delta, sigma],
      [mean, sigma + delta],
    ]);
    const better = neighbours.find((point) => evaluateLikelihood(point) > evaluateLikelihood(best));
    if (better) best = better;
    else step /= 2;
  }
  return evaluateLikelihood(best);
}

test('the cut-off fit reaches the optimum of the normal limit, and its parameters reproduce it', async () => {
  const expected = maximizeDiscreteNormalLikelihood(OFFSETS);
  for (const xmin of [1e6, 1e9, 1e12]) {
    const values = OFFSETS.map((offset) => xmin + offset);
    const { comparisons, ranking } = await fit(values, { xmin, bootstraps: 0 });
    assertNear(comparisons[MODEL].logLikelihood, expected, 2e-3, `xmin ${xmin}`);
    const law = distribution(ranking.find(({ model }) => model === MODEL));
    assertNear(computeLogLikelihood(law, values), expected, 2e-3, `xmin ${xmin}`);
  }
});

test('far above xmin, the optimum is that of a whole normal distribution', async () => {
  const values = OFFSETS.map((offset) => 1e9 + offset / 8);
  const variance = (100 ** 2 - 1) / 12 / 8 ** 2;
  const expected = (-values.length / 2) * (Math.log(2 * Math.PI * variance) + 1);
  for (const options of [{ xmin: 1e9 - 100 }, { xmin: 1 }, { xmin: 1e9 - 100, xmax: 1e9 + 100 }]) {
    const { comparisons } = await fit(values, { ...options, bootstraps: 0 });
    assertNear(comparisons[MODEL].logLikelihood, expected, 1e-3, JSON.stringify(options));
  }
});

test('the bootstraps of the cut-off finish on a narrow tail', async () => {
  const { model } = await fit(
    OFFSETS.map((offset) => 1e9 + offset),
    { model: MODEL, bootstraps: 20 },
  );
  assert.equal([model.collapsed, model.goodnessOfFit.replicates], [false, 20]);
});

test.run();
