import type { Estimate } from '../evaluate/agreement.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Label } from '../labelling/mention.js';
import type { RuleOptions } from '../labelling/rules.js';
import type { Lexicon } from '../lexicon/lexicon.js';

export const LEARNERS = ['anchor', 'forest', 'svm'] as const;
export type Learner = (typeof LEARNERS)[number];

export const FEATURE_KINDS = ['words', 'topics', 'valence'] as const;
export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** A feature that predicts the category, and so is a candidate term for the lexicon. */
export interface Suggestion {
  term: string;
  /** The feature's contribution to the log-odds that a note has an anchor, or its weight in an SVM. */
  weight: number;
  notes: number;
}

/** How many of the notes that the lexicon gives one label the classifier finds positive, at a threshold of 0.5. */
export interface LabelAgreement {
  label: Label;
  notes: number;
  predicted: number;
  /** From the other words alone, with the mentions hidden. Null except for the anchor learner. */
  predictedFromContext: number | null;
}

/** Held-out AUCs with 95% intervals, which allow for the dependence of a patient's notes. */
export interface CrossValidation {
  /** The number of patients, or of distinct texts, that the folds and the intervals treat as independent. */
  groups: number;
  /** Of the model with the text and any covariates. */
  auc: Estimate;
  /** Of a model with the covariates alone. Null without covariates. */
  covariatesAuc: Estimate | null;
  /** `auc` less `covariatesAuc`. */
  gain: Estimate | null;
}

/** Training statistics. Fields that apply only to other learners are null. */
export interface Training {
  learner: Learner;
  category: string;
  notes: IngestStatistics;
  /** The number of notes with an anchor, or with a positive label. */
  positives: number;
  /** The number of notes that the model was fitted on. */
  fitted: number;
  /** The number of features of the text. */
  features: number;
  trees: number | null;
  penalty: number | null;
  /** The estimated proportion of true cases that have an anchor. */
  calibration: number | null;
  /** The held-out AUC for predicting whether a note has an anchor, or an SVM's label; 0.5 is chance. */
  auc: number | null;
  crossValidation: CrossValidation | null;
  /** How each covariate was binned. A category's values are not listed, because they may identify a patient. */
  covariates: { column: string; type: 'number' | 'category'; bins: number }[];
  /** By the lexicon's label; null without a lexicon. Held out, except for a forest. */
  agreement: LabelAgreement[] | null;
  suggestions: Suggestion[] | null;
  /** Whether `suggestions` has only common words, because the patients could not be distinguished. */
  commonWordsOnly: boolean;
}

/**
 * The bins of a column. Bin 0 is for missing values. A number's bin is 1 plus the count of `breaks` below it. A
 * category's bin is 2 plus its index in `levels`, or 1 if it is not among them.
 */
export type Binning = { breaks: number[] } | { levels: string[] };

export function countBins(binning: Binning): number {
  return 2 + ('breaks' in binning ? binning.breaks : binning.levels).length;
}

/** `weights` has the contribution of each bin to the log-odds. */
export type Covariate = Binning & { column: string; weights: number[] };

/** A trained model. It contains words from the notes, and is as sensitive as they are. */
export interface Classifier extends RuleOptions {
  /** The version of its file format. A version 1 classifier does not use negated mentions as evidence. */
  version: 1 | 2;
  learner: Learner;
  category: string;
  /** The category's terms, and the triggers. */
  lexicon: Lexicon;
  /** The columns that an SVM reads beside the text. */
  covariates: Covariate[];
  /** docs/classifier-file.md specifies the layout of `features` and `parameters`. */
  features: Uint8Array;
  parameters: Uint8Array;
}
