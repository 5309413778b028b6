// Compares the search for near-duplicates with counting on the same notes.

import { findDuplicates } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';
import { getSyntheticNotesPath } from '../support/inputs.ts';
import { runLexitail } from '../support/programs.ts';

const notes = await getSyntheticNotesPath(20_000);

await runBenchmark({
  title: 'Near-duplicates in 20,000 synthetic notes',
  cases: [
    { name: 'count', runIteration: () => runLexitail('count', notes) },
    { name: 'count --dedupe-near', runIteration: () => runLexitail('count', notes, '--dedupe-near') },
    { name: 'duplicates', runIteration: () => runLexitail('duplicates', notes) },
    { name: 'findDuplicates()', runIteration: () => findDuplicates(notes) },
  ],
});
