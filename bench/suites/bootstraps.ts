// Replicates per second, including process start-up. lexitail runs both bootstraps, so its rate is their mean, and
// it also fits the rivals and the ranking. plfit's initial fit is counted as one replicate.

import { readFileSync } from 'node:fs';
import { fit } from 'lexitail';
import { listThreadCounts, runBenchmark } from '../support/benchmark.ts';
import { getReferenceDataPath } from '../support/inputs.ts';
import { hasProgram, runLexitail, runProgram } from '../support/programs.ts';
import { getWordCountsPath } from '../support/word-counts.ts';

const BOOTSTRAPS = 1000;
/** With this many, start-up and the other fits are a small share of the time, as they are for plfit. */
const MANY_BOOTSTRAPS = 50_000;

/** plfit draws 1/(4ε²) replicates for a precision of ε. */
async function benchmarkBootstraps(name: string, path: string, plfitReplicates: number): Promise<void> {
  const precision = String(0.5 / Math.sqrt(plfitReplicates));
  await runBenchmark({
    title: `Bootstraps on ${name}`,
    unit: 'replicates',
    cases: [
      hasProgram('plfit') && {
        name: 'plfit -p exact',
        work: plfitReplicates + 1,
        slow: true,
        runIteration: () => runProgram('plfit', ['-b', '-p', 'exact', '-e', precision, '-s', '1', path]),
      },
      ...listThreadCounts().map((threads) => ({
        name: `lexitail fit --threads ${threads}`,
        work: 2 * BOOTSTRAPS,
        runIteration: () =>
          runLexitail('fit', path, '--json', '--bootstraps', `${BOOTSTRAPS}`, '--threads', `${threads}`),
      })),
      {
        name: `lexitail fit --threads 1 --bootstraps ${MANY_BOOTSTRAPS}`,
        work: 2 * MANY_BOOTSTRAPS,
        slow: true,
        runIteration: () =>
          runLexitail('fit', path, '--json', '--bootstraps', `${MANY_BOOTSTRAPS}`, '--threads', '1'),
      },
    ],
  });
}

const mobyDick = getReferenceDataPath('heavy-tails/words.txt');
if (mobyDick) await benchmarkBootstraps('the word counts of Moby Dick', mobyDick, 256);
const notes = await getWordCountsPath();
await benchmarkBootstraps('the word counts of 20,000 synthetic notes', notes, 16);

// A fit with one replicate is an upper bound on the serial work.
const values = readFileSync(notes, 'utf8').trim().split('\n').map(Number);
const seconds = await runBenchmark({
  title: 'Bootstraps in the library',
  cases: [
    { name: 'one replicate', runIteration: () => fit(values, { bootstraps: 1, threads: 1 }) },
    ...listThreadCounts().map((threads) => ({
      name: `${threads} of the cores`,
      runIteration: () => fit(values, { bootstraps: BOOTSTRAPS, threads }),
    })),
  ],
});
const serialPercent = (100 * seconds['one replicate']) / seconds['1 of the cores'];
console.log(`At most ${serialPercent.toFixed(1)}% of a fit in the library is serial.\n`);
