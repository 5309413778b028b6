import { writeFileSync } from 'node:fs';
import { count, tokens } from 'lexitail';
import { runBenchmark } from '../support/benchmark.ts';
import { getReferenceDataPath, getScratchPath, getSyntheticNotesPath } from '../support/inputs.ts';
import { hasPythonModule, runLexitail, runPython } from '../support/programs.ts';

const hasSpacy = hasPythonModule('spacy');

/**
 * Returns the sum of the absolute differences between spaCy's and lexitail's word counts, divided by spaCy's token
 * count.
 */
async function measureDisagreement(path: string): Promise<number> {
  const countWords = async (
    tokenizer: 'spacy' | ((chunk: string) => string[]),
  ): Promise<[string, number][]> => {
    const [{ words, counts }] = (
      await count(path, { tokenizer, sections: 'none', ...(path.endsWith('.csv') && { textColumn: 'note' }) })
    ).datasets;
    return words.map((word, i) => [word, counts[i]]);
  };
  writeFileSync(
    getScratchPath('chunks.json'),
    JSON.stringify(await countWords((chunk) => [chunk.toLowerCase()])),
  );
  const differences = new Map(await countWords('spacy'));
  let total = 0;
  for (const [part, frequency] of JSON.parse(
    runPython('spacy_tokenize.py', 'parts', getScratchPath('chunks.json')),
  )) {
    for (const word of tokens(part)) {
      differences.set(word, (differences.get(word) ?? 0) - frequency);
      total += frequency;
    }
  }
  return [...differences.values()].reduce((sum, difference) => sum + Math.abs(difference), 0) / total;
}

for (const corpus of ['maccrobat', 'english/ohsumed.jsonl', 'aci-bench/train.csv']) {
  const path = getReferenceDataPath(corpus);
  if (hasSpacy && path)
    console.log(`${corpus}: ${(100 * (await measureDisagreement(path))).toFixed(3)}% of the tokens differ`);
}

const notes = await getSyntheticNotesPath(20_000);
await runBenchmark({
  title: 'Tokenizing 20,000 notes as spaCy does',
  cases: [
    hasSpacy && {
      name: 'spaCy, tokenizing only',
      slow: true,
      runIteration: () => runPython('spacy_tokenize.py', 'time', notes),
    },
    {
      name: 'count --tokenizer spacy',
      runIteration: () =>
        runLexitail('count', notes, '--tokenizer', 'spacy', '-o', getScratchPath('notes.counts')),
    },
  ],
});
