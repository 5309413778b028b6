// A synthetic file of the size of MIMIC-III's NOTEEVENTS: 2,083,180 notes. It needs 6 GB of disk.

import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { createGzip } from 'node:zlib';
import { getCachedPath, getFileMegabytes } from '../support/inputs.ts';
import { CLI, runLexitail, runProgram } from '../support/programs.ts';

const PEAK_MEMORY_SCRIPT = fileURLToPath(new URL('../support/peak.cjs', import.meta.url));

const plain = await getCachedPath('full.csv', (path) =>
  runLexitail('simulate', 'notes', '--mixed', '-n', '2083180', '-o', path),
);
const gzipped = await getCachedPath('full.csv.gz', (path) =>
  pipeline(createReadStream(plain), createGzip({ level: 1 }), createWriteStream(path)),
);

for (const [name, path] of Object.entries({ plain, gzipped })) {
  const start = performance.now();
  const peakMegabytes = runProgram(process.execPath, [
    '-r',
    PEAK_MEMORY_SCRIPT,
    CLI,
    'analyze',
    path,
    '--group-by',
    'category',
  ])
    .trim()
    .split('\n')
    .at(-1);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(
    `analyze --group-by category, ${name}, ${Math.round(getFileMegabytes(path))} MB: ${seconds} s, ${peakMegabytes} MB of memory`,
  );
}
