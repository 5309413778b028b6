import { createRandom } from '../../dist/runtime/random.js';

/** Draws `tokenCount` tokens from a Pitman–Yor process, by its definition, and returns the word counts. */
export function simulateChineseRestaurant(
  discount: number,
  concentration: number,
  tokenCount: number,
  seed: number,
): number[] {
  const random = createRandom(seed);
  const counts: number[] = [];
  // A word has weight count − discount: 1 for each repeat, and 1 − discount for its first token.
  const repeats: number[] = [];
  for (let tokenIndex = 0; tokenIndex < tokenCount; tokenIndex++) {
    const variate = random() * (tokenIndex + concentration);
    const wordOffset = (variate - repeats.length) / (1 - discount);
    if (tokenIndex === 0 || wordOffset >= counts.length) {
      counts.push(1);
      continue;
    }
    const word = wordOffset < 0 ? repeats[Math.floor(variate)] : Math.floor(wordOffset);
    counts[word]++;
    repeats.push(word);
  }
  return counts;
}
