export type { Agreement, Estimate } from './agreement.js';
export type { LabelCasesOptions } from './case-options.js';
export { type CodeComparison, type Evaluation, evaluate } from './evaluate.js';
export type { GoldComparison } from './gold.js';
export { type CaseRow, labelCases } from './label-cases.js';
export type { EvaluateOptions } from './options.js';
export { type ReviewRow, type ReviewSample, sampleForReview } from './sample.js';
export type { SampleOptions } from './sample-options.js';
