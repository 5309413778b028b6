import { readFileSync } from 'node:fs';
import { count, fit, pitmanYor, readNumbers } from 'lexitail';
import * as assert from 'uvu/assert';

import { assertNear } from '../support/assert.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('fits');
const FILES = [
  'words.txt',
  'terrorism.txt',
  'swiss_prot_spectrum.tsv',
  'brown_spectrum.tsv',
  'weblinks_spectrum.tsv',
  'blackouts.txt',
  'cities.txt',
  'fires.txt',
  'flares.txt',
  'surnames.txt',
];

for (const name of FILES) {
  test(`matches the independent fit of ${name}`, async () => {
    const expected = JSON.parse(readFileSync(getReferencePath('reference', 'fits.json'), 'utf8'))[name];
    const options = {
      continuous: !expected.discrete,
      bootstraps: expected.goodnessOfFit ? 1000 : expected.support ? 100 : 0,
    };
    const actual = await fit(await readNumbers(getReferencePath('data', 'heavy-tails', name)), options);
    assert.is(actual.n, expected.n);
    const tolerances = { xmin: 0, nTail: 0, alpha: 1e-5, ks: 1e-5, logLikelihood: 0.01 };
    for (const [key, tolerance] of Object.entries(tolerances))
      assertNear(actual.powerLaw[key], expected.powerLaw[key], tolerance, key);
    for (const [rival, { collapsed, ...statistics }] of Object.entries(expected.comparisons ?? {})) {
      if (rival !== 'truncated-power-law')
        assert.is(actual.comparisons[rival].collapsed, collapsed ?? false, rival);
      for (const [key, value] of Object.entries(statistics))
        assertNear(actual.comparisons[rival][key], value, 0.01, `${key} of ${rival}`);
    }
    assert.is(actual.support, expected.support ?? null);
    if (!expected.goodnessOfFit) return;
    // Three standard errors of the difference between two runs of 1,000 replicates.
    assertNear(actual.goodnessOfFit.p, expected.goodnessOfFit.p, 0.067, 'p');
    const [low, high] = expected.intervals.alpha;
    assertNear(actual.intervals.alpha[0], low, 0.15 * (high - low), 'the lower bound');
    assertNear(actual.intervals.alpha[1], high, 0.15 * (high - low), 'the upper bound');
  });
}

test('reaches the known optima on the whole vocabulary of MTSamples', async () => {
  const { counts } = (await count(getReferencePath('data', 'mtsamples', 'mtsamples.csv'), { dedupe: true }))
    .datasets[0];
  const { ranking } = await fit(counts, { minCount: 2, bootstraps: 0 });
  const fitsByModel = Object.fromEntries(ranking.map((entry) => [entry.model, entry]));
  const computeGain = (model) => fitsByModel[model].logLikelihood - fitsByModel['power-law'].logLikelihood;
  const expectedGains = {
    'truncated-power-law': 239.2,
    'zipf-mandelbrot': 252.6,
    lognormal: 381.3,
    'stretched-exponential': 391.5,
  };
  for (const [model, expected] of Object.entries(expectedGains))
    assertNear(computeGain(model), expected, 0.05, model);
  assert.ok(computeGain('two-regime') >= 392.7);
  const { alpha1, alpha2, breakpoint } = fitsByModel['two-regime'].parameters;
  assertNear(alpha1, 1.42, 0.01);
  assertNear(alpha2, 2.05, 0.01);
  assertNear(breakpoint, 144, 10);

  const { discount, concentration } = await pitmanYor(counts);
  assertNear(discount, 0.3443, 1e-4);
  assertNear(concentration, 713.5, 0.1);
});

test.run();
