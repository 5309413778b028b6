export { type Distribution, distribution } from './distribution.js';
export { fit } from './fit.js';
export type { DrawOptions, FitOptions, PitmanYorOptions, SupportOptions } from './options.js';
export { pitmanYor } from './pitman-yor.js';
export type { Data } from './sample.js';
export {
  type BootstrapTest,
  type Comparison,
  type Curve,
  type Diagnostics,
  type Fit,
  type FittedModel,
  type Law,
  MODELS,
  type ModelName,
  type ModelParameters,
  type PitmanYor,
  type PowerLaw,
  type Rival,
  type Spectrum,
  type Support,
  type TestedModel,
} from './types.js';
