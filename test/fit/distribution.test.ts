import { distribution, fit } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { computeKsDistance, describeLaw, LAWS } from './laws.ts';

/** The model, its parameters, xmin, x, and ln P(X = x) from the textbook formula in mpmath, at 50 digits. */
const LOG_MASSES = [
  ['power-law', { alpha: 1.95 }, 2, 3, -1.777629562701],
  ['lognormal', { mu: 1, sigma: 2 }, 2, 3, -2.220296233865],
  ['stretched-exponential', { lambda: 3, beta: 0.15 }, 2, 3, -2.793385824467],
  ['truncated-power-law', { alpha: 0.5, lambda: 1e-9 }, 2, 3, -11.48326011199],
  ['exponential', { lambda: 1e-7 }, 2, 3, -16.118095800958],
  ['two-regime', { alpha1: 1.4, alpha2: 2.05, breakpoint: 150 }, 2, 3, -2.178325234468],
  ['zipf-mandelbrot', { alpha: 1.7, q: 1.4 }, 2, 3, -2.124382341114],
  ['yule-simon', { alpha: 1.6 }, 2, 3, -2.054123733696],
  ['power-law', { alpha: 1.95 }, 2, 1000000000, -40.045703981844],
  ['lognormal', { mu: 1, sigma: 2 }, 2, 1000000000, -70.478154594683],
  ['stretched-exponential', { lambda: 3, beta: 0.15 }, 2, 1000000000, -44.491842818833],
  ['truncated-power-law', { alpha: 0.5, lambda: 1e-9 }, 2, 1000000000, -22.29558688313],
  ['exponential', { lambda: 1e-7 }, 2, 1000000000, -116.118095500958],
  ['two-regime', { alpha1: 1.4, alpha2: 2.05, breakpoint: 150 }, 2, 1000000000, -39.86605005491],
  ['zipf-mandelbrot', { alpha: 1.7, q: 1.4 }, 2, 1000000000, -34.835206546731],
  ['yule-simon', { alpha: 1.6 }, 2, 1000000000, -33.310639099811],
];

test('masses agree with high-precision values, including in the far tail', () => {
  for (const [model, parameters, xmin, x, expected] of LOG_MASSES) {
    assertNear(distribution(model, parameters, { xmin }).logMass(x), expected, 1e-10, `${model} at ${x}`);
  }
});

test('discrete masses sum to the CDF, and to 1 with the survival function', () => {
  for (const law of LAWS.filter(({ discrete }) => discrete)) {
    let sum = 0;
    for (let x = 0; x <= 500; x++) {
      sum += law.mass(x);
      if (x % 50 === 7) assertNear(law.cdf(x + 0.5), sum, 1e-8, `the CDF of ${describeLaw(law)} at ${x}`);
    }
    assertNear(sum + law.survival(501), 1, 1e-8, `the total of ${describeLaw(law)}`);
  }
});

test('the integral of a density plus the survival function is 1', () => {
  for (const law of LAWS.filter(({ discrete }) => !discrete)) {
    const end = law.xmax ?? law.quantile(0.99);
    const width = Math.log(end / law.xmin) / 2000;
    let integral = 0;
    for (let i = 0; i < 2000; i++) {
      const x = law.xmin * Math.exp((i + 0.5) * width);
      integral += law.mass(x) * x * width;
    }
    assertNear(integral + law.survival(end), 1, 3e-4, `the total of ${describeLaw(law)}`);
  }
});

test('quantiles invert the CDF', () => {
  for (const law of LAWS) {
    for (const p of [1e-6, 0.1, 0.5, 0.9]) {
      const x = law.quantile(p);
      if (law.discrete) assert.ok(law.cdf(x - 1) < p && p <= law.cdf(x), `${describeLaw(law)} at ${p}`);
      else assertNear(law.cdf(x), p, 1e-9, describeLaw(law));
    }
    assert.equal([law.quantile(0), law.quantile(1)], [law.xmin, law.xmax ?? Number.POSITIVE_INFINITY]);
  }
});

test('a quantile at a step of the CDF is the value of that step', () => {
  const law = distribution('power-law', { alpha: 2 });
  for (let x = 1; x < 50; x++) assert.is(law.quantile(law.cdf(x)), x);
});

