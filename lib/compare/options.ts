import * as z from 'zod';
import { minSourcesOption, patientDedupeOption } from '../counts/options.js';
import { readerOptions, selectionOptions } from '../ingest/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { booleanSchema, createIntegerSchema, name, taskOptions } from '../runtime/options.js';
import { createTokenizerOptions, sectionOptions } from '../text/options.js';

const group = 'Tests';

/** The options that apply only while notes are being read. */
export const noteOptions = {
  ...readerOptions,
  ...selectionOptions,
  dedupe: patientDedupeOption,
  sample: defineOption(
    createIntegerSchema(1).optional(),
    'keep a uniform sample of this many matching notes; of each input, if the inputs are the groups',
    { group: 'Selection' },
  ),
  groupBy: defineOption(name.optional(), 'compare the values of this column', {
    placeholder: 'column',
    group: 'Selection',
    defaultText: 'each input is a group',
  }),
  ...createTokenizerOptions('paper'),
  headers: sectionOptions.headers,
};

export const compareSchema = z.strictObject({
  minSources: minSourcesOption,
  ...noteOptions,
  sections: defineOption(
    sectionOptions.sections,
    'the sections to compare besides the whole notes: comma-separated names, "all" or "none"',
    { defaultText: 'none' },
  ),
  permutations: defineOption(createIntegerSchema(19, 1_000_000).default(1000), 'the number of permutations', {
    group,
  }),
  xmin: defineOption(
    createIntegerSchema(1, 1_000_000_000).optional(),
    'the smallest word count in the tails whose α is compared',
    { group, defaultText: 'found by the scan' },
  ),
  diagnostics: defineOption(booleanSchema.default(true), "include what a report's figures need", {
    libraryOnly: true,
  }),
  ...taskOptions,
});

export type CompareOptions = z.input<typeof compareSchema>;
export type CompareSettings = z.output<typeof compareSchema>;
