// Compares rows through createAnnotator with `mine label` on a file, and measures the latency and the memory.

import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';
import { createAnnotator } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';
import { getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { getLexiconPath } from '../support/lexicon.ts';
import { runLexitail } from '../support/programs.ts';

const notes = await getSyntheticNotesPath(20_000);
const lexicon = await getLexiconPath();
const rows: object[] = await createReadStream(notes)
  .pipe(parse({ columns: true }))
  .toArray();

function annotateRows(source: Iterable<object>): Promise<void> {
  const sink = new Writable({ objectMode: true, write: (_result, _encoding, done) => done() });
  return pipeline(source, createAnnotator({ lexicon }), sink);
}

const work = getFileMegabytes(notes);
const createRunner = (command: string, output: string) => () =>
  runLexitail(...command.split(' '), notes, '--lexicon', lexicon, '--force', '-o', getScratchPath(output));
await runBenchmark({
  title: 'Annotating 20,000 synthetic notes with 1,500 terms',
  unit: 'MB',
  samples: 3,
  cases: [
    { name: 'mine label', work, runIteration: createRunner('mine label', 'labels.csv') },
    { name: 'annotate', work, runIteration: createRunner('annotate', 'annotations.jsonl') },
    { name: 'createAnnotator()', work, runIteration: () => annotateRows(rows) },
  ],
});

const annotator = createAnnotator({ lexicon });
const latencies: number[] = [];
for (const row of rows.slice(0, 20)) {
  const start = performance.now();
  annotator.write(row);
  await once(annotator, 'data');
  latencies.push(Math.round(performance.now() - start));
}
annotator.end();
console.log(`Milliseconds for a lone row, from the first: ${latencies.join(' ')}`);

await annotateRows(
  (function* repeatRows() {
    for (let pass = 1; pass <= 6; pass++) {
      yield* rows;
      console.log(`After ${pass * rows.length} rows: ${Math.round(process.memoryUsage.rss() / 1e6)} MB`);
    }
  })(),
);
