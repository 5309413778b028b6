import { CONTEXTS } from '../lexicon/lexicon.js';
import type { Rules } from './rules.js';

/** In the order of `Context` in native/labelling/rules.h. */
export const MENTION_FLAGS = [...CONTEXTS, 'irrelevant'] as const;

/** The cause of one of a mention's flags. */
export interface Trigger {
  context: (typeof MENTION_FLAGS)[number];
  /** The trigger, irrelevant phrase or section name as the rules spell it. A word that no rule lists is "…". */
  text: string;
  start: number;
  end: number;
}

/** Offsets are in UTF-16 units, so `text.slice(start, end)` is the mention. */
export interface Mention {
  /** The term as the lexicon spells it. */
  term: string;
  start: number;
  end: number;
  /** The name of the innermost known section that contains the mention, or null. */
  section: string | null;
  /** The label that this mention alone would give a note, under its category's rules. */
  label: Label;
  negated: boolean;
  possible: boolean;
  historical: boolean;
  hypothetical: boolean;
  family: boolean;
  /** Inside an irrelevant phrase, or in a section that the category excludes. */
  irrelevant: boolean;
  /**
   * The text of the first of `triggers` other than the historical one, or else of that one, or else null.
   */
  trigger: string | null;
  /** One for each flag that is set. */
  triggers: Trigger[];
  /** The numeric value, if the mention is of a measure. */
  value?: number;
}

export const LABELS = ['positive', 'negated', 'irrelevant', 'absent'] as const;
export type Label = (typeof LABELS)[number];

/** The result of one category of a lexicon for one note. */
export interface CategoryLabel {
  category: string;
  label: Label;
  mentions: Mention[];
}

/** A `CategoryLabel` with only one of its mentions, which is much cheaper. */
export interface CategorySummary {
  category: string;
  label: Label;
  mentionCount: number;
  /** The first mention that has `label`. */
  mention: Mention | undefined;
}

/** Returns the first of LABELS that a mention has. */
export function deriveLabel(mentions: Mention[]): Label {
  let label: Label = 'absent';
  for (const mention of mentions) {
    if (mention.label === 'positive') return 'positive';
    if (label !== 'negated') label = mention.label;
  }
  return label;
}

const HISTORICAL = MENTION_FLAGS.indexOf('historical');

/** Decodes the result of `createMentionAnnotator`, one note at a time. */
export class MentionReader {
  readonly #rules: Rules;
  readonly #values: Float64Array;
  #offset = 0;

  constructor(rules: Rules, values: Float64Array) {
    this.#rules = rules;
    this.#values = values;
  }

  /** Returns the next note's result for each category. */
  readNoteLabels(): CategoryLabel[] {
    const { categories, terms } = this.#rules;
    const labels = categories.map((category): CategoryLabel => ({ category, label: 'absent', mentions: [] }));
    for (let remaining = this.#readInteger(); remaining > 0; remaining--) {
      const { text, category } = terms[this.#readInteger()];
      labels[category].mentions.push(this.#readMention(text));
    }
    for (const result of labels) result.label = deriveLabel(result.mentions);
    return labels;
  }

  /** The same, for an annotator with `decidingOnly`. */
  readNoteSummaries(): CategorySummary[] {
    const { categories, terms } = this.#rules;
    const summaries = categories.map(
      (category): CategorySummary => ({ category, label: 'absent', mentionCount: 0, mention: undefined }),
    );
    for (let remaining = this.#readInteger(); remaining > 0; remaining--) {
      const mentionCount = this.#readInteger();
      const { text, category } = terms[this.#readInteger()];
      const summary = summaries[category];
      summary.mentionCount = mentionCount;
      summary.mention = this.#readMention(text);
      summary.label = summary.mention.label;
    }
    return summaries;
  }

  #readInteger(): number {
    return this.#values[this.#offset++] | 0;
  }

  #readCueText(): string {
    const { cueTexts, grammars } = this.#rules;
    const kind = this.#readInteger();
    const id = this.#readInteger();
    if (kind < cueTexts.length) return cueTexts[kind][id];
    const { spellings, phraseSpellings } = grammars[id];
    const wordCount = this.#readInteger();
    if (wordCount === 1) return spellings[this.#readInteger()] ?? '…';
    const words: string[] = [];
    for (let i = 0; i < wordCount; i++) words.push(spellings[this.#readInteger()] ?? '…');
    // Unlike `+`, `join` gives a flat string, without which JSON.stringify leaves its fast path.
    const text = words.join(' ');
    return phraseSpellings.get(text) ?? text;
  }

  #readMention(term: string): Mention {
    const start = this.#readInteger();
    const end = this.#readInteger();
    const value = this.#values[this.#offset++];
    const section = this.#rules.sections[this.#readInteger()];
    const label = LABELS[this.#readInteger()];
    // Unlike `push`, this allocates no spare elements.
    const triggers = new Array<Trigger>(this.#readInteger());
    let trigger: string | null = null;
    let flags = 0;
    for (let i = 0; i < triggers.length; i++) {
      const flag = this.#readInteger();
      const text = this.#readCueText();
      if ((flags & ~(1 << HISTORICAL)) === 0) trigger = text;
      flags |= 1 << flag;
      triggers[i] = {
        context: MENTION_FLAGS[flag],
        text,
        start: this.#readInteger(),
        end: this.#readInteger(),
      };
    }
    const mention: Mention = {
      term,
      start,
      end,
      section,
      label,
      negated: (flags & 1) !== 0,
      possible: (flags & 2) !== 0,
      historical: (flags & 4) !== 0,
      hypothetical: (flags & 8) !== 0,
      family: (flags & 16) !== 0,
      irrelevant: (flags & 32) !== 0,
      trigger,
      triggers,
    };
    if (!Number.isNaN(value)) mention.value = value;
    return mention;
  }
}
