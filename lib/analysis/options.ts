import * as z from 'zod';
import { countingOptions, minSourcesOption, patientDedupeOption } from '../counts/options.js';
import { fitSchema } from '../fit/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createIntegerSchema, flag } from '../runtime/options.js';

const group = 'Fitting';

export const stabilityOptions = {
  subsamples: defineOption(
    createIntegerSchema(2, 1000).default(20),
    (formatOption) => `the number of subsamples of each size, with ${formatOption('stability')}`,
    { group },
  ),
};

export const analyzeSchema = z.strictObject({
  minSources: minSourcesOption,
  ...countingOptions,
  dedupe: patientDedupeOption,
  ...fitSchema.shape,
  minCount: defineOption(
    createIntegerSchema(1).default(2),
    'fit only words that occur at least this many times',
    { group },
  ),
  stability: defineOption(flag, 'also fit subsamples of whole notes, at several sizes', { group }),
  ...stabilityOptions,
});

export type AnalyzeOptions = z.input<typeof analyzeSchema>;
export type AnalyzeSettings = z.output<typeof analyzeSchema>;
