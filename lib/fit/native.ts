// The exports of native/binding/fit.cc and models.cc. Here an absent xmax is Infinity, and a parameter may be NaN.

import { type Job, loadAddon } from '../runtime/addon.js';
import type { ModelName } from './types.js';

export interface Domain {
  xmin: number;
  xmax: number;
  discrete: boolean;
}

/** The sufficient statistic for a power law's likelihood: `meanLog` is the mean of ln(x / xmin) over the tail. */
export interface TailStatistics extends Domain {
  meanLog: number;
}

export interface ModelFit {
  model: ModelName;
  parameters: Record<string, number>;
  freeParameters: number;
  collapsed: boolean;
  xmin: number;
  n: number;
  logLikelihood: number;
}

/** With d = ln p(reference) − ln p(rival) per observation, `logRatio` is Σ d and `squares` is Σ (d − mean d)². */
export interface LikelihoodRatio {
  logRatio: number;
  squares: number;
}

export interface RivalFit extends ModelFit {
  againstPowerLaw: LikelihoodRatio;
  againstCutOff?: LikelihoodRatio;
}

export interface RankedFit extends ModelFit {
  bic: number;
  ks: number;
}

export interface ReplicateCounts {
  exceedanceCount: number;
  fitted: number;
  drawn: number;
}

export interface TestedFit extends RankedFit {
  goodnessOfFit: ReplicateCounts;
  resampled: Record<string, Float64Array>;
  gain: number;
  againstPowerLaw: ReplicateCounts;
}

export type PowerLawFits = Record<'xmin' | 'alpha' | 'ks', Float64Array>;

export interface NativeDiagnostics {
  values: Float64Array;
  survivalCounts: Float64Array;
  candidates: PowerLawFits;
}

export interface NativeFitResult {
  xmin: number;
  alpha: number;
  ks: number;
  nTail: number;
  meanLog: number;
  logLikelihood: number;
  rivals: RivalFit[];
  ranking: RankedFit[];
  goodnessOfFit: ReplicateCounts;
  resampled: PowerLawFits;
  tested?: TestedFit;
  bestModelGoodnessOfFit: ReplicateCounts;
  outline: NativeDiagnostics;
}

interface Observations {
  values: Float64Array;
  counts: Float64Array;
  discrete: boolean;
  xmax: number;
}

export interface XminCandidates {
  /** The only candidate, if it is defined. */
  xmin: number | undefined;
  minXmin: number;
  maxXmin: number;
}

interface FitRequest extends Observations, XminCandidates {
  model: ModelName | undefined;
  ranking: boolean;
  /** The memory budget, in bytes. */
  memory: number;
  bootstraps: number;
  seed: number;
  threads: number;
}

interface PitmanYorFit {
  discount: number;
  concentration: number;
  logLikelihood: number;
  discountInterval: Float64Array;
  concentrationInterval: Float64Array;
}

/** See native/fit/model.h for the contract of each method. */
export interface NativeDistribution {
  parameters: Record<string, number>;
  logMass(x: number): number;
  logSurvival(x: number): number;
  upperQuantile(logShare: number): number;
  draw(request: { count: number; seed: number; firstBlock: number; threads: number }): Job<Float64Array>;
}

interface Exports {
  /** One progress step is one replicate of any bootstrap. `decodeFitResult` reads the result. */
  fitModels(request: FitRequest): Job<Float64Array>;
  fitPitmanYor(counts: Observations): Job<PitmanYorFit | null>;
  createModel(request: Domain & { model: ModelName; parameters: Record<string, number> }): NativeDistribution;
  drawsPerBlock: number;
  estimateAlpha(tail: TailStatistics): number;
  computeMeanLogMass(tail: TailStatistics, alpha: number): number;
  erfc(x: number): number;
}

export const loadNative = loadAddon<Exports>;
