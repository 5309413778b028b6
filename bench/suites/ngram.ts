// Compares training an order-5 model and writing its ARPA file with IRSTLM on the same tokens, then times queries.

import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { generateNotes, loadNgramModel, perplexity, simulateNotes, trainNgramModel } from 'lexitail';
import { listThreadCounts, runBenchmark } from '../support/benchmark.ts';
import { getCachedPath, getReferenceDataPath, getScratchPath } from '../support/inputs.ts';
import { hasProgram, runLexitail, runProgram } from '../support/programs.ts';

const ohsumed = getReferenceDataPath('english/ohsumed.jsonl');
const name = ohsumed ? 'OHSUMED' : 'synthetic notes';

/** Returns the path of a lower-case corpus with one note per line, each passed through `padLine`. */
function prepareCorpus(suffix: string, padLine: (line: string) => string): Promise<string> {
  return getCachedPath(`${name} ${suffix}.txt`.replaceAll(' ', '-'), (path) => {
    const notes: string[] = ohsumed
      ? readFileSync(ohsumed, 'utf8')
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line).text)
      : Array.from(simulateNotes({ notes: 2000 }), ({ TEXT }) => TEXT);
    writeFileSync(
      path,
      notes.map((note) => `${padLine(note.toLowerCase().trim().split(/\s+/).join(' '))}\n`).join(''),
    );
  });
}

const text = await prepareCorpus('lines', (line) => line);
const padded = await prepareCorpus('padded', (line) => `<s> ${line} </s>`);
const [lexitailModelPath, irstlmModelPath] = [getScratchPath('lexitail.arpa'), getScratchPath('irstlm.arpa')];
const options = { lines: true, tokenizer: 'whitespace', order: 5 } as const;
const hasIrstlm = hasProgram('irstlm');

await runBenchmark({
  title: `Training order 5 on ${name}`,
  samples: 3,
  cases: [
    hasIrstlm && {
      name: 'irstlm tlm',
      slow: true,
      runIteration: () =>
        runProgram('irstlm', ['tlm', `-tr=${padded}`, '-n=5', '-lm=msb', '-ps=no', `-o=${irstlmModelPath}`]),
    },
    ...listThreadCounts().map((threads) => ({
      name: `ngram train --threads ${threads}`,
      runIteration: () =>
        runLexitail(
          'ngram',
          'train',
          text,
          ...`--lines --tokenizer whitespace --order 5 --threads ${threads} -o`.split(' '),
          lexitailModelPath,
        ),
    })),
    {
      name: 'trainNgramModel, no file',
      runIteration: async () => (await trainNgramModel(text, options)).close(),
    },
  ],
});

const model = await loadNgramModel(lexitailModelPath);
if (hasIrstlm) {
  const { ngrams } = await loadNgramModel(irstlmModelPath);
  assert.ok(
    Math.abs(ngrams[4] / model.ngrams[4] - 1) < 0.01,
    'IRSTLM and lexitail must have 5-gram counts within 1%',
  );
}
await runBenchmark({
  title: `Using that model of ${name}`,
  samples: 2,
  cases: [
    {
      name: 'ngram perplexity, all the notes',
      runIteration: () => runLexitail('ngram', 'perplexity', lexitailModelPath, text, '--lines'),
    },
    { name: 'loadNgramModel', runIteration: async () => (await loadNgramModel(lexitailModelPath)).close() },
    { name: 'perplexity, model loaded', runIteration: () => perplexity(model, text, { lines: true }) },
    { name: 'generateNotes, 1,000 notes', runIteration: () => generateNotes(model, { notes: 1000 }) },
  ],
});
for (const path of [lexitailModelPath, irstlmModelPath]) rmSync(path, { force: true });
