// Throughput and speedup at each thread count up to this machine's cores, for each input format.

import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { getConvertedPath, getGzipPath } from '../support/formats.ts';
import { getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { CLI, hasProgram, hasPythonModule, runProgram, runPython } from '../support/programs.ts';

const noteCount = Number(process.env.LEXITAIL_BENCH_NOTES ?? 400_000);
const coreCount = availableParallelism();
const threadCounts = [
  ...Array.from({ length: Math.ceil(Math.log2(coreCount)) }, (_, i) => 2 ** i),
  coreCount,
];
const PEAK_MEMORY_SCRIPT = fileURLToPath(new URL('../support/peak.cjs', import.meta.url));
const MAX_RUNS = 5;
const MAX_TOTAL_SECONDS = 8;

const csv = await getSyntheticNotesPath(noteCount);
const gzip = await getGzipPath(noteCount);
const jsonLines = await getConvertedPath(noteCount, 'jsonl');
const parquet = await getConvertedPath(noteCount, 'parquet');
const megabytes = getFileMegabytes(csv);
const lexicon = getScratchPath('scaling-lexicon.json');
writeFileSync(
  lexicon,
  JSON.stringify({ categories: { finding: { terms: ['fever', 'diabetes', 'chest pain'] } } }),
);

/** Prints the median time of `runOnce` at each thread count. It may return the peak memory in MB. */
function printScaling(title: string, runOnce: (threads: number) => number | undefined): void {
  const rows: Record<number, object> = {};
  let oneThreadSeconds: number | undefined;
  for (const threads of threadCounts) {
    const times: number[] = [];
    let peakMemory: number | undefined;
    for (let total = 0; times.length < MAX_RUNS && total < MAX_TOTAL_SECONDS; total += times.at(-1)) {
      const start = performance.now();
      peakMemory = runOnce(threads);
      times.push((performance.now() - start) / 1000);
    }
    const seconds = times.sort((a, b) => a - b)[(times.length - 1) >> 1];
    oneThreadSeconds ??= seconds;
    rows[threads] = {
      seconds: Number(seconds.toFixed(2)),
      'MB/s': Math.round(megabytes / seconds),
      speedup: Number((oneThreadSeconds / seconds).toFixed(1)),
      ...(peakMemory && { 'peak MB': peakMemory }),
    };
  }
  console.log(`${title}, by thread count`);
  console.table(rows);
}

function printCommandScaling(title: string, ...args: string[]): void {
  printScaling(title, (threads) => {
    const output = runProgram(process.execPath, [
      '--require',
      PEAK_MEMORY_SCRIPT,
      CLI,
      ...args,
      '--threads',
      `${threads}`,
    ]);
    return Number(output.trim().split('\n').at(-1));
  });
}

console.log(
  `${noteCount} synthetic notes. Throughput is in MB of the CSV file, which has ${Math.round(megabytes)}.\n`,
);
const hasPolars = hasPythonModule('polars');
for (const [format, path] of Object.entries({ CSV: csv, gzip, 'JSON Lines': jsonLines, Parquet: parquet })) {
  if (!path) continue;
  printCommandScaling(`count, ${format}`, 'count', path, '-o', getScratchPath('notes.counts'));
  if (!hasPolars || path === gzip) continue;
  printScaling(`Polars, ${format}`, (threads) => {
    process.env.POLARS_MAX_THREADS = `${threads}`;
    runPython('polars_count.py', path);
  });
}
delete process.env.POLARS_MAX_THREADS;
if (hasProgram('rapidgzip')) {
  printScaling('rapidgzip, inflating only', (threads) => {
    runProgram('rapidgzip', ['--count', '--verify', '-P', `${threads}`, gzip]);
  });
}
printCommandScaling(
  'mine label, CSV',
  'mine',
  'label',
  csv,
  '--lexicon',
  lexicon,
  '-o',
  getScratchPath('labels.csv'),
);
