import type { SectionLayout } from './layouts.js';
import type { RandomSampler } from './random-sampler.js';
import { getRankAtQuantile, getWordAtRank } from './vocabulary.js';

const LINE_WIDTH = 66;
const KEYWORD_SHARE = 0.16;
const PLACEHOLDER_SHARE = 0.018;
/** Words of at least this rank tend to repeat within a note. */
const MIN_TOPIC_RANK = 300;
const REPEAT_PROBABILITY = 0.3;
const PLACEHOLDER_LABELS = ['Last Name (un) ', 'Hospital1 ', 'First Name8 (NamePattern2) ', 'Location (un) '];

/** Writes one note, with lines wrapped as in MIMIC-III. */
export class NoteWriter {
  text = '';
  #column = 0;
  readonly #topicWords: string[] = [];
  readonly #sampler: RandomSampler;

  constructor(sampler: RandomSampler) {
    this.#sampler = sampler;
  }

  writeLine(text: string): void {
    this.text += `${this.#column > 0 ? '\n' : ''}${text}\n`;
    this.#column = 0;
  }

  /** Writes about `layout.meanWordCount` words, with `sentences` inserted at random positions. */
  writeParagraph(layout: SectionLayout, sentences: string[]): void {
    const sampler = this.#sampler;
    for (let remainingWords = sampler.drawLength(layout.meanWordCount); remainingWords > 0;) {
      if (sentences.length > 0 && sampler.drawBoolean((12 * sentences.length) / remainingWords))
        this.#writeSentence(sentences.pop() as string);
      const length = Math.min(remainingWords, sampler.drawInteger(4, 20));
      for (let i = 1; i <= length; i++) {
        const word = this.#drawToken(layout);
        const punctuation = i === length ? '.' : sampler.drawBoolean(0.06) ? ',' : '';
        this.#writeWord((i === 1 ? word[0].toUpperCase() + word.slice(1) : word) + punctuation);
      }
      remainingWords -= length;
    }
    for (const sentence of sentences) this.#writeSentence(sentence);
    this.writeLine('');
  }

  #writeSentence(sentence: string): void {
    for (const word of sentence.split(' ')) this.#writeWord(word);
  }

  #writeWord(word: string): void {
    const separator = this.#column === 0 ? '' : this.#column + word.length < LINE_WIDTH ? ' ' : '\n';
    this.text += separator + word;
    this.#column = (separator === ' ' ? this.#column + 1 : 0) + word.length;
  }

  #drawToken({ keywords, numberShare }: SectionLayout): string {
    const sampler = this.#sampler;
    const variate = sampler.drawUniform();
    if (variate < numberShare) return this.#drawNumber();
    if (variate < numberShare + PLACEHOLDER_SHARE)
      return `[**${sampler.pickItem(PLACEHOLDER_LABELS)}${sampler.drawInteger(1, 9999)}**]`;
    if (variate > 1 - KEYWORD_SHARE && keywords.length > 0) return sampler.pickItem(keywords);
    const rank = getRankAtQuantile(sampler.drawUniform());
    if (rank < MIN_TOPIC_RANK) return getWordAtRank(rank);
    const word =
      this.#topicWords.length > 0 && sampler.drawBoolean(REPEAT_PROBABILITY)
        ? sampler.pickItem(this.#topicWords)
        : getWordAtRank(rank);
    this.#topicWords.push(word);
    return word;
  }

  #drawNumber(): string {
    const sampler = this.#sampler;
    const variate = sampler.drawUniform();
    if (variate < 0.5) return String(sampler.drawLength(40));
    if (variate < 0.8) return (sampler.drawLength(90) / 10).toFixed(1);
    if (variate < 0.9) return `${sampler.drawInteger(90, 180)}/${sampler.drawInteger(50, 100)}`;
    return sampler.drawLength(25) + sampler.pickItem(['mg', '%', 'cm', 'L', 'mcg']);
  }
}