test('draws match the CDF', async () => {
  const n = 1000;
  for (const [seed, law] of LAWS.entries()) {
    const draws = await law.draw(n, { seed });
    assert.is(draws.length, n);
    assert.ok(
      draws.every((x) => law.mass(x) > 0),
      `a draw has zero mass under ${describeLaw(law)}`,
    );
    // The Kolmogorov statistic exceeds 2.3 once in 20,000 samples.
    assert.ok(computeKsDistance(law, draws) < 2.3 / Math.sqrt(n), describeLaw(law));
  }
});

test('draws at a large xmin have the expected median', async () => {
  const draws = await distribution('power-law', { alpha: 2 }, { xmin: 20_000 }).draw(1000);
  assertNear(draws.sort()[500], 40_000, 4000);
});

test('a power law with alpha 1.1 on 1 to 100 sums to 1 and draws only in range', async () => {
  const law = distribution('power-law', { alpha: 1.1 }, { xmax: 100 });
  const kernel = Array.from({ length: 100 }, (_, i) => (i + 1) ** -1.1);
  const total = kernel.reduce((sum, term) => sum + term);
  for (const [i, term] of kernel.entries()) assertNear(law.mass(i + 1), term / total, 1e-13);
  const draws = (await law.draw(50_000)).sort();
  assert.equal([draws[0], draws.at(-1), law.mass(101)], [1, 100, 0]);
});

test('draws depend on the seed, and not on the thread count or on n', async () => {
  const law = distribution('zipf-mandelbrot', { alpha: 2.2, q: 3 });
  const draws = await law.draw(1_100_000, { seed: 5, threads: 7 });
  assert.equal(await law.draw(40_000, { seed: 5, threads: 1 }), draws.slice(0, 40_000));
  assert.not.equal(await law.draw(100, { seed: 6 }), draws.slice(0, 100));
  assert.not.equal(draws.slice(2 ** 20, 2 ** 20 + 100), draws.slice(0, 100));
});

test('a fit, and each model in it, is a distribution after a JSON round trip', async () => {
  const values = await distribution('power-law', { alpha: 2 }, { xmin: 3 }).draw(500);
  const result = JSON.parse(JSON.stringify(await fit(values, { bootstraps: 0 })));
  const tail = values.filter((x) => x >= result.powerLaw.xmin);
  assertNear(computeKsDistance(distribution(result), tail), result.powerLaw.ks, 1e-10);
  assert.is(result.ranking.length, 8);
  for (const law of result.ranking)
    assertNear(computeKsDistance(distribution(law), values), law.ks, 1e-9, law.model);
});

test('invalid parameters are rejected with their names and values', async () => {
  const createDistribution = async (...args) => distribution(...args);
  await assertRejects(
    createDistribution('power-law', { alpha: 1 }),
    'BAD_OPTION',
    /alpha .* greater than 1 \(unless xmax is set\), not 1/,
  );
  await assertRejects(
    createDistribution('power-law', { alpha: 2, q: 1 }),
    'BAD_OPTION',
    /takes alpha, not q/,
  );
  await assertRejects(
    createDistribution('lognormal', { mu: 0 }),
    'BAD_OPTION',
    /takes a and b, or mu and sigma, but received mu/,
  );
  await assertRejects(
    createDistribution('exponential', { lambda: Number.NaN }),
    'BAD_OPTION',
    /finite number/,
  );
  await assertRejects(createDistribution('zipf', { alpha: 2 }), 'BAD_OPTION', /one of power-law/);
  await assertRejects(
    createDistribution('yule-simon', { alpha: 2 }, { continuous: true }),
    'BAD_OPTION',
    /requires integer values/,
  );
  await assertRejects(
    createDistribution('power-law', { alpha: 2 }, { xmin: 5, xmax: 4 }),
    'BAD_OPTION',
    /xmax \(4\) must be greater than xmin \(5\)/,
  );
  await assertRejects(
    createDistribution('power-law', { alpha: -900 }, { xmax: 1e6 }),
    'BAD_OPTION',
    /alpha = -900 is not finite/,
  );
  await assertRejects(distribution('power-law', { alpha: 2 }).draw(-1), 'BAD_OPTION', /an integer/);
});

test.run();
