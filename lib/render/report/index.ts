export { writeComparisonReport } from '../comparison/document.js';
export type { ComparisonReportOptions } from '../comparison/options.js';
export { type WriteTopicReportOptions, writeTopicReport } from '../topics/report.js';
export type { ReportOptions, WriteReportOptions } from './options.js';
export { renderReport, writeReport } from './write.js';
