// Small corpora with known properties.

import { compareCorpora } from 'lexitail';
import { createRandom } from '../../lib/runtime/random.ts';

export { createRandom };

/** A word of letters only, since the default tokenizer masks digits. */
export function spellNumber(number) {
  return `w${String(number).replace(/\d/g, (digit) => 'abcdefghij'[digit])}`;
}

/** Draws `length` words whose ranks have a Pareto tail. A larger `spread` gives a richer vocabulary. */
export function drawText(random, length, spread = 4) {
  return Array.from({ length }, () => spellNumber(Math.floor(random() ** -spread) % 1e6)).join(' ');
}

/** Returns `count` notes of distinct patients. `addText(index)` is appended to each. */
export function drawNotes(random, group, count, { length = 80, spread, addText = () => '' } = {}) {
  return Array.from({ length: count }, (_, index) => ({
    patient_id: `${group}${index}`,
    type: group,
    text: `${drawText(random, length, spread)} ${addText(index)}`,
  }));
}

/** Returns the first comparison of `notes`, grouped by their `type`. */
export async function compareByType(notes, options = {}) {
  return (await compareCorpora(notes, { groupBy: 'type', ...options })).comparisons[0];
}

export function countWords(notes) {
  const counts = new Map();
  for (const { text } of notes)
    for (const word of text.trim().split(/\s+/)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** The Jensen–Shannon divergence in bits, as the entropy of the mixture minus the mean entropy. */
export function computeDivergence(firstNotes, secondNotes) {
  const [first, second] = [firstNotes, secondNotes].map((notes) => {
    const counts = countWords(notes);
    const total = counts.values().reduce((a, b) => a + b);
    return new Map(counts.entries().map(([word, count]) => [word, count / total]));
  });
  const computeEntropy = (frequencies) => frequencies.reduce((sum, p) => sum - p * Math.log2(p), 0);
  const mixture = [...new Set([...first.keys(), ...second.keys()])].map(
    (word) => ((first.get(word) ?? 0) + (second.get(word) ?? 0)) / 2,
  );
  return computeEntropy(mixture) - (computeEntropy(first.values()) + computeEntropy(second.values())) / 2;
}
