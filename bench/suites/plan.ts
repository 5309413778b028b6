// Compares planning with counting on the same notes.

import { writeFileSync } from 'node:fs';
import { plan, simulateNotes, tokens } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';
import { getCachedPath, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { runLexitail } from '../support/programs.ts';

const notes = await getSyntheticNotesPath(20_000);

// The terms are 1- to 3-grams from similar notes, so most occur and many begin with a frequent word.
const terms = await getCachedPath('terms-1000.txt', (path) => {
  const termSet = new Set<string>();
  for (const { TEXT } of simulateNotes({ notes: 200 })) {
    const words = tokens(TEXT, { tokenizer: 'words' });
    for (let offset = 0; offset + 3 < words.length && termSet.size < 1000; offset += 37)
      termSet.add(words.slice(offset, offset + 1 + (termSet.size % 3)).join(' '));
  }
  writeFileSync(path, ['term', ...termSet].join('\n'));
});

await runBenchmark({
  title: 'Planning on 20,000 notes',
  samples: 3,
  cases: [
    { name: 'count', runIteration: () => runLexitail('count', notes, '-o', getScratchPath('notes.counts')) },
    { name: 'plan, 1,000 terms', runIteration: () => runLexitail('plan', notes, '--terms', terms, '--json') },
    { name: 'plan, the whole vocabulary', runIteration: () => runLexitail('plan', notes) },
    { name: 'plan(), 1,000 terms', runIteration: () => plan(notes, { terms }) },
  ],
});
