// Fits many samples of 100 values through the library, without bootstraps.

import { availableParallelism } from 'node:os';
import { distribution, type FitOptions, fit } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';

const FIT_COUNT = 100_000;
const SAMPLE_SIZE = 100;

const values = await distribution('power-law', { alpha: 2 }).draw(FIT_COUNT * SAMPLE_SIZE);

async function fitSamples(fitCount: number, concurrency: number, options: FitOptions): Promise<void> {
  let nextIndex = 0;
  const runWorker = async (): Promise<void> => {
    for (let i = nextIndex++; i < fitCount; i = nextIndex++) {
      await fit(values.subarray(i * SAMPLE_SIZE, (i + 1) * SAMPLE_SIZE), { bootstraps: 0, ...options });
    }
  };
  await Promise.all(Array.from({ length: concurrency }, runWorker));
}

const concurrency = 2 * availableParallelism();
await runBenchmark({
  title: 'Small fits in a loop',
  unit: 'fits',
  cases: [
    {
      name: 'one at a time',
      work: FIT_COUNT / 10,
      slow: true,
      runIteration: () => fitSamples(FIT_COUNT / 10, 1, {}),
    },
    {
      name: 'without the ranking',
      work: FIT_COUNT / 10,
      slow: true,
      runIteration: () => fitSamples(FIT_COUNT / 10, 1, { ranking: false }),
    },
    {
      name: `${concurrency} at a time, with it`,
      work: FIT_COUNT,
      slow: true,
      runIteration: () => fitSamples(FIT_COUNT, concurrency, {}),
    },
  ],
});
