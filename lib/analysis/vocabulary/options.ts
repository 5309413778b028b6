import * as z from 'zod';
import { idColumnOption, ungroupedOptions } from '../../ingest/options.js';
import { defineOption } from '../../runtime/option-metadata.js';
import { proportion } from '../../runtime/options.js';
import { createTokenizerOptions } from '../../text/options.js';

export const frequenciesSchema = z.strictObject({
  ...ungroupedOptions,
  ...createTokenizerOptions('paper'),
  minShare: defineOption(
    proportion.default(0),
    'include only words that occur in at least this proportion of the notes',
  ),
});
export const tfIdfSchema = frequenciesSchema.extend({ idColumn: idColumnOption });

export type DocumentFrequenciesOptions = z.input<typeof frequenciesSchema>;
export type TfIdfOptions = z.input<typeof tfIdfSchema>;
export type FrequencySettings = z.output<typeof frequenciesSchema>;
