import * as z from 'zod';
import { defineOption } from '../../runtime/option-metadata.js';
import { flag, name, seed, taskOptions } from '../../runtime/options.js';

export const png = defineOption(flag, "also write the report's figures as PNG images");

export const reportSchema = z.strictObject({
  name: defineOption(
    name.default('The data'),
    'the name of the data; applies only to a Fit, which records none',
  ),
  seed: defineOption(seed, 'the seed that the report states; applies only to a Fit, which records none'),
  signal: taskOptions.signal,
});
export type ReportOptions = z.input<typeof reportSchema>;

export const writeReportSchema = z.strictObject({ ...reportSchema.shape, png });
export type WriteReportOptions = z.input<typeof writeReportSchema>;
