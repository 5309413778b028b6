import * as z from 'zod';
import { taskOptions } from '../../runtime/options.js';
import { png } from '../report/options.js';

export const COMPARISON_FILE_NAME = 'comparison.json';

export const comparisonReportSchema = z.strictObject({ png, signal: taskOptions.signal });
export type ComparisonReportOptions = z.input<typeof comparisonReportSchema>;
