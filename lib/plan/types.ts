import type { IngestStatistics } from '../ingest/statistics.js';

/** One value for each definition of capturing a set of terms. */
export interface Criteria {
  /** The probability of capturing a term, averaged over the terms' occurrences. */
  tokenWeighted: number;
  /** The same probability, averaged over the terms. */
  meanOverTerms: number;
  /** The same probability for the rarest term, and therefore a lower bound for each term separately. */
  everyTerm: number;
  /** A lower bound on the probability that one sample captures all terms. */
  allTerms: number;
}

/** The capture probabilities of a sample of `documents` notes. */
export interface Capture extends Criteria {
  documents: number;
}

export interface TermPlan {
  term: string;
  /** The number of notes that contain the term. */
  notes: number;
  occurrences: number;
  /** The required sample size under the exact model. Null if `notes` is less than `atLeast`. */
  documents: number | null;
  /** The required sample size under the Poisson model. Null if `occurrences` is 0. */
  poissonDocuments: number | null;
}

/** The sample size that `everyTerm` requires without the `dropped` rarest terms. */
export interface DropStep {
  dropped: number;
  /** The note count of the rarest remaining term, or its occurrence count under Juckett's method. */
  minFrequency: number;
  /** The share of the terms' occurrences that remains. */
  tokenShare: number;
  documents: number;
}

export interface GrowthPoint {
  documents: number;
  /** The expected number of distinct words in `documents` notes. */
  types: number;
  /** The share of unseen notes' tokens that those words are expected to cover. */
  coverage: number;
  /** Whether `documents` exceeds the corpus size. */
  extrapolated: boolean;
}

export interface VocabularyGrowth {
  tokens: number;
  types: number;
  /** The share of unseen notes' tokens that the corpus's words are expected to cover. */
  coverage: number;
  growth: GrowthPoint[];
}

export interface JuckettBreakdown {
  /** The token-weighted capture probability of the planned sample under the exact model. */
  exactCapture: number;
  /** Pⱼ at the planned size, and bⱼ, for each term length in characters. */
  lengths: { length: number; terms: number; occurrences: number; capture: number }[];
}

export interface Plan {
  /** The required sample size under `criterion`. */
  documents: number;
  /** `everyTerm` for a list under the exact method, and otherwise `tokenWeighted`. */
  criterion: keyof Criteria;
  method: 'exact' | 'juckett';
  probability: number;
  atLeast: number;
  notes: IngestStatistics;
  /** The required sample size under each criterion. */
  criteria: Criteria;
  /** The numbers of distinct terms that the criteria cover, and that occur in fewer than `atLeast` notes. */
  planned: number;
  unreachable: number;
  /** Whether the terms come from the option `terms` rather than from the notes. */
  listed: boolean;
  /** The listed terms in order, or else the words in at least `minSources` sources, by descending count. */
  terms: TermPlan[];
  /** Whether `terms` has only common words, because the patients could not be distinguished. */
  commonWordsOnly: boolean;
  dropping: DropStep[];
  curve: Capture[];
  juckett: JuckettBreakdown | null;
  vocabulary: VocabularyGrowth;
}
