export { listFindings } from './findings.js';
export type { CorpusFinding, Finding, FindingSubject, FitFinding, RatioTest, SummaryScope } from './types.js';
