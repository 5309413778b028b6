import * as z from 'zod';
import { labelSchema, lexiconSourceSchema, rowOptions } from '../labelling/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createIntegerSchema, flag, name } from '../runtime/options.js';

// A sample of a sample would have the weights of the wrong population.
const { lexicon: _lexicon, category: _category, sample: _sample, ...labelOptions } = labelSchema.shape;

export const sampleSchema = z.strictObject({
  size: defineOption(
    createIntegerSchema(1, 1_000_000).default(50),
    'the number of notes to draw of each label',
  ),
  lexicon: defineOption(lexiconSourceSchema.optional(), 'read notes, and label them with this lexicon', {
    placeholder: 'file',
    defaultText: 'the inputs are labels',
  }),
  category: defineOption(name.optional(), 'the category to sample, if there are several'),
  snippets: defineOption(flag, 'add the sentence that decided each label, which is patient data'),
  ...labelOptions,
  keep: defineOption(
    rowOptions.keep.refine(
      (names) => !names.some((column) => /^(weight|gold|snippet|strata)$/i.test(column)),
      'a list of columns whose names differ from those of the output columns',
    ),
    'the input columns to copy to the rows',
  ),
});
export type SampleOptions = z.input<typeof sampleSchema>;
export type SampleSettings = z.output<typeof sampleSchema>;
