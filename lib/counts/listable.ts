// Applies the privacy rule to the source masks of counts.

import { isCategoryColumn } from '../io/columns.js';
import { hasUnknownPatients, MASK_BYTES } from './counts.js';
import { iterateWords, type PackedCounts, type PackedDataset } from './packed.js';
import { createPrivacyRule, type PrivacyRule } from './privacy.js';

export interface WordCount {
  word: string;
  count: number;
}

function countSetBits(bytes: Uint8Array): number {
  let bitCount = 0;
  for (let byte of bytes) for (; byte !== 0; byte &= byte - 1) bitCount++;
  return bitCount;
}

function getMask({ sources }: PackedDataset, wordIndex: number): Uint8Array {
  return sources.subarray(wordIndex * MASK_BYTES, (wordIndex + 1) * MASK_BYTES);
}

/** Returns a lower bound on the number of sources in `datasets`. Stops counting once it reaches `limit`. */
function countSources(datasets: PackedDataset[], limit: number): number {
  const union = new Uint8Array(MASK_BYTES);
  const unionHalves = new Int32Array(union.buffer);
  for (const { sources } of datasets) {
    const halves = new Int32Array(sources.buffer, sources.byteOffset, sources.length / 4);
    for (let i = 0; i < halves.length; i++) {
      if ((halves[i] & ~unionHalves[i & 1]) === 0) continue;
      unionHalves[i & 1] |= halves[i];
      if (countSetBits(union) >= limit) return limit;
    }
  }
  return countSetBits(union);
}

function selectWholeNoteDatasets({ datasets }: PackedCounts): PackedDataset[] {
  return datasets.filter(({ variant, section }) => variant === 'main' && section === 'all');
}

export function createCountsPrivacyRule(counts: PackedCounts, minSources: number): PrivacyRule {
  return createPrivacyRule({
    minSources,
    hasUnknownPatients: hasUnknownPatients(counts),
    hasSeveralSources: countSources(selectWholeNoteDatasets(counts), 2) > 1,
  });
}

/** Returns up to `limit` of the most frequent words that pass `rule`. */
export function listTopWords(dataset: PackedDataset, limit: number, rule: PrivacyRule): WordCount[] {
  const { counts, notes } = dataset;
  const topWords: WordCount[] = [];
  let i = 0;
  for (const word of iterateWords(dataset)) {
    const [mask, count] = [getMask(dataset, i), counts[i++]];
    if (topWords.length === limit || !rule.meetsThreshold(count, count)) break;
    // Counts do not record how many notes contain a word, so this is an upper bound.
    if (rule.isListable(word, countSetBits(mask), Math.min(count, notes))) topWords.push({ word, count });
  }
  return topWords;
}

/** Whether a report may name a value of the column `groupBy`. That of a category need only meet the threshold. */
export function isPublicGroup(
  rule: PrivacyRule,
  groupBy: string | null,
  name: string,
  sourceCount: number,
  noteCount: number,
): boolean {
  // A directory is often named after a patient.
  return groupBy !== null && groupBy !== 'folder' && isCategoryColumn(groupBy)
    ? rule.meetsThreshold(sourceCount, noteCount)
    : rule.isListable(name, sourceCount, noteCount);
}

export function listPublicGroups(counts: PackedCounts, rule: PrivacyRule): string[] {
  return selectWholeNoteDatasets(counts).flatMap((dataset) => {
    const { group, notes } = dataset;
    if (group === null) return [];
    const sourceCount = countSources([dataset], Math.min(rule.minSources, notes));
    return isPublicGroup(rule, counts.settings.groupBy, group, sourceCount, notes) ? [group] : [];
  });
}
