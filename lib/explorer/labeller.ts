import { createCategoryFinder, type MentionFinder } from '../labelling/find.js';
import { iterateLabelPages } from '../labelling/label.js';
import { type Label, MENTION_FLAGS, type Mention } from '../labelling/mention.js';
import type { RuleOptions } from '../labelling/rules.js';
import { type Lexicon, parseLexicon } from '../lexicon/lexicon.js';
import { toPhraseKey } from '../lexicon/phrases.js';
import { LexitailError } from '../runtime/errors.js';
import { requireCategory } from './changes.js';
import type { NoteTexts } from './notes.js';

/** The runs before and after a correction, one for another category, and one for a phrase. */
const MAX_CACHED_RUNS = 4;
const TERMS_CATEGORY = 'terms';

/** The fields of a mention that filters and comparisons need. `flags` has a bit for each of MENTION_FLAGS. */
export type MentionSummary = Pick<Mention, 'start' | 'end' | 'section' | 'label'> & { flags: number };

/** The notes that have a mention, by index. Every other note is absent. */
export type LabelledNotes = Map<number, { label: Label; mentions: MentionSummary[] }>;

export type LabellerSettings = RuleOptions & { threads: number; signal: AbortSignal };

interface LabellingRun {
  notesByCategory: Promise<Map<string, LabelledNotes>>;
  controller: AbortController;
}

export function summarizeMention(mention: Mention): MentionSummary {
  const { start, end, section, label } = mention;
  const flags = MENTION_FLAGS.reduce((mask, flag, bit) => (mention[flag] ? mask | (1 << bit) : mask), 0);
  return { start, end, section, label, flags };
}

function createTermLexicon(terms: string[], irrelevant: string[] = []): Lexicon {
  return parseLexicon({ categories: { [TERMS_CATEGORY]: { terms, irrelevant } } });
}

/** Labels the loaded notes as `mine label` does, and caches the latest results. */
export class NoteLabeller {
  readonly texts: NoteTexts;
  readonly #settings: LabellerSettings;
  /** In order of last use. */
  readonly #runs = new Map<string, LabellingRun>();

  constructor(texts: NoteTexts, settings: LabellerSettings) {
    this.texts = texts;
    this.#settings = settings;
  }

  findNoteMentions(lexicon: Lexicon, category: string, noteIndex: number): Mention[] {
    requireCategory(lexicon, category);
    using findMentions = createCategoryFinder(lexicon, category, this.#settings);
    return findMentions(this.texts.getText(noteIndex));
  }

  /** Returns a finder of `terms` that reads no contexts. The caller must dispose it. */
  createTermFinder(terms: string[], irrelevant?: string[]): MentionFinder {
    const options = { ...this.#settings, termsOnly: true };
    return createCategoryFinder(createTermLexicon(terms, irrelevant), TERMS_CATEGORY, options);
  }

  /** Returns the notes in which labelling would match `phrase` if it were a term. */
  async findPhrase(phrase: string): Promise<LabelledNotes> {
    return (await this.labelNotes(createTermLexicon([phrase]), [TERMS_CATEGORY], true))[0];
  }

  /** Labels every note, in one pass, and returns the result for each of `categories`. */
  async labelNotes(
    lexicon: Lexicon,
    categories: string[],
    termsOnly = this.#settings.termsOnly,
  ): Promise<LabelledNotes[]> {
    // Lists without an effect on labels are emptied, so that changing them does not invalidate the cache.
    const entries = categories.map((name) => [
      name,
      { ...requireCategory(lexicon, name), skipped: [], suggested: [] },
    ]);
    const relevantLexicon = { ...lexicon, categories: Object.fromEntries(entries) };
    const key = JSON.stringify([relevantLexicon, termsOnly]);
    const run = this.#runs.get(key) ?? this.#startRun(relevantLexicon, termsOnly);
    this.#runs.delete(key);
    this.#runs.set(key, run);
    for (const [oldKey, { controller }] of [...this.#runs].slice(0, -MAX_CACHED_RUNS)) {
      controller.abort(new LexitailError('BAD_VALUE', 'later requests interrupted the labelling; retry'));
      this.#runs.delete(oldKey);
    }
    const notesByCategory = await run.notesByCategory;
    return categories.map((name) => notesByCategory.get(name) ?? new Map());
  }

  #startRun(lexicon: Lexicon, termsOnly?: boolean): LabellingRun {
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, this.#settings.signal]);
    return {
      controller,
      notesByCategory: this.#collectLabels(lexicon, { ...this.#settings, termsOnly, signal }),
    };
  }

  async #collectLabels(lexicon: Lexicon, settings: LabellerSettings): Promise<Map<string, LabelledNotes>> {
    const notesByCategory = new Map<string, LabelledNotes>();
    // Labelling refuses a lexicon without terms.
    if (
      !Object.values(lexicon.categories).some(
        ({ terms, measures }) => terms.some(toPhraseKey) || measures.length > 0,
      )
    )
      return notesByCategory;
    for await (const { rows } of iterateLabelPages(this.texts, { ...settings, lexicon })) {
      for (const { id, category, label, mentions } of rows) {
        if (mentions.length === 0) continue;
        // Notes without an id column are numbered from 1.
        notesByCategory
          .getOrInsertComputed(category, () => new Map())
          .set(Number(id) - 1, { label, mentions: mentions.map(summarizeMention) });
      }
    }
    return notesByCategory;
  }
}
