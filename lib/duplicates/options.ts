import * as z from 'zod';
import { idColumnOption, ungroupedOptions } from '../ingest/options.js';
import { defineOption } from '../runtime/option-metadata.js';

const { dedupeNear: _, ...selectionOptions } = ungroupedOptions;

export const duplicatesSchema = z.strictObject({
  similarity: defineOption(
    z.number('a number from 0.6 to 1').min(0.6).max(1).default(0.7),
    'the share of their word pairs that two notes must have in common',
    { placeholder: 'share' },
  ),
  idColumn: idColumnOption,
  ...selectionOptions,
});
export type DuplicatesOptions = z.input<typeof duplicatesSchema>;
