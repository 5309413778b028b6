// Refuses notes whose markup is systematic but undeclared, since its tags would be counted as parts of words.

import { LexitailError } from '../../runtime/errors.js';
import { getDeclaredFormat, MARKUP_NAMES, MARKUPS } from './text-formats.js';

/** The number of notes in a sample. */
export const SAMPLE_SIZE = 100;
/** How much of a note's start is searched for markers. */
export const SAMPLED_TEXT_LENGTH = 8192;
/** A sample of this many notes is sufficient by itself. Smaller ones count only in the pooled sample. */
export const MIN_INPUT_SAMPLE_SIZE = 20;
const MIN_MARKED_SHARE = 0.2;
const MIN_MARKER_COUNT = 3;

interface SampledNote {
  inputName: string;
  text: string;
}

/** With `minShare`, only markup in at least that share of the notes is systematic. */
function assertNoSystematicMarkup(notes: SampledNote[], minShare = 0): void {
  const undeclaredNotes = notes.filter(({ text }) => !getDeclaredFormat(text));
  for (const format of MARKUP_NAMES) {
    const { marker, description } = MARKUPS[format];
    const markedNotes = undeclaredNotes.filter(({ text }) => text.search(marker) >= 0);
    const markerCount = markedNotes.flatMap(({ text }) => text.match(marker) ?? []).length;
    const share = markedNotes.length / notes.length;
    const isCommon = share > 0.5 || (share >= MIN_MARKED_SHARE && markedNotes.length >= MIN_MARKER_COUNT);
    if (!isCommon || share < minShare || markerCount < MIN_MARKER_COUNT) continue;
    throw new LexitailError(
      'BAD_FORMAT',
      (formatOption) =>
        `${markedNotes[0].inputName} has ${description}, found in ${markedNotes.length} of ${notes.length} sampled notes; ` +
        `specify ${formatOption('textFormat', format)} to decode the notes, or ${formatOption('textFormat', 'plain')} to read them as they are`,
    );
  }
}

export const LATE_SAMPLE_SIZE = 16;
export const LATE_TEXT_LENGTH = 1024;

/**
 * Tests the starts of the first notes of any batch. A large input has thousands of batches, so the markup must be in
 * three quarters of the notes, which stray tags never are.
 */
export function assertNoLateMarkup(inputName: string, texts: string[]): void {
  if (texts.length >= LATE_SAMPLE_SIZE / 2)
    assertNoSystematicMarkup(
      texts.map((text) => ({ inputName, text })),
      0.75,
    );
}

/** Tests the first notes of each large input, and the first notes of the job, which may be in many small inputs. */
export class MarkupDetector {
  readonly #pooledNotes: SampledNote[] = [];

  get isPoolFull(): boolean {
    return this.#pooledNotes.length >= SAMPLE_SIZE;
  }

  /** Takes consecutive notes of one input. Throws if they, or the pooled sample, have systematic markup. */
  addSample(inputName: string, texts: string[]): void {
    const notes = texts
      .map((text) => ({ inputName, text: text.slice(0, SAMPLED_TEXT_LENGTH) }))
      .filter(({ text }) => text.trim() !== '');
    if (notes.length >= MIN_INPUT_SAMPLE_SIZE) assertNoSystematicMarkup(notes);
    if (this.isPoolFull) return;
    this.#pooledNotes.push(...notes);
    if (this.isPoolFull) assertNoSystematicMarkup(this.#pooledNotes);
  }

  /** Must follow the last sample. Tests a pooled sample that is not full. */
  endInput(): void {
    if (!this.isPoolFull) assertNoSystematicMarkup(this.#pooledNotes);
  }
}
