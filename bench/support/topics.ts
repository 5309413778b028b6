// The inputs and the reference measures of the topic models' benchmark and tests.

import { readFileSync } from 'node:fs';
import { tokens } from 'lexitail';

export interface Abstract {
  text: string;
  categories: string[];
}

export function readAbstracts(path: string): Abstract[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function countValues<T>(values: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Returns each text's lower-case alphabetic words that are not stop words, and occur at least 5 times in all. */
export function extractWords(texts: string[]): string[][] {
  const notes = texts.map((text): string[] => text.toLowerCase().match(/[a-z]{2,}/g) ?? []);
  const frequentWords = [...countValues(notes.flat())]
    .filter(([, count]) => count >= 5)
    .map(([word]) => word);
  const vocabulary = new Set(tokens(frequentWords.join(' '), { tokenizer: 'words', stopWords: 'spacy' }));
  return notes.map((words) => words.filter((word) => vocabulary.has(word)));
}

/** Returns the abstracts that have one category, from the five categories that have most of those. */
export function selectLargestCategories(abstracts: Abstract[]): { text: string; category: string }[] {
  const notes = abstracts
    .filter(({ categories }) => categories.length === 1)
    .map(({ text, categories }) => ({ text, category: categories[0] }));
  const counts = [...countValues(notes.map(({ category }) => category))].sort((a, b) => b[1] - a[1]);
  const largest = counts.slice(0, 5).map(([category]) => category);
  return notes.filter(({ category }) => largest.includes(category));
}

export function computeMean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** Returns the mean NPMI of the pairs of each topic's words, where words co-occur if one note has both. */
export function computeCoherence(topics: string[][], notes: string[][]): number {
  const notesByWord = new Map(topics.flat().map((word) => [word, new Set<number>()]));
  for (const [note, words] of notes.entries()) for (const word of words) notesByWord.get(word)?.add(note);
  const computeNpmi = (a: Set<number>, b: Set<number>): number => {
    const [joint, first, second] = [a.intersection(b), a, b].map(({ size }) => size / notes.length);
    return joint === 0 ? -1 : Math.log(joint / (first * second)) / -Math.log(joint);
  };
  return computeMean(
    topics.map((words) => {
      const sets = words.map((word) => notesByWord.get(word) as Set<number>);
      return computeMean(sets.flatMap((a, i) => sets.slice(0, i).map((b) => computeNpmi(a, b))));
    }),
  );
}

/** Returns the mutual information of two labellings, divided by the mean of their entropies. */
export function computeNmi(first: unknown[], second: unknown[]): number {
  const computeEntropy = (labels: unknown[]): number =>
    countValues(labels)
      .values()
      .reduce((sum, count) => sum - (count / labels.length) * Math.log(count / labels.length), 0);
  const entropySum = computeEntropy(first) + computeEntropy(second);
  return 2 - (2 * computeEntropy(first.map((label, i) => `${label} ${second[i]}`))) / entropySum;
}
