export const RIVALS = ['lognormal', 'exponential', 'stretched-exponential', 'truncated-power-law'] as const;
export type Rival = (typeof RIVALS)[number];

export const MODELS = ['power-law', ...RIVALS, 'two-regime', 'zipf-mandelbrot', 'yule-simon'] as const;
export type ModelName = (typeof MODELS)[number];

/** The significance level of every test. */
export const SIGNIFICANCE_LEVEL = 0.1;
/** The half-width of a normal 95% interval, in standard errors. */
export const Z_95 = 1.959963984540054;
/** Estimates from a tail with fewer observations are unreliable. */
export const MIN_RELIABLE_TAIL_SIZE = 50;
/** A tail with fewer observations gets no interval and no verdict. */
export const MIN_TESTABLE_TAIL_SIZE = 10;

/** A sample in which `values[i]` occurs `counts[i]` times. */
export interface Spectrum {
  values: ArrayLike<number>;
  counts: ArrayLike<number>;
}

/** A parameter without a finite value is null, such as μ of a collapsed lognormal. */
export type ModelParameters = Record<string, number | null>;

export interface PowerLaw {
  xmin: number;
  alpha: number;
  /** The Kolmogorov–Smirnov distance D between the tail and the law. */
  ks: number;
  /** The number of observations ≥ xmin. */
  nTail: number;
  logLikelihood: number;
}

/** A rival, fitted on the power law's tail and tested against it. */
export interface Comparison {
  parameters: ModelParameters;
  logLikelihood: number;
  /** R, the power law's log-likelihood minus the rival's. A negative value favours the rival. */
  logRatio: number;
  /** Vuong's statistic: R divided by its standard error. */
  z: number;
  p: number;
  /** Whether the maximum-likelihood fit is the family's Pareto limit. */
  collapsed: boolean;
  /** Always `neither` for a tail of fewer than 10 observations. */
  favours: 'power-law' | Rival | 'neither';
  /**
   * Vuong's test against the power law with a cut-off, only for a rival with a higher likelihood than that law.
   * `logRatio` is the cut-off's log-likelihood minus the rival's.
   */
  againstCutOff?: { logRatio: number; z: number; p: number };
}

/** The complete specification of one distribution. */
export interface Law {
  model: ModelName;
  parameters: ModelParameters;
  xmin: number;
  xmax: number | null;
  discrete: boolean;
}

export interface FittedModel extends Law {
  /** The number of observations ≥ xmin. */
  n: number;
  logLikelihood: number;
  /** k in BIC = k·ln n − 2·logLikelihood. */
  freeParameters: number;
  bic: number;
  ks: number;
  /** Whether the maximum-likelihood fit is a pure power law, or its discretized form. */
  collapsed: boolean;
}

/** The outcome of a bootstrap test. `degenerate` replicates could not be fitted, and are excluded from p. */
export interface BootstrapTest {
  p: number;
  replicates: number;
  degenerate: number;
}

/** The model that the option `model` names, fitted from a fixed `xmin` or else from the smallest value. */
export interface TestedModel extends FittedModel {
  /** Null in the same cases as that of `Fit`, as are `intervals` and `againstOneRegime`. */
  goodnessOfFit: BootstrapTest | null;
  /** The central 95% of the bootstrap estimates. A bound that is not finite is null. */
  intervals: { parameters: Record<string, [number | null, number | null]>; degenerate: number } | null;
  /** Only for `two-regime`: its log-likelihood `gain` over a single power law, and the p-value of that gain. */
  againstOneRegime: (BootstrapTest & { gain: number }) | null;
}

export interface Curve {
  x: number[];
  y: number[];
}

/** Plot data, downsampled to a few hundred points per curve. Each CCDF is P(X ≥ x) among all n observations. */
export interface Diagnostics {
  empirical: Curve;
  /** The power law and its rivals, for x ≥ xmin. */
  tail: Record<'power-law' | Rival, Curve>;
  /** The models of the ranking. */
  whole: Partial<Record<ModelName, Curve>>;
  /** The fit at a subset of the xmin candidates, including the selected one. */
  scan: { xmin: number[]; alpha: number[]; ks: number[] };
  /** The estimates from the first 1,000 resamples. */
  bootstrap: { xmin: number[]; alpha: number[] };
  /** The tail's log-likelihood (y) against α (x). */
  likelihood: Curve;
}

export type Support = 'none' | 'moderate' | 'good' | 'with cut-off';

export interface Fit {
  /** The number of observations fitted. */
  n: number;
  /** The numbers of excluded observations: zeros, values < `minCount` and values > `xmax`. */
  dropped: { zeros: number; belowMinCount: number; aboveXmax: number };
  discrete: boolean;
  /** The upper bound of every model's support. */
  xmax: number | null;
  powerLaw: PowerLaw;
  /** False for a tail of fewer than 50 observations. */
  reliable: boolean;
  /**
   * Null without bootstraps, for a tail of fewer than 10 observations, or if every replicate is degenerate, as
   * are `intervals` and `support`.
   */
  goodnessOfFit: BootstrapTest | null;
  /** The central 95% of the bootstrap estimates. */
  intervals: { alpha: [number, number]; xmin: [number, number]; degenerate: number } | null;
  comparisons: Record<Rival, Comparison>;
  support: Support | null;
  /** Every model, fitted from the smallest value, in ascending order of BIC. Empty with `ranking: false`. */
  ranking: FittedModel[];
  /**
   * The goodness-of-fit test of `ranking[0]`, which stops at 100 replicates if p is far from 0.10. Null without
   * bootstraps or a ranking, for fewer than 10 observations, or if the sample is too large to simulate.
   */
  bestModelGoodnessOfFit: BootstrapTest | null;
  /** Only with the option `model`. */
  model?: TestedModel;
  /** Only with the option `diagnostics`. */
  diagnostics?: Diagnostics;
}

/** The maximum-likelihood Pitman–Yor process for a partition of tokens into words. */
export interface PitmanYor {
  discount: number;
  concentration: number;
  logLikelihood: number;
  /** 95% profile-likelihood intervals. */
  intervals: { discount: [number, number]; concentration: [number, number] };
}
