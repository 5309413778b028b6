// Measures the type I error rate of each test and the coverage of each confidence interval. `npm run calibration
// [-- SAMPLES]` prints the tables of docs/calibration.md. All seeds are fixed.

import { availableParallelism } from 'node:os';
import { distribution, type Fit, type FitOptions, fit, pitmanYor } from 'lexitail';
import { simulateChineseRestaurant } from '../test/fit/chinese-restaurant.ts';
import { formatRate, printRow, printTableHeader } from './support/markdown.ts';

type Distribution = ReturnType<typeof distribution>;

const SAMPLE_COUNT = Number(process.argv[2] ?? 500);
const BOOTSTRAPS = 199;
const SIGNIFICANCE_LEVEL = 0.1;

/** No two samples share a seed, so the rows' errors are independent. */
let nextSeed = 0;

/** Draws SAMPLE_COUNT samples of size `n` and fits them concurrently. */
async function fitSamples(trueDistribution: Distribution, n: number, options: FitOptions): Promise<Fit[]> {
  const fits: Fit[] = [];
  const end = nextSeed + SAMPLE_COUNT;
  const runWorker = async (): Promise<void> => {
    while (nextSeed < end) {
      const seed = nextSeed++;
      const values = await trueDistribution.draw(n, { seed, threads: 1 });
      fits.push(await fit(values, { bootstraps: BOOTSTRAPS, ranking: false, threads: 1, seed, ...options }));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, runWorker));
  return fits;
}

function containsValue([low, high]: (number | null)[], value: number): boolean {
  return (low ?? Number.NEGATIVE_INFINITY) <= value && value <= (high ?? Number.POSITIVE_INFINITY);
}

const zipf = distribution('power-law', { alpha: 2 });
const pareto = distribution('power-law', { alpha: 2.5 }, { continuous: true });
const twoRegime = distribution('two-regime', { alpha1: 1.4, alpha2: 2, breakpoint: 50 });

printTableHeader(
  'The power law',
  'truth',
  'n',
  'xmin',
  'fit rejected',
  'cut-off claimed',
  'another rival favoured',
  'α covered',
  'xmin covered',
);
const POWER_LAWS: [string, Distribution, number, number, FitOptions][] = [
  ['α 2', zipf, 100, 1, { xmin: 1 }],
  ['α 2', zipf, 2000, 1, { xmin: 1 }],
  ['α 2', zipf, 100, 1, {}],
  ['α 2', zipf, 2000, 1, {}],
  ['α 2.5, continuous', pareto, 500, 1, { xmin: 1 }],
  ['α 2.5, continuous', pareto, 500, 1, {}],
  [
    'α 1.1, xmax 1000',
    distribution('power-law', { alpha: 1.1 }, { xmax: 1000 }),
    500,
    1,
    { xmin: 1, xmax: 1000 },
  ],
  ['α 2 from 50, α 1.4 below', twoRegime, 5000, 50, {}],
];
for (const [name, trueDistribution, n, xmin, options] of POWER_LAWS) {
  const fits = await fitSamples(trueDistribution, n, options);
  const alpha = trueDistribution.parameters.alpha ?? trueDistribution.parameters.alpha2;
  const listFavouredRivals = ({ comparisons }: Fit): string[] =>
    Object.keys(comparisons).filter((rival) => comparisons[rival].favours === rival);
  printRow(
    name,
    n,
    options.xmin ? 'fixed' : 'scanned',
    formatRate(fits, ({ goodnessOfFit }) => goodnessOfFit.p <= SIGNIFICANCE_LEVEL),
    formatRate(fits, (result) => listFavouredRivals(result).includes('truncated-power-law')),
    formatRate(fits, (result) => listFavouredRivals(result).some((rival) => rival !== 'truncated-power-law')),
    formatRate(fits, ({ intervals }) => containsValue(intervals.alpha, alpha)),
    options.xmin ? '' : formatRate(fits, ({ intervals }) => containsValue(intervals.xmin, xmin)),
  );
}

printTableHeader('The other models', 'truth', 'n', 'fit rejected', 'covered');
const OTHER_MODELS = {
  lognormal: { mu: 1, sigma: 1.5 },
  exponential: { lambda: 0.1 },
  'stretched-exponential': { c: 0.4, beta: 0.3 },
  'truncated-power-law': { alpha: 1.5, lambda: 0.01 },
  'two-regime': twoRegime.parameters,
  'zipf-mandelbrot': { alpha: 2.2, q: 3 },
  'yule-simon': { alpha: 2.2 },
};
for (const [model, trueParameters] of Object.entries(OTHER_MODELS) as [
  Distribution['model'],
  Record<string, number>,
][]) {
  const tested = (await fitSamples(distribution(model, trueParameters), 1000, { model, xmin: 1 })).map(
    (result) => result.model,
  );
  const covered = Object.entries(trueParameters).map(
    ([name, value]) =>
      `${name} ${value}: ${formatRate(tested, ({ intervals }) => containsValue(intervals.parameters[name], value))}`,
  );
  printRow(
    model,
    1000,
    formatRate(tested, ({ goodnessOfFit }) => goodnessOfFit.p <= SIGNIFICANCE_LEVEL),
    covered.join('; '),
  );
}

printTableHeader('Two regimes against one', 'truth', 'n', 'one regime rejected');
{
  const tests = (await fitSamples(zipf, 1000, { model: 'two-regime' })).map(
    ({ model }) => model.againstOneRegime,
  );
  printRow(
    'power law, α 2',
    1000,
    formatRate(tests, ({ p }) => p <= SIGNIFICANCE_LEVEL),
  );
}

printTableHeader(
  'Pitman–Yor',
  'discount',
  'concentration',
  'tokens',
  'discount covered',
  'concentration covered',
);
for (const [d, theta] of [
  [0.35, 700],
  [0.7, 5],
  [0, 50],
]) {
  const intervals = [];
  while (intervals.length < SAMPLE_COUNT) {
    intervals.push((await pitmanYor(simulateChineseRestaurant(d, theta, 20_000, nextSeed++))).intervals);
  }
  printRow(
    d,
    theta,
    20_000,
    formatRate(intervals, ({ discount }) => containsValue(discount, d)),
    formatRate(intervals, ({ concentration }) => containsValue(concentration, theta)),
  );
}
