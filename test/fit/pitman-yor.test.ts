import { pitmanYor } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { simulateChineseRestaurant } from './chinese-restaurant.ts';

/** Sums the log probability of each token given the previous ones, as in the Chinese restaurant process. */
function computeLogLikelihood(counts, d, theta) {
  let sum = 0;
  let tokenIndex = 0;
  for (const [word, count] of counts.entries()) {
    for (let i = 0; i < count; i++, tokenIndex++) {
      if (tokenIndex > 0) sum += Math.log((i === 0 ? theta + word * d : i - d) / (theta + tokenIndex));
    }
  }
  return sum;
}

/** Ternary search for the maximum of a unimodal function on [low, high]. */
function findMaximum(computeObjective, low, high) {
  if (high - low < 1e-5) return computeObjective(low);
  const third = (high - low) / 3;
  return computeObjective(low + third) < computeObjective(high - third)
    ? findMaximum(computeObjective, low + third, high)
    : findMaximum(computeObjective, low, high - third);
}

test('finds the maximum, and interval bounds at which the profile likelihood is 1.92 lower', async () => {
  const counts = simulateChineseRestaurant(0.4, 30, 3000, 1);
  const { discount, concentration, logLikelihood: reported, intervals } = await pitmanYor(counts);
  const computeDiscountProfile = (d) =>
    findMaximum((theta) => computeLogLikelihood(counts, d, theta), 0, 200);
  const computeConcentrationProfile = (theta) =>
    findMaximum((d) => computeLogLikelihood(counts, d, theta), 0, 1);
  assertNear(reported, computeLogLikelihood(counts, discount, concentration), 1e-7);
  assertNear(reported, computeDiscountProfile(discount), 1e-5);
  assertNear(reported, computeConcentrationProfile(concentration), 1e-5);
  for (const bound of intervals.discount) assertNear(reported - computeDiscountProfile(bound), 1.9207, 1e-3);
  for (const bound of intervals.concentration)
    assertNear(reported - computeConcentrationProfile(bound), 1.9207, 1e-3);
});

test('recovers known parameters, boundaries included', async () => {
  for (const [d, theta] of [
    [0, 5],
    [0, 2000],
    [0.35, 700],
    [0.7, -0.5],
    [0.95, 10],
  ]) {
    const { discount, concentration, intervals } = await pitmanYor(
      simulateChineseRestaurant(d, theta, 100_000, 1),
    );
    const getWidth = ([low, high]) => high - low;
    assertNear(discount, d, getWidth(intervals.discount));
    assertNear(concentration, theta, getWidth(intervals.concentration));
    assert.ok(getWidth(intervals.discount) < 0.2);
  }
});

test('rejects counts that have no likelihood maximum, or are not integers', async () => {
  await assertRejects(pitmanYor([1, 1, 1]), 'TOO_FEW_VALUES');
  await assertRejects(pitmanYor([7]), 'TOO_FEW_VALUES');
  await assertRejects(pitmanYor([]), 'TOO_FEW_VALUES');
  await assertRejects(pitmanYor([1.5, 2]), 'BAD_VALUE', /must be integers, not 1.5/);
});

test.run();
