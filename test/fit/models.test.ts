import { distribution, fit } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear } from '../support/assert.ts';
import { computeLogLikelihood, describeLaw, LAWS } from './laws.ts';

function fitModel({ model, xmin, xmax, discrete }, values) {
  return fit(values, {
    model,
    xmin,
    xmax: xmax ?? undefined,
    continuous: !discrete,
    bootstraps: 0,
    threads: 1,
  });
}

test('each model recovers its own law across the grid, and no model gives NaN', async () => {
  for (const [seed, law] of LAWS.entries()) {
    const values = await law.draw(2000, { seed });
    const { model, ranking, comparisons } = await fitModel(law, values);
    // The maximum is at least the true law's likelihood, and by Wilks's theorem only slightly greater. The true
    // breakpoint may not be among the observed values.
    const gain = model.logLikelihood - computeLogLikelihood(law, values);
    assert.ok(
      gain > (law.model === 'two-regime' ? -1 : -1e-3) && gain < 12,
      `${describeLaw(law)} gains ${gain}`,
    );
    const numbers = [
      ...ranking.flatMap(({ bic, ks }) => [bic, ks]),
      ...Object.values(comparisons).flatMap(({ z, p }) => [z, p]),
    ];
    assert.ok(numbers.every(Number.isFinite), describeLaw(law));

    const logLikelihoods = Object.fromEntries(ranking.map((entry) => [entry.model, entry.logLikelihood]));
    for (const nestingModel of ['truncated-power-law', 'two-regime', 'zipf-mandelbrot']) {
      assert.ok(
        logLikelihoods[nestingModel] > logLikelihoods['power-law'] - 1e-3,
        `${nestingModel} has a lower likelihood than the power law on ${describeLaw(law)}`,
      );
    }
  }
});

const RECOVERY_CASES = [
  ['two-regime', { alpha1: [1.4, 0.01], alpha2: [2.05, 0.03], breakpoint: [150, 15] }],
  ['zipf-mandelbrot', { alpha: [1.7, 0.01], q: [1.4, 0.06] }],
  ['truncated-power-law', { alpha: [1.5, 0.01], lambda: [3e-4, 3e-5] }],
  ['truncated-power-law', { alpha: [0.5, 0.01], lambda: [0.01, 2e-4] }],
  ['yule-simon', { alpha: [1.8, 0.01] }],
  ['power-law', { alpha: [1.8, 0.01] }],
];
for (const [model, expected] of RECOVERY_CASES) {
  const parameters = Object.fromEntries(Object.entries(expected).map(([name, [value]]) => [name, value]));
  test(`the ranking selects ${model} ${JSON.stringify(parameters)} from 200,000 draws`, async () => {
    const { ranking } = await fit(await distribution(model, parameters).draw(200_000), { bootstraps: 0 });
    const [best] = ranking;
    assert.equal([best.model, ranking.length], [model, 8]);
    assertNear(best.bic, Object.keys(expected).length * Math.log(200_000) - 2 * best.logLikelihood, 1e-6);
    for (const [name, [value, tolerance]] of Object.entries(expected))
      assertNear(best.parameters[name], value, tolerance, name);
  });
}

test('no small perturbation of a parameter increases the exact likelihood of many distinct values', async () => {
  const values = await distribution('lognormal', { mu: 1, sigma: 1.5 }, { continuous: true }).draw(5000);
  const FREE_PARAMETERS = { lognormal: ['a', 'b'], 'stretched-exponential': ['c', 'beta'] };
  const { ranking } = await fit(values, { bootstraps: 0 });
  assert.is(ranking.length, 7);
  for (const law of ranking) {
    assertNear(computeLogLikelihood(distribution(law), values), law.logLikelihood, 1e-6, law.model);
    for (const name of FREE_PARAMETERS[law.model] ??
      Object.keys(law.parameters).filter((key) => key !== 'breakpoint')) {
      for (const factor of [0.9999, 1.0001]) {
        const perturbed = distribution({
          ...law,
          parameters: { ...law.parameters, [name]: law.parameters[name] * factor },
        });
        assert.ok(
          computeLogLikelihood(perturbed, values) < law.logLikelihood + 1e-7,
          `${name} of ${law.model}`,
        );
      }
    }
  }
});

/** Maximizes the continuous two-regime log-likelihood for xmin 1 and a fixed `breakpoint`, by compass search. */
function maximizeTwoRegimeLikelihood(values, breakpoint) {
  const logBreakpoint = Math.log(breakpoint);
  const upper = values.reduce((sum, x) => sum + Math.max(Math.log(x) - logBreakpoint, 0), 0);
  const lower = values.reduce((sum, x) => sum + Math.log(x), 0) - upper;
  const evaluateLikelihood = (a1, a2) =>
    -a1 * lower -
    a2 * upper -
    values.length *
      Math.log(
        Math.expm1((1 - a1) * logBreakpoint) / (1 - a1) + Math.exp((1 - a1) * logBreakpoint) / (a2 - 1),
      );
  let [a1, a2] = [2.01, 2];
  for (let step = 1; step > 1e-5;) {
    const moves = [
      [a1 + step, a2],
      [a1 - step, a2],
      [a1, a2 + step],
      [a1, a2 - step],
    ];
    const better = moves.find(
      (move) => move[1] > 1 && evaluateLikelihood(...move) > evaluateLikelihood(a1, a2),
    );
    if (better) [a1, a2] = better;
    else step /= 2;
  }
  return evaluateLikelihood(a1, a2);
}

test('the breakpoint is the best candidate, even if the profile likelihood is flat and has local maxima', async () => {
  for (let seed = 0; seed < 12; seed++) {
    const law = distribution('zipf-mandelbrot', { alpha: 2, q: seed % 3 }, { continuous: true });
    const values = (await law.draw(300, { seed })).sort();
    const { model } = await fitModel({ ...law, model: 'two-regime' }, values);
    const best = Math.max(
      ...values.slice(10, -10).map((breakpoint) => maximizeTwoRegimeLikelihood(values, breakpoint)),
    );
    assertNear(model.logLikelihood, best, 1e-5, `seed ${seed}`);
  }
});

test('a rival on its boundary is collapsed, with null for non-finite parameters', async () => {
  const values = await distribution(
    'two-regime',
    { alpha1: 3, alpha2: 1.5, breakpoint: 3 },
    { continuous: true },
  ).draw(2000);
  const { comparisons, powerLaw } = await fit(values, { xmin: 1, bootstraps: 0 });
  for (const name of ['lognormal', 'stretched-exponential']) {
    assert.equal([comparisons[name].collapsed, comparisons[name].favours], [true, 'neither']);
    assertNear(comparisons[name].logRatio, 0, 1e-6);
  }
  const { a, ...rest } = comparisons.lognormal.parameters;
  assertNear(a, powerLaw.alpha - 1, 1e-6);
  assert.equal(rest, { b: 0, mu: null, sigma: null });
});

test.run();
