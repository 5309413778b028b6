// Compares counting with sections, and the full analysis, with counting alone in Polars.

import assert from 'node:assert/strict';
import { listThreadCounts, runBenchmark } from '../support/benchmark.ts';
import { getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { hasPythonModule, runLexitail, runPython } from '../support/programs.ts';

const hasPolars = hasPythonModule('polars');
const [typicalInput, largeInput] = [
  await getSyntheticNotesPath(20_000),
  await getSyntheticNotesPath(100_000),
];

if (hasPolars) {
  const [{ counts }] = JSON.parse(runLexitail('count', typicalInput, '--json')).datasets;
  const tokens = counts.reduce((sum: number, count: number) => sum + count, 0);
  assert.equal(
    runPython('polars_count.py', typicalInput).trim(),
    `${tokens} ${counts.length}`,
    'Polars and lexitail must report the same token and type counts',
  );
}

const work = getFileMegabytes(largeInput);
await runBenchmark({
  title: 'Counting 100,000 notes',
  unit: 'MB',
  samples: 7,
  cases: [
    hasPolars && { name: 'Polars', work, runIteration: () => runPython('polars_count.py', largeInput) },
    ...listThreadCounts().map((threads) => ({
      name: `count --threads ${threads}`,
      work,
      runIteration: () =>
        runLexitail('count', largeInput, '--threads', String(threads), '-o', getScratchPath('notes.counts')),
    })),
  ],
});

await runBenchmark({
  title: 'The study of 20,000 notes',
  samples: 7,
  cases: [
    hasPolars && {
      name: 'Polars, counting only',
      runIteration: () => runPython('polars_count.py', typicalInput),
    },
    { name: 'analyze', runIteration: () => runLexitail('analyze', typicalInput) },
    {
      name: 'analyze --no-ranking',
      runIteration: () => runLexitail('analyze', typicalInput, '--no-ranking'),
    },
    {
      name: 'analyze --sensitivity --out',
      runIteration: () =>
        runLexitail('analyze', typicalInput, '--sensitivity', '--out', getScratchPath('study')),
    },
  ],
});
