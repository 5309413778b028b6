// Compares `topics train` with MALLET on the same tokens, priors and number of sweeps.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { simulateNotes } from 'lexitail';
import { listThreadCounts, runBenchmark } from '../support/benchmark.ts';
import { getCachedPath, getReferenceDataPath, getScratchPath } from '../support/inputs.ts';
import { hasProgram, runLexitail, runProgram } from '../support/programs.ts';
import { computeCoherence, extractWords, readAbstracts } from '../support/topics.ts';

interface Quality {
  logLikelihoodPerToken: number;
  coherence: number;
}

const ohsumed = getReferenceDataPath('english/ohsumed.jsonl');
const corpusName = ohsumed ? 'OHSUMED' : 'synthetic notes';
const notes = extractWords(
  ohsumed
    ? readAbstracts(ohsumed).map(({ text }) => text)
    : Array.from(simulateNotes({ notes: 2000 }), ({ TEXT }) => TEXT),
);
const textPath = getScratchPath(`topics-${ohsumed ? 'ohsumed' : 'synthetic'}.txt`);
writeFileSync(textPath, notes.map((words) => `${words.join(' ')}\n`).join(''));
const keysPath = getScratchPath('mallet-keys.txt');

// MALLET's import is not timed, although lexitail's time includes reading the text and measuring coherence.
const malletInput =
  hasProgram('mallet') &&
  (await getCachedPath(`topics-${ohsumed ? 'ohsumed' : 'synthetic'}.mallet`, (path) =>
    runProgram('mallet', [
      ...'import-file --keep-sequence --token-regex [a-z]+ --line-regex ^(.*)$ --data 1 --name 0 --label 0'.split(
        ' ',
      ),
      ...['--input', textPath, '--output', path],
    ]),
  ));

/** Returns MALLET's log, which it writes to standard error. Its --alpha is the sum over the topics. */
function runMallet(input: string, topicCount: number, sweepCount: number): string {
  const flags = `--num-topics ${topicCount} --num-iterations ${sweepCount} --alpha ${topicCount / 10} --beta 0.01 --optimize-interval 0`;
  const output = '--random-seed 1 --num-threads 1 --show-topics-interval 0 --num-top-words 10';
  return runProgram('sh', [
    '-c',
    `mallet train-topics ${flags} ${output} --input "$0" --output-topic-keys "$1" 2>&1`,
    input,
    keysPath,
  ]);
}

function measureMalletQuality(log: string): Quality {
  const topics = readFileSync(keysPath, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t')[2].trim().split(' '));
  return {
    logLikelihoodPerToken: Number([...log.matchAll(/LL\/token: (\S+)/g)].at(-1)?.[1]),
    coherence: computeCoherence(topics, notes),
  };
}

async function compareTraining(
  topicCount: number,
  sweepCount: number,
  slow: boolean,
): Promise<Record<string, Quality>> {
  const qualities: Record<string, Quality> = {};
  let malletLog = '';
  const flags = `--lines --topics ${topicCount} --iterations ${sweepCount} --alpha 0.1 --beta 0.01 --json`;
  await runBenchmark({
    title: `${sweepCount} sweeps of ${topicCount} topics on ${corpusName}`,
    samples: 2,
    cases: [
      malletInput !== false && {
        name: 'MALLET, 1 thread',
        slow: true,
        runIteration() {
          malletLog = runMallet(malletInput, topicCount, sweepCount);
        },
      },
      ...listThreadCounts().map((threads) => ({
        name: `topics train --threads ${threads}`,
        slow,
        runIteration() {
          const output = runLexitail(
            'topics',
            'train',
            textPath,
            ...flags.split(' '),
            '--threads',
            String(threads),
          );
          const { logLikelihoodPerToken, coherence } = JSON.parse(output);
          qualities[`topics train --threads ${threads}`] = { logLikelihoodPerToken, coherence };
        },
      })),
    ],
  });
  if (malletInput) qualities.MALLET = measureMalletQuality(malletLog);
  console.table(qualities);
  return qualities;
}

const { MALLET: mallet, ...results } = await compareTraining(75, 200, false);
for (const { logLikelihoodPerToken } of mallet && ohsumed ? Object.values(results) : []) {
  assert.ok(
    Math.abs(logLikelihoodPerToken - mallet.logLikelihoodPerToken) <= 0.03,
    "the likelihood per token must be within 0.03 of MALLET's",
  );
}
await compareTraining(1000, 20, true);
