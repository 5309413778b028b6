import { label } from 'lexitail/mine';
import { runBenchmark } from '../support/benchmark.ts';
import { getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { getLexiconPath } from '../support/lexicon.ts';
import { runLexitail } from '../support/programs.ts';

const notes = await getSyntheticNotesPath(20_000);

const lexicon = await getLexiconPath();

let mentionCount = 0;
async function labelWithLibrary(): Promise<void> {
  mentionCount = 0;
  for await (const row of label(notes, { lexicon })) mentionCount += row.mentions.length;
}

const work = getFileMegabytes(notes);
const createLabelRunner = (name: string) => () =>
  runLexitail('mine', 'label', notes, '--lexicon', lexicon, '-o', getScratchPath(name));
await runBenchmark({
  title: 'Labelling 20,000 synthetic notes with 1,500 terms',
  unit: 'MB',
  cases: [
    { name: 'count', work, runIteration: () => runLexitail('count', notes) },
    { name: 'mine label', work, runIteration: createLabelRunner('labels.csv') },
    { name: 'mine label, JSON Lines', work, runIteration: createLabelRunner('labels.jsonl') },
    { name: 'label()', work, runIteration: labelWithLibrary },
  ],
});
console.log(`${mentionCount} mentions were found.`);
