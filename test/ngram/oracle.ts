// Reference implementations of Kneser–Ney and ARPA scoring, from their definitions, to verify the addon.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { trainNgramModel } from 'lexitail';
import { createTempDirectory } from '../support/files.ts';

export const toRows = (notes) => notes.map((words) => ({ text: words.join(' ') }));

/** Trains and saves a model. Returns its path. */
export async function trainModelFile(source, options = {}, name = 'model.arpa') {
  const path = join(createTempDirectory(), name);
  await (await trainNgramModel(source, options)).save(path, { threads: options.threads });
  return path;
}

/** Returns a map from each n-gram to its log probability and log back-off. */
export function readArpaEntries(path) {
  const rows = readFileSync(path, 'utf8')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter((fields) => fields.length > 1);
  return new Map(rows.map(([log, ngram, backoff = 0]) => [ngram, [Number(log), Number(backoff)]]));
}

/** Returns the log probability of the last of `words` given the others, with back-off. */
export function computeLogProbability(entries, words) {
  const entry = entries.get(words.join(' '));
  if (entry) return entry[0];
  return (
    (entries.get(words.slice(0, -1).join(' '))?.[1] ?? 0) + computeLogProbability(entries, words.slice(1))
  );
}

/** Returns the log probability of each word of `note`, followed by that of `</s>`. */
export function scoreNote(entries, note) {
  const words = ['<s>', ...note.map((word) => (entries.has(word) ? word : '<unk>')), '</s>'];
  return words.slice(1).map((_, i) => computeLogProbability(entries, words.slice(Math.max(0, i - 4), i + 2)));
}

export const computePerplexity = (logs) => 10 ** (-logs.reduce((sum, log) => sum + log) / logs.length);

function estimateDiscounts(counts) {
  const countNgramsWithCount = (k) => counts.filter((count) => count === k).length;
  const y = countNgramsWithCount(1) / (countNgramsWithCount(1) + 2 * countNgramsWithCount(2));
  const discounts = [1, 2, 3].map(
    (k) => k - ((k + 1) * y * countNgramsWithCount(k + 1)) / countNgramsWithCount(k),
  );
  return discounts.every((discount) => discount > 0) ? discounts : [0.5, 1, 1.5];
}

/** Returns a map from each n-gram of `notes` to its interpolated probability. */
export function estimateKneserNey(notes, order) {
  const levels = Array.from({ length: order }, () => new Map());
  for (const note of notes) {
    const words = ['<s>', ...note, '</s>'];
    for (let n = 1; n <= order; n++) {
      for (let i = n === 1 ? 1 : 0; i + n <= words.length; i++) {
        const ngram = words.slice(i, i + n).join(' ');
        const leftContexts = levels[n - 1].get(ngram) ?? new Set();
        levels[n - 1].set(ngram, leftContexts.add(n === order || i === 0 ? Symbol() : words[i - 1]));
      }
    }
  }
  levels[0].set('<unk>', new Set());

  const probabilities = new Map();
  for (const level of levels) {
    const discounts = [0, ...estimateDiscounts([...level.values()].map(({ size }) => size))];
    const getContext = (ngram) => ngram.split(' ').slice(0, -1).join(' ');
    const sums = new Map();
    for (const [ngram, { size }] of level) {
      const [total, discountSum] = sums.get(getContext(ngram)) ?? [0, 0];
      sums.set(getContext(ngram), [total + size, discountSum + discounts[Math.min(size, 3)]]);
    }
    for (const [ngram, { size }] of level) {
      const [total, discountSum] = sums.get(getContext(ngram));
      const lowerOrderProbability =
        level === levels[0] ? 1 / level.size : probabilities.get(ngram.slice(ngram.indexOf(' ') + 1));
      probabilities.set(
        ngram,
        (size - discounts[Math.min(size, 3)] + discountSum * lowerOrderProbability) / total,
      );
    }
  }
  return probabilities;
}

/** Draws `noteCount` notes of 1 to `maxLength` words, with word ids log-uniform from 1 to exp(`maxLogId`). */
export function drawNotes(random, noteCount, maxLength, maxLogId = 6) {
  const drawWord = () => `w${Math.floor(Math.exp(maxLogId * random()))}`;
  return Array.from({ length: noteCount }, () =>
    Array.from({ length: 1 + Math.floor(maxLength * random()) }, drawWord),
  );
}
