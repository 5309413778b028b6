// De-identification, relative to counting the same notes.

import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { listThreadCounts, runBenchmark } from '../support/benchmark.ts';
import { getCachedPath, getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { runLexitail } from '../support/programs.ts';

const FIRST_NAMES = ['Susan', 'Omar', 'Keisha', 'Daniel', 'Mei', 'Carlos', 'Ruth'];
const SURNAMES = ['Miller', 'Aziz', 'Okafor', 'Nguyen', 'Rossi', 'Schwartz', 'Ortega', 'Walsh', 'Kim'];

/** The synthetic notes have masks, which this replaces with identifiers so that there is something to find. */
function restoreIdentifiers(text: string): string {
  let count = 0;
  return text.replace(/\[\*\*(.*?)\*\*\]/g, (_, mask) => {
    count++;
    if (/^\d/.test(mask)) return `${1 + (count % 12)}/${1 + (count % 28)}/2019`;
    if (/Hospital/.test(mask)) return `${SURNAMES[count % 9]} Memorial Hospital`;
    return /Name/.test(mask)
      ? `${FIRST_NAMES[count % 7]} ${SURNAMES[count % 9]}`
      : `617-555-${1000 + (count % 9000)}`;
  });
}

const maskedNotes = await getSyntheticNotesPath(20_000);
const notes = await getCachedPath('identified-20000.csv', (path) =>
  writeFileSync(path, restoreIdentifiers(readFileSync(maskedNotes, 'utf8'))),
);
const output = getScratchPath('deidentified.csv');
const work = getFileMegabytes(notes);
const runDeid = (...flags: string[]) => runLexitail('deid', notes, '-o', output, '--force', ...flags);

const seconds = await runBenchmark({
  title: 'De-identifying 20,000 synthetic notes',
  unit: 'MB',
  samples: 3,
  cases: [
    { name: 'count', work, runIteration: () => runLexitail('count', notes) },
    { name: 'deid', work, runIteration: () => runDeid() },
    {
      name: 'deid --known',
      work,
      slow: true,
      runIteration: () => runDeid('--known', 'SUBJECT_ID', 'HADM_ID'),
    },
    {
      name: 'deid --replace surrogate',
      work,
      slow: true,
      runIteration: () => runDeid('--replace', 'surrogate'),
    },
  ],
});
console.log(`deid takes ${(seconds.deid / seconds.count).toFixed(1)}× the time of count.`);

const digests = [1, listThreadCounts().at(-1)].map((threads) => {
  runDeid('--threads', String(threads));
  return createHash('sha256').update(readFileSync(output)).digest('hex');
});
if (digests[0] !== digests[1]) throw new Error('the output depends on the thread count');
console.log('The output is the same on one thread and on all.');
