// The bodies of the API's responses.

import type { Estimate } from '../evaluate/agreement.js';
import type { Label, Mention } from '../labelling/mention.js';
import type { Context, ContextRule, Lexicon } from '../lexicon/lexicon.js';
import type { LexiconChange } from './requests.js';

export interface ApiResponses {
  getState: ExplorerState;
  runOperation: { state: ExplorerState; effect?: CorrectionEffect };
  listSuggestions: SuggestionList;
  describePhrase: PhraseDescription;
  getReview: Review;
  getNoteText: NoteText;
}

export interface HistoryItem {
  /** The id of the operation that applied `change`. */
  id: string;
  change: LexiconChange;
}

/** A change to the lexicon file that was not made through the explorer. */
export interface ExternalEdit {
  id: string;
  /** The phrases, categories and rules that the edit added to the file, and those that it removed. */
  added: string[];
  removed: string[];
  isReverted: boolean;
}

export interface LexiconState {
  lexicon: Lexicon;
  /** Incremented whenever `lexicon` changes. */
  revision: number;
  /** The top entries of each stack, topmost last. */
  undo: HistoryItem[];
  redo: HistoryItem[];
  /** The latest edit that has not been dismissed. */
  externalEdit?: ExternalEdit;
}

export interface ExplorerState extends LexiconState {
  fileName: string;
  noteCount: number;
  /** The ids of the most recently saved operations. */
  savedIds: string[];
  /** The sections that a rule may name. */
  sectionNames: string[];
  defaultContextRules: Record<Context, ContextRule>;
  /** Both are undefined if no sample is open. `goldError` says why the sample cannot be read now. */
  gold?: GoldSample;
  goldError?: string;
}

export interface GoldCase {
  id: string;
  judgement: boolean | null;
}

export interface GoldSample {
  fileName: string;
  category: string;
  cases: GoldCase[];
  precision: Estimate | null;
  recall: Estimate | null;
  hasUnjudgedStratum: boolean;
}

export interface NoteText {
  id: string;
  /** The parts of the text. Those at odd indices are terms. */
  segments: string[];
  isComplete: boolean;
}

export interface CorrectionEffect {
  /** The number of notes whose label changed. */
  relabelledCount: number;
  /** The number of notes in which a mention was added or removed, or changed its span or its contexts. */
  changedCount: number;
}

export interface PhraseCounts {
  /** Occurrences in the loaded notes. */
  count: number;
  noteCount: number;
}

export interface PhraseSuggestion {
  phrase: string;
  /**
   * `query` is the search query itself. `correction` is a spelling correction of a query that is not in the
   * model. `listed` is one of the category's suggestions in the lexicon.
   */
  reason: 'query' | 'correction' | 'listed' | 'neighbour' | 'variant';
  /** The query or accepted term that is nearest to `phrase`. */
  source?: { phrase: string; cosine: number };
  /** An accepted term that labelling already matches inside `phrase`. */
  containedTerm?: string;
  /** Occurrences in the loaded notes. Undefined if the concordance cannot count them. */
  count?: number;
}

export interface SuggestionList {
  rows: PhraseSuggestion[];
  /** The number of unassigned suggestions, including those that do not fit in `rows`. */
  remainingCount: number;
  /** Whether the query is missing from the model. */
  isUnknownQuery: boolean;
}

/** A passage of a note, split around a match. */
export interface Excerpt {
  id: string;
  before: string;
  match: string;
  after: string;
}

export interface PhraseDescription extends PhraseCounts {
  examples: Excerpt[];
}

/** The list of notes and the open note, both computed from the same lexicon. */
export interface Review {
  /** The number of notes with each label that pass the context and section filters. */
  counts: Record<Label, number>;
  /** The sections that contain a mention. */
  sections: string[];
  /** The number of notes that pass the filters. */
  total: number;
  /** The position of the first of `rows` among those notes. */
  offset: number;
  /** The page that contains the open note, or would contain it if it passed the filters. */
  rows: (Excerpt & { label: Label })[];
  /** The ids of `rows`, of the open note, and of the nearest note on each adjacent page, in input order. */
  navigationIds: string[];
  previousPageId?: string;
  nextPageId?: string;
  note?: ReviewedNote;
}

export interface ReviewedNote {
  id: string;
  label: Label;
  /** If `isComplete` is false, only the part around the mention at `initialIndex`. */
  text: string;
  isComplete: boolean;
  mentions: Mention[];
  /** The index in `mentions` of the mention that determines the label, or -1 if it is not among them. */
  decidingIndex: number;
  /** The index of the mention that determines the label, among those that pass the filters. */
  initialIndex: number;
}
