import { runBenchmark } from '../support/benchmark.ts';
import { getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { runLexitail } from '../support/programs.ts';

const notes = await getSyntheticNotesPath(20_000);
const work = getFileMegabytes(notes);

await runBenchmark({
  title: 'Finding the sections of 20,000 synthetic notes',
  unit: 'MB',
  cases: [
    ['count', '--sections', 'none'],
    ['count'],
    ['inspect'],
    ['sections', '-o', getScratchPath('sections.csv')],
  ].map(([command, ...flags]) => ({
    name: command === 'count' ? [command, ...flags].join(' ') : command,
    work,
    runIteration: () => runLexitail(command, notes, ...flags),
  })),
});
