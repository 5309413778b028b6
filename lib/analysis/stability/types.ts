import type { ModelName } from '../../fit/types.js';

export interface SubsampleFit {
  alpha: number;
  xmin: number;
  nTail: number;
  /** The best-ranked model. */
  best: ModelName;
}

export interface Spread {
  lowest: number;
  median: number;
  highest: number;
}

export interface StabilityAtSize {
  notes: number;
  /** The mean over the subsamples. */
  tokens: number;
  /** One for each subsample that was large enough to fit. The whole corpus has exactly one. */
  fits: SubsampleFit[];
  alpha: Spread;
  xmin: Spread;
  /** The share of the fits in which each model ranked first, in descending order. */
  best: { model: ModelName; share: number }[];
}

/** How α would vary in another sample of as many patients, estimated from random halves of the patients. */
export interface HalfSampleEstimate {
  /** Without a patient column, each note counts as a patient. */
  patients: number;
  /** The number of halves that were fitted. */
  halves: number;
  /** The standard deviation of α over the halves. */
  standardError: number;
  /** The 95% confidence interval of α for a corpus of this size. */
  interval: [number, number];
}

/** How the fit varies between subsamples of whole notes. */
export interface Stability {
  /** The number of subsamples drawn at each size. */
  subsamples: number;
  /** In ascending order, up to the whole corpus. Omits a size at which no subsample could be fitted. */
  sizes: StabilityAtSize[];
  /** Null for fewer than 10 patients, or if more than a tenth of the halves are too small to fit. */
  halfSample: HalfSampleEstimate | null;
}
