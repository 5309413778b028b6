import type { IngestStatistics } from '../ingest/statistics.js';

export const PRIORS = ['dirichlet', 'pitman-yor'] as const;
export type TopicPrior = (typeof PRIORS)[number];

export interface Topic {
  /** Its number, from 1, in descending order of `share`. */
  topic: number;
  /** Its most frequent words among those that pass the privacy rule. */
  words: string[];
  /** Its share of the tokens that were drawn from a topic. */
  share: number;
  /** The mean NPMI of its top ten words, listed or not. Null if it has fewer than two words. */
  coherence: number | null;
  alpha: number;
}

export interface ConvergencePoint {
  iteration: number;
  logLikelihoodPerToken: number;
}

/** The measures of the model with one number of topics. */
export interface TopicCandidate {
  topicCount: number;
  /** The joint log-likelihood of the words and the sampler's last state, divided by the number of tokens. */
  logLikelihoodPerToken: number;
  /** The mean of the topics' coherence, from -1 to 1. */
  coherence: number | null;
  /** Of the held-out notes, by document completion. Null without `holdout`. */
  perplexity: number | null;
  convergence: ConvergencePoint[];
}

export interface GroupPrevalence {
  /** A name that fails the privacy rule is replaced by a number. */
  group: string;
  notes: number;
  /** By topic: the mean proportion in the group's training notes. */
  shares: number[];
}

/** The result of training. It is safe to share: its words and group names pass the privacy rule. */
export interface TopicSummary extends TopicCandidate {
  notes: IngestStatistics;
  /** These two exclude copies, and notes without a word of the vocabulary. */
  trainingNotes: number;
  heldOutNotes: number;
  /** The number of tokens in the training notes. */
  tokens: number;
  vocabularySize: number;
  prior: TopicPrior;
  iterations: number;
  seed: number;
  beta: number;
  /** These two are null under the Dirichlet prior. */
  discount: number | null;
  concentration: number | null;
  topics: Topic[];
  /** One for each number in `topics`. The model has the least perplexity or, without one, the most coherence. */
  candidates: TopicCandidate[];
  /** Empty without `groupBy`. */
  groups: GroupPrevalence[];
  /** Whether only common words are listed, because the patients could not be distinguished. */
  commonWordsOnly: boolean;
}
