// Compares phrase detection and skip-gram with gensim. gensim's input is pre-tokenized; lexitail's times include
// reading and tokenizing.

import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { encodeCorpusWithIds } from '../../dist/annotate/encode-with-ids.js';
import { encodeCorpus } from '../../dist/corpus/encode.js';
import { loadNative } from '../../dist/embedding/native.js';
import { corpusOptions } from '../../dist/ingest/options.js';
import { embed, readEmbedding, similar } from '../../dist/mine.js';
import { Task } from '../../dist/runtime/task.js';
import { splitTextIntoPieces } from '../../dist/text/pieces.js';
import { words } from '../../dist/text/tokenizers/words.js';
import { runBenchmark } from '../support/benchmark.ts';
import {
  getCachedPath,
  getReferenceDataPath,
  getScratchPath,
  getSyntheticNotesPath,
} from '../support/inputs.ts';
import { hasPythonModule, runLexitail, runPython } from '../support/programs.ts';

const threads = availableParallelism();
const corpora = ['ohsumed', 'medquad'].flatMap((name) => getReferenceDataPath(`english/${name}.jsonl`) ?? []);
const inputs = corpora.length > 0 ? corpora : [await getSyntheticNotesPath(5000)];
const name = corpora.length > 0 ? 'OHSUMED and MedQuAD' : '5000 synthetic notes';
const task = new Task({});
const options = z.object(corpusOptions).parse({});

/** Writes one sentence per line, and a blank line after each note. */
async function writeSentences(path: string): Promise<void> {
  const notes: string[] = [];
  const collectSentences = (block): void => {
    for (let i = 0; i < block.notes.length; i++) {
      const pieces = splitTextIntoPieces(block.getText(i), words);
      const text = pieces.map(({ kind, text }) => ({ word: `${text} `, stop: '\n', punctuation: '' })[kind]);
      notes.push(`${text.join('').replace(/\n+/g, '\n').trim()}\n\n`);
    }
  };
  const corpus = await encodeCorpusWithIds(
    task,
    inputs,
    options,
    { tokenizer: words, includesText: true },
    collectSentences,
  );
  corpus.handle[Symbol.dispose]();
  writeFileSync(path, notes.join(''));
}

async function findPhrases(): Promise<void> {
  using handle = (await encodeCorpus(task, inputs, options, { tokenizer: words, sentences: true })).handle;
  const stream = await loadNative().findPhrases(handle, { passes: 2, threshold: 100, minCount: 5, threads })
    .result;
  stream.handle[Symbol.dispose]();
}

const hasGensim = hasPythonModule('gensim');
const sentences =
  hasGensim && (await getCachedPath(`${name.replaceAll(' ', '-')}.sentences`, writeSentences));
const [phrasesPath, gensimModelPath, lexitailModelPath] = ['phrased.txt', 'gensim.bin', 'lexitail.bin'].map(
  getScratchPath,
);

await runBenchmark({
  title: `Phrases of ${name}`,
  cases: [
    hasGensim && {
      name: 'gensim',
      slow: true,
      runIteration: () => runPython('gensim_embed.py', 'phrases', sentences, phrasesPath),
    },
    { name: 'library', runIteration: findPhrases },
  ],
});

await runBenchmark({
  title: `Skip-gram on ${name}`,
  cases: [
    hasGensim && {
      name: 'gensim, given the phrases',
      slow: true,
      runIteration: () =>
        runPython('gensim_embed.py', 'train', phrasesPath, gensimModelPath, String(threads)),
    },
    {
      name: 'lexitail mine embed',
      slow: true,
      runIteration: () => runLexitail('mine', 'embed', ...inputs, '-o', lexitailModelPath),
    },
    { name: 'library', slow: true, runIteration: () => embed(inputs, { out: lexitailModelPath }) },
  ],
});

for (const ratings of ['UMNSRS-sim', 'UMNSRS-rel']) {
  const path = getReferenceDataPath(`word-similarity/${ratings}.txt`);
  const scoreModel = (model: string): object =>
    JSON.parse(runPython('gensim_embed.py', 'score', model, path));
  if (hasGensim && path)
    console.table({
      [`${ratings}: gensim`]: scoreModel(gensimModelPath),
      [`${ratings}: lexitail`]: scoreModel(lexitailModelPath),
    });
}

const model = await readEmbedding(lexitailModelPath);
await runBenchmark({
  title: 'Similar terms',
  cases: [
    {
      name: 'lexitail mine similar',
      runIteration: () => runLexitail('mine', 'similar', lexitailModelPath, 'diabetes'),
    },
    { name: 'library, on an open model', runIteration: () => similar(model, 'diabetes') },
  ],
});
