import * as z from 'zod';
import { idColumnOption, readerOptions, sourceSchema } from '../ingest/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { booleanSchema, flag, name, taskOptions } from '../runtime/options.js';

const { inputFormat, delimiter, dialect, encoding } = readerOptions;
const { signal, onProgress } = taskOptions;

/** Declares the option that lists the positive values of the column named by `columnOption`. */
export function definePositiveOption(columnOption: string): z.ZodDefault<z.ZodArray<typeof name>> {
  return defineOption(
    z.array(name, 'a list of values').default([]),
    (formatOption) => `the values of ${formatOption(columnOption)} that are positive`,
    { placeholder: 'value' },
  );
}

export const evaluateSchema = z.strictObject({
  column: defineOption(name.default('label'), 'the column to evaluate'),
  category: defineOption(name.optional(), 'the category to evaluate, if the labels have several'),
  goldColumn: defineOption(name.optional(), 'the column that contains the true labels'),
  gold: defineOption(
    sourceSchema.optional(),
    (formatOption) => `the table that contains ${formatOption('goldColumn')}`,
    { placeholder: 'file', defaultText: 'the labels' },
  ),
  positive: definePositiveOption('goldColumn'),
  partial: defineOption(flag, 'exclude gold rows that have no label'),
  weights: defineOption(booleanSchema.default(true), 'weight a gold standard that is stratified by label'),
  codeColumn: defineOption(name.optional(), 'the column that contains diagnosis codes'),
  codes: defineOption(
    z
      .array(name, 'a list of code patterns')
      .default([])
      .transform((lists) => lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean)),
    'comma-separated patterns of the positive codes, such as "250.*,V58.67"',
    { placeholder: 'patterns' },
  ),
  coded: defineOption(
    sourceSchema.optional(),
    (formatOption) => `the table that contains ${formatOption('codeColumn')}`,
    { placeholder: 'file', defaultText: 'the labels' },
  ),
  idColumn: idColumnOption,
  by: defineOption(
    name.optional(),
    'evaluate admissions or patients, by this column: each is positive if any of its notes is',
    { placeholder: 'column' },
  ),
  inputFormat,
  delimiter,
  dialect,
  encoding,
  signal,
  onProgress,
});
export type EvaluateOptions = z.input<typeof evaluateSchema>;
export type EvaluateSettings = z.output<typeof evaluateSchema>;
