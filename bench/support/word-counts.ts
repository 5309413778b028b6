// The input of the fitting benchmarks: one count per line.

import { writeFileSync } from 'node:fs';
import { count } from 'lexitail';
import { getCachedPath, getSyntheticNotesPath } from './inputs.ts';

/** Returns the path of the counts of the words that occur at least twice in 20,000 synthetic notes. */
export function getWordCountsPath(): Promise<string> {
  return getCachedPath('word-counts-20000.txt', async (path) => {
    const [{ counts }] = (await count(await getSyntheticNotesPath(20_000))).datasets;
    writeFileSync(path, `${counts.filter((frequency) => frequency > 1).join('\n')}\n`);
  });
}
