import { writeFileSync } from 'node:fs';
import { getCachedPath, getSyntheticNotesPath } from './inputs.ts';
import { runLexitail } from './programs.ts';

/** Returns every tenth word from frequency rank 500 on. Every third term is followed by a frequent word. */
function sampleTerms(notes: string, count: number): string[] {
  const lines = runLexitail('count', notes, '--tokenizer', 'words', '--sections', 'none', '--format', 'csv');
  const words = lines
    .split('\n')
    .slice(1)
    .map((line) => line.split(',')[3])
    .filter((word) => /^[a-z]+$/.test(word));
  return Array.from(
    { length: count },
    (_, i) => words[500 + 10 * i] + (i % 3 === 0 ? ` ${words[i % 50]}` : ''),
  );
}

/** Returns the path of a lexicon of 1,500 terms that occur in the synthetic notes. */
export function getLexiconPath(): Promise<string> {
  return getCachedPath('lexicon-1500.json', async (path) => {
    const terms = sampleTerms(await getSyntheticNotesPath(20_000), 1500);
    writeFileSync(path, JSON.stringify({ categories: { finding: { terms } } }));
  });
}
