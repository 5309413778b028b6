// Counts the same notes as gzip, JSON Lines, Parquet and in-memory rows, each against a common baseline reader.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { createCounter } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';
import { getConvertedPath, getGzipPath } from '../support/formats.ts';
import { getFileMegabytes, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { hasPythonModule, runLexitail, runProgram, runPython } from '../support/programs.ts';

const csv = await getSyntheticNotesPath(100_000);
const commonOptions = { unit: 'MB', samples: 3 };
const work = getFileMegabytes(csv);
const createCountCase = (path: string) => ({
  name: 'count',
  work,
  runIteration: () => runLexitail('count', path, '-o', getScratchPath('notes.counts')),
});

const gzipped = await getGzipPath(100_000);
const gunzip = fileURLToPath(new URL('../peers/gunzip.js', import.meta.url));
await runBenchmark({
  ...commonOptions,
  title: 'Gzipped CSV',
  cases: [
    {
      name: 'node:zlib, inflating only',
      work,
      runIteration: () => runProgram(process.execPath, [gunzip, gzipped]),
    },
    createCountCase(gzipped),
  ],
});

if (hasPythonModule('polars')) {
  for (const [kind, title] of Object.entries({ jsonl: 'JSON Lines', parquet: 'Snappy Parquet' })) {
    const path = await getConvertedPath(100_000, kind);
    // Warms the page cache, because Polars is timed without a warm-up run.
    createCountCase(path).runIteration();
    await runBenchmark({
      ...commonOptions,
      title,
      cases: [
        { name: 'Polars', work, slow: true, runIteration: () => runPython('polars_count.py', path) },
        createCountCase(path),
      ],
    });
  }
}

const table = await getSyntheticNotesPath(20_000);
const rows: { TEXT: string }[] = parse(readFileSync(table), { columns: true });

function countWithMap(): void {
  const counts = new Map<string, number>();
  for (const { TEXT } of rows) {
    for (const word of TEXT.toLowerCase().split(/\s+/)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
}

async function countWithCounter(): Promise<void> {
  const counter = createCounter();
  await pipeline(Readable.from(rows), counter);
  assert.equal((await counter.result()).notes.counted, rows.length);
}

await runBenchmark({
  ...commonOptions,
  title: 'Rows in memory',
  cases: [
    { name: 'split and Map', work: getFileMegabytes(table), slow: true, runIteration: countWithMap },
    { name: 'createCounter', work: getFileMegabytes(table), runIteration: countWithCounter },
  ],
});
