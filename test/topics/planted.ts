// Notes drawn from known topics.

import { createHash } from 'node:crypto';

export const THEMES = ['cardi', 'nephr', 'neur', 'derm'];
const WORDS_PER_THEME = 10;

export function listThemeWords(theme) {
  return Array.from({ length: WORDS_PER_THEME }, (_, i) => `${theme}${'abcdefghij'[i]}x`);
}

/** Returns a function that gives seeded uniform numbers in [0, 1). */
function createUniformSource(count) {
  const bytes = createHash('shake128', { outputLength: 2 * count })
    .digest()
    .values();
  return () => (256 * bytes.next().value + bytes.next().value) / 2 ** 16;
}

/**
 * Note i has 3/4 of its words from its own theme, and 1/4 from another. Each word after the first repeats an
 * earlier one of its note with the probability `repeatShare`.
 */
export function createPlantedNotes({ noteCount = 200, length = 40, repeatShare = 0 } = {}) {
  const drawUniform = createUniformSource(2 * noteCount * length);
  const drawElement = (list) => list[Math.floor(drawUniform() * list.length)];
  const vocabularies = THEMES.map(listThemeWords);
  return Array.from({ length: noteCount }, (_, note) => {
    const words = [];
    for (let i = 0; i < length; i++) {
      const offset = i < 0.75 * length ? 0 : 1 + (Math.floor(note / THEMES.length) % 3);
      const isRepeat = drawUniform() < repeatShare && i > 0;
      words.push(drawElement(isRepeat ? words : vocabularies[(note + offset) % THEMES.length]));
    }
    const text = words.map((word, i) => (i % 8 === 7 ? `${word}.` : word)).join(' ');
    return { id: `n${note}`, subject_id: `p${note}`, category: THEMES[note % THEMES.length], text };
  });
}

/** Returns the theme whose words are exactly `words`, or undefined. */
export function findTheme(words) {
  return THEMES.find((theme) => String(listThemeWords(theme)) === String(words.toSorted()));
}
