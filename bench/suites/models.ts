// Compares model fitting and comparison with Python powerlaw, and measures the cost of the ranking.

import { readFileSync } from 'node:fs';
import { analyze, count, fit } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';
import { getSyntheticNotesPath } from '../support/inputs.ts';
import { hasPythonModule, runLexitail, runPython } from '../support/programs.ts';
import { getWordCountsPath } from '../support/word-counts.ts';

const RIVALS = ['lognormal', 'exponential', 'stretched_exponential', 'truncated_power_law'];

const counts = await getWordCountsPath();
const values = readFileSync(counts, 'utf8').trim().split('\n').map(Number);
const hasPowerlaw = hasPythonModule('powerlaw');

let powerlawSeconds = 0;
const fiveModelSeconds = await runBenchmark({
  title: 'Five models fitted and compared',
  cases: [
    hasPowerlaw && {
      name: 'Python powerlaw',
      slow: true,
      runIteration: () => {
        powerlawSeconds = Number(
          runPython('powerlaw_fit.py', counts, ...RIVALS)
            .trim()
            .split('\n')
            .at(-1),
        );
      },
    },
    {
      name: 'lexitail fit',
      runIteration: () =>
        runLexitail('fit', counts, '--json', '--bootstraps', '0', '--no-ranking', '--threads', '1'),
    },
    { name: 'the library', runIteration: () => fit(values, { bootstraps: 0, ranking: false, threads: 1 }) },
  ],
});
if (hasPowerlaw) {
  console.log(
    `Call for call, the library is ${Math.round(powerlawSeconds / fiveModelSeconds['the library'])}× as fast as Python powerlaw.\n`,
  );
}

await runBenchmark({
  title: 'The truncated power law',
  cases: [
    hasPowerlaw && {
      name: 'Python powerlaw, one fit',
      slow: true,
      runIteration: () => runPython('powerlaw_fit.py', counts, 'truncated_power_law'),
    },
    {
      name: 'lexitail fit --model, 1,000 replicates',
      runIteration: () =>
        runLexitail('fit', counts, '--json', '--model', 'truncated-power-law', '--threads', '1'),
    },
  ],
  samples: 3,
});

// The ranking costs less than the run-to-run variation of analyze, so it is timed separately, on precomputed
// counts.
const notes = await getSyntheticNotesPath(20_000);
const counted = await count(notes);
const rankingSeconds = await runBenchmark({
  title: 'The ranking in analyze',
  cases: [
    { name: 'lexitail analyze', runIteration: () => runLexitail('analyze', notes, '--json') },
    { name: 'fits with the ranking', runIteration: () => analyze(counted, { bootstraps: 0 }) },
    { name: 'fits without it', runIteration: () => analyze(counted, { bootstraps: 0, ranking: false }) },
  ],
  samples: 9,
});
const addedSeconds = rankingSeconds['fits with the ranking'] - rankingSeconds['fits without it'];
console.log(
  `The ranking adds ${((100 * addedSeconds) / (rankingSeconds['lexitail analyze'] - addedSeconds)).toFixed(1)}% to analyze.\n`,
);
