// WordNet's noun lemmas. The table is searched as it is stored, because indexing it would block the event loop.

import { readFileSync } from 'node:fs';

/** Sorted. A line is a word, a tab and its lemma, or only a word whose lemma is all but its last letter. */
let lines: string[] | undefined;

/** Returns `word` itself unless it is an inflected noun. */
export function findNounLemma(word: string): string {
  lines ??= readFileSync(new URL('../../data/noun-lemmas.txt', import.meta.url), 'utf8')
    .trimEnd()
    .split(/\r?\n/);
  let low = 0;
  for (let high = lines.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (lines[middle] < word) low = middle + 1;
    else high = middle;
  }
  const line = lines[low];
  if (line === word) return word.slice(0, -1);
  return line[word.length] === '\t' && line.startsWith(word) ? line.slice(word.length + 1) : word;
}
