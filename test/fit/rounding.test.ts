import { fit } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';

const SAMPLE_COUNT = 40;
const drawPareto = (random, xmin = 1) => xmin * (1 - random()) ** (-1 / 1.5);
const roundToTenth = (x) => Number(x.toFixed(1));

async function countRejections(drawValue, options = {}) {
  const random = createRandom(1);
  let rejectionCount = 0;
  for (let seed = 0; seed < SAMPLE_COUNT; seed++) {
    const values = Array.from({ length: 2000 }, () => drawValue(random));
    const result = await fit(values, { bootstraps: 50, ranking: false, threads: 1, seed, ...options });
    if ((result.model ?? result).goodnessOfFit.p <= 0.1) rejectionCount++;
  }
  return rejectionCount;
}

const TRUE_MODELS = {
  'rounded to one decimal': [(random) => roundToTenth(drawPareto(random))],
  'with xmin fixed at the smallest value': [(random) => roundToTenth(drawPareto(random)), { xmin: 1 }],
  'with xmin and xmax between grid values': [
    (random) => roundToTenth(drawPareto(random)),
    { xmin: 1.25, xmax: 9.99 },
  ],
  'rounded to two significant digits': [
    (random) => Number(drawPareto(random, 5).toPrecision(2)),
    { xmin: 10 },
  ],
  'converted to another unit': [(random) => 2.54 * Math.round(drawPareto(random, 5)), { xmin: 20 }],
  'of integers fitted as continuous': [
    (random) => Math.round(drawPareto(random)),
    { continuous: true, xmin: 2 },
  ],
  'of another family': [(random) => roundToTenth(1 - 2 * Math.log(1 - random())), { model: 'exponential' }],
};
for (const [description, [drawValue, options]] of Object.entries(TRUE_MODELS)) {
  test(`the goodness-of-fit test keeps its level for a true model ${description}`, async () => {
    const rejectionCount = await countRejections(drawValue, options);
    // At the 0.10 level, more than 9 of 40 has a probability of 0.005.
    assert.ok(rejectionCount <= 9, `${rejectionCount} of ${SAMPLE_COUNT} samples were rejected`);
  });
}

test('rounded data from another family are rejected', async () => {
  const drawValue = (random) => roundToTenth(1 - 2 * Math.log(1 - random()));
  assert.is(await countRejections(drawValue, { xmin: 1 }), SAMPLE_COUNT);
});

test.run();
