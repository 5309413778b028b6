// node bench/interval-calibration.ts FILE.jsonl...
// Compares the bootstrap's and the half-samples' standard error of α with its spread between disjoint samples of a
// corpus. Each line of a file is an object with a `text`.

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type AnalyzeOptions, analyze, type DatasetAnalysis } from 'lexitail';

const SAMPLE_COUNT = 16;
/** The spread of one partition's 16 estimates has an error of about 20%, so that of several is pooled. */
const PARTITION_COUNT = 12;
/** The partitions on which the standard errors are also computed. */
const RESAMPLED_PARTITION_COUNT = 4;

function computeMean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function computeVariance(values: number[]): number {
  const mean = computeMean(values);
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
}

async function analyzePartition(
  texts: string[],
  partition: number,
  options: AnalyzeOptions,
): Promise<DatasetAnalysis[]> {
  const rows = texts
    .map((text, i) => ({ text, key: hash('sha1', `${partition} ${i}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ text }, i) => ({ text, sample: i % SAMPLE_COUNT }));
  const isResampled = partition < RESAMPLED_PARTITION_COUNT;
  const resampling = {
    stability: isResampled,
    subsamples: 2,
    bootstraps: isResampled ? 200 : 0,
    diagnostics: isResampled,
  };
  return (
    await analyze(rows, { groupBy: 'sample', sections: 'none', ranking: false, ...resampling, ...options })
  ).datasets;
}

const rows = [];
for (const path of process.argv.slice(2)) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const texts = [...new Set<string>(lines.map((line) => JSON.parse(line).text))];
  for (const xmin of [undefined, 20]) {
    const partitions: DatasetAnalysis[][] = [];
    for (let i = 0; i < PARTITION_COUNT; i++) partitions.push(await analyzePartition(texts, i, { xmin }));
    const alphas = partitions.map((datasets) => datasets.map(({ fit }) => fit?.powerLaw.alpha ?? Number.NaN));
    const spread = Math.sqrt(computeMean(alphas.map(computeVariance)));
    const meanAlpha = computeMean(alphas.flat());
    const resampled = partitions.slice(0, RESAMPLED_PARTITION_COUNT).flat();
    const summarizeMethod = (
      getVariance: (dataset: DatasetAnalysis) => number,
      getInterval: (dataset: DatasetAnalysis) => number[] | undefined,
    ): string => {
      const ratio = Math.sqrt(computeMean(resampled.map(getVariance))) / spread;
      const covering = resampled
        .map(getInterval)
        .filter((bounds) => bounds && bounds[0] <= meanAlpha && meanAlpha <= bounds[1]);
      return `${ratio.toFixed(2)}, covers ${covering.length} of ${resampled.length}`;
    };
    rows.push({
      corpus: basename(path),
      xmin: xmin ?? 'scanned',
      spread: spread.toFixed(3),
      bootstrap: summarizeMethod(
        ({ fit }) => computeVariance(fit?.diagnostics?.bootstrap.alpha ?? []),
        ({ fit }) => fit?.intervals?.alpha,
      ),
      halfSamples: summarizeMethod(
        ({ stability }) => (stability?.halfSample?.standardError ?? Number.NaN) ** 2,
        ({ stability }) => stability?.halfSample?.interval,
      ),
    });
  }
}
console.table(rows);
