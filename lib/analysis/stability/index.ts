export type { HalfSampleEstimate, Spread, Stability, StabilityAtSize, SubsampleFit } from './types.js';
