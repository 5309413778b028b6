import * as z from 'zod';
import { defineOption } from '../runtime/option-metadata.js';
import { flag, name } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';

export const lexiconPathSchema = createPathSchema('the path of the lexicon file');

export const importSchema = z.strictObject({
  lexicon: defineOption(lexiconPathSchema, 'the lexicon file, which is created if it does not exist', {
    placeholder: 'file',
  }),
  category: defineOption(name.optional(), 'the category to add to', { defaultText: "the list's file name" }),
  irrelevant: defineOption(flag, 'add the terms as irrelevant phrases'),
});
export type ImportOptions = z.input<typeof importSchema>;
