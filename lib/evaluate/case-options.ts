import * as z from 'zod';
import { labelSchema } from '../labelling/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createEnumSchema, name } from '../runtime/options.js';

const group = 'Patients and admissions';

export const caseOptions = {
  by: defineOption(name, 'give one label to the notes that share a value of this column', {
    placeholder: 'column',
    group,
  }),
  aggregate: defineOption(
    createEnumSchema(['any', 'majority', 'latest']).default('any'),
    (formatOption) => `how the labels of the notes with one value of ${formatOption('by')} are combined`,
    { group },
  ),
  dateColumn: defineOption(
    name.optional(),
    (formatOption) =>
      `the column of dates or numbers that orders notes for ${formatOption('aggregate', 'latest')}`,
    { group, defaultText: 'detected by name' },
  ),
};

export const labelCasesSchema = z.strictObject({ ...labelSchema.shape, ...caseOptions });
export type LabelCasesOptions = z.input<typeof labelCasesSchema>;
export type LabelCasesSettings = z.output<typeof labelCasesSchema>;
