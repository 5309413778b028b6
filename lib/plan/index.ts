export type { PlanOptions, RateOptions } from './options.js';
export { plan } from './plan.js';
export { planFromRate } from './rate.js';
export type { Capture, Criteria, Plan, TermPlan } from './types.js';
