// Compares `compare` with `analyze` on the same notes.

import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { listThreadCounts, runBenchmark } from '../support/benchmark.ts';
import { getCachedPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { runLexitail } from '../support/programs.ts';

const original = await getSyntheticNotesPath(20_000);

// A patient with several notes can be in both groups of either column.
const notes = await getCachedPath('notes-20000-grouped.csv', (path) => {
  const rows = parse<Record<string, string>>(readFileSync(original), { columns: true });
  const grouped = rows.map((row, i) => ({
    ...row,
    HALF: i % 2 === 0 ? 'a' : 'b',
    TENTH: i % 10 === 0 ? 'a' : 'b',
  }));
  writeFileSync(path, stringify(grouped, { header: true }));
});

const seconds = await runBenchmark({
  title: 'Comparing two groups of 20,000 notes, with 1,000 permutations',
  samples: 3,
  cases: [
    { name: 'analyze', runIteration: () => runLexitail('analyze', notes) },
    { name: 'compare, 50:50', runIteration: () => runLexitail('compare', notes, '--group-by', 'half') },
    { name: 'compare, 10:90', runIteration: () => runLexitail('compare', notes, '--group-by', 'tenth') },
    ...listThreadCounts()
      .slice(0, -1)
      .map((threads) => ({
        name: `compare, 50:50, --threads ${threads}`,
        runIteration: () => runLexitail('compare', notes, '--group-by', 'half', '--threads', String(threads)),
      })),
  ],
});
for (const name of ['compare, 50:50', 'compare, 10:90'])
  console.log(`${name}: ${(seconds[name] / seconds.analyze).toFixed(2)} times the time of analyze`);
