export { compareCorpora } from './compare.js';
export type { CompareOptions } from './options.js';
export type {
  AlphaDifference,
  ComparisonSource,
  CorpusComparison,
  Difference,
  DistinguishingWord,
  Divergence,
  DivergentWord,
  GroupComparison,
} from './types.js';
