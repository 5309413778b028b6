import * as z from 'zod';
import { readerOptions, selectionOptions } from '../ingest/options.js';
import type { SelectionSettings } from '../ingest/selection.js';
import { OptionError } from '../runtime/errors.js';
import { defineOption, type OptionShape } from '../runtime/option-metadata.js';
import { booleanSchema, createIntegerSchema, flag, name, taskOptions } from '../runtime/options.js';
import { pathSchema } from '../runtime/path.js';
import { createTokenizerOptions, sectionOptions } from '../text/options.js';

/** The options that apply only while notes are being read. */
export const countingOptions = {
  ...readerOptions,
  ...selectionOptions,
  ...createTokenizerOptions('paper'),
  sensitivity: defineOption(flag, 'also count with the spacy tokenizer, and with lemmas and no stop words', {
    group: 'Words',
  }),
  ...sectionOptions,
};

export const minSourcesOption = defineOption(
  createIntegerSchema(1, 32).default(5),
  'list only words that occur for this many patients; 1 lists every word',
);

/** For a call whose statistics copies would distort. */
export const patientDedupeOption = defineOption(
  booleanSchema.optional().transform((dedupe) => dedupe ?? ('patient' as const)),
  'keep only the first of identical notes in a group, even of different patients',
  {
    group: 'Selection',
    defaultText: 'the first for each patient',
    falseDescription: 'keep every copy of a note',
  },
);

export const countSchema = z.strictObject({
  shard: defineOption(
    name.optional(),
    'the name of this part of a corpus, for merge; a named part may have no notes',
  ),
  ...countingOptions,
  ...taskOptions,
});
export type CountOptions = z.input<typeof countSchema>;
export type ParsedCountOptions = Omit<z.output<typeof countSchema>, 'dedupe'> &
  Pick<SelectionSettings, 'dedupe'>;

export const mergeSchema = z.strictObject({
  replaceWith: defineOption(
    z.array(pathSchema, 'an array of paths of counts files').default([]),
    'a counts file that replaces the parts with its shard name',
    { placeholder: 'file' },
  ),
  ...taskOptions,
});
export type MergeOptions = z.input<typeof mergeSchema>;

export const DEFAULT_DATASET = { section: 'all', variant: 'main' };

/** Select one data set of a count. The schemas have no defaults, so that callers can detect an unset option. */
export const datasetOptions = {
  section: defineOption(name.optional(), 'the section of the data set', {
    group: 'Data set',
    defaultText: DEFAULT_DATASET.section,
  }),
  group: defineOption(name.optional(), 'the group of the data set, if there are several', {
    group: 'Data set',
  }),
  variant: defineOption(name.optional(), 'the variant of the data set', {
    group: 'Data set',
    defaultText: DEFAULT_DATASET.variant,
  }),
};

/** Throws if `given`, the options of a call on counts, sets one of `noteOptions` that needs the notes. */
export function assertNoNoteOptions(given: Record<string, unknown>, noteOptions: OptionShape): void {
  // The declaration that each note is from a different patient needs no second pass.
  const applicable = ['seed', 'onIgnoredInput', ...(given.patientColumn === false ? ['patientColumn'] : [])];
  const option = Object.keys(noteOptions).find(
    (key) => given[key] !== undefined && !applicable.includes(key),
  );
  if (option)
    throw new OptionError(option, 'cannot apply to notes that are counted already; pass it to count');
}
