// Identifies the language of a sample of notes.

import { createRequire, findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import type { eld as Detector } from 'eld/extrasmall';

/** The number of notes that `identifyLanguage` reads. Callers need not collect more. */
export const LANGUAGE_SAMPLE_SIZE = 64;
const MAX_EXCERPT_LENGTH = 600;
/** eld reads only the first 350 bytes of a text. */
const WINDOW_PATTERN = /\S.{0,300}\S*/gsu;

/** Frequent in English notes, and not words of other common languages, as "no", "in", "was" and "patient" are. */
const ENGLISH_WORDS = new Set(
  `the and with without she his were been that this from not but are there which denies denied history pain
  left right blood today daily any none yes pt hx you your`.split(/\s+/),
);
const MIN_ENGLISH_WORD_SHARE = 0.05;

// Lists of drugs and Latin diagnoses resemble other languages, with scores below these limits.
const MIN_SCORE = 0.6;
const MIN_MARGIN_OVER_ENGLISH = 0.15;
const SHORT_SAMPLE_WORD_COUNT = 12;
const MIN_SHORT_SAMPLE_SCORE = 0.7;
/** Short English samples get high scores for these. */
const UNRELIABLE_LANGUAGES = ['yo', 'tl'];
const MIN_SHORT_SAMPLE_MARGIN = 0.25;

/** eld exports its models for `import` only, which is asynchronous, so the entry is resolved from its manifest. */
function loadDetector(): typeof Detector {
  const loadModule = createRequire(import.meta.url);
  const manifestPath = findPackageJSON('eld', import.meta.url) as string;
  return loadModule(join(dirname(manifestPath), loadModule(manifestPath).exports['./extrasmall'].import)).eld;
}

/** Reads the middle of a long note, because its start is often a template. */
function listExcerptWords(text: string): string[] {
  const start = Math.max(0, (text.length - MAX_EXCERPT_LENGTH) >> 1);
  const excerpt = text.slice(start, start + MAX_EXCERPT_LENGTH).toLowerCase();
  return excerpt.match(/\p{L}[\p{L}\p{M}]+/gu) ?? [];
}

/**
 * Returns the ISO 639-1 code of the language of most of `texts`, or undefined if the evidence is weak, as it is for
 * a few words or a list of drugs. The model takes 0.2 s to load, so evidently English text does not load it.
 */
export function identifyLanguage(texts: readonly string[]): string | undefined {
  const words = texts.slice(0, LANGUAGE_SAMPLE_SIZE).flatMap(listExcerptWords);
  const sample = words.join(' ');
  // One word, such as "Swan-Ganz", is no evidence unless its letters are.
  if (!/\P{ASCII}/u.test(sample) && (new Set(words).size < 2 || !/\S\s+\S/.test(texts.slice(0, 2).join(' '))))
    return undefined;
  if (words.filter((word) => ENGLISH_WORDS.has(word)).length >= MIN_ENGLISH_WORD_SHARE * words.length)
    return 'en';

  const eld = loadDetector();
  const isShort = new Set(words).size < SHORT_SAMPLE_WORD_COUNT;
  const [minScore, minMargin] = isShort
    ? [MIN_SHORT_SAMPLE_SCORE, MIN_SHORT_SAMPLE_MARGIN]
    : [MIN_SCORE, MIN_MARGIN_OVER_ENGLISH];
  const lengthByLanguage = new Map<string, number>();
  for (const [window] of sample.matchAll(WINDOW_PATTERN)) {
    const { language, getScores } = eld.detect(window);
    const { en: englishScore = 0, [language]: score = 0 } = getScores();
    if (isShort && UNRELIABLE_LANGUAGES.includes(language)) continue;
    if (score >= minScore && (language === 'en' || score - englishScore >= minMargin))
      lengthByLanguage.set(language, (lengthByLanguage.get(language) ?? 0) + window.length);
  }
  return [...lengthByLanguage].find(([, length]) => length > sample.length / 2)?.[0];
}

/** Returns the English name of a language, such as "German" for "de". */
export function formatLanguageName(code: string): string {
  return new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
}
