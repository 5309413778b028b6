import * as z from 'zod';
import { modelOptions } from '../embedding/options.js';
import { idColumnOption, sourceSchema, ungroupedOptions } from '../ingest/options.js';
import { languageOptions } from '../labelling/options.js';
import { lexiconPathSchema } from '../lexicon/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createIntegerSchema } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { sectionOptions } from '../text/options.js';

export const exploreSchema = z.strictObject({
  lexicon: defineOption(
    lexiconPathSchema,
    'the lexicon file to which every change is saved; created if it does not exist',
    { placeholder: 'file' },
  ),
  notes: defineOption(
    sourceSchema,
    'the notes for examples and review: files or directories; - is standard input',
    { placeholder: 'inputs', variadic: true },
  ),
  gold: defineOption(
    createPathSchema('the path of a sample file').optional(),
    'a sample from `mine sample` to judge; the judgements are saved in its gold column',
    { placeholder: 'file' },
  ),
  port: defineOption(
    createIntegerSchema(0, 65_535).default(0),
    'the port, on the loopback interface only; 0 selects a free port',
  ),
  idColumn: idColumnOption,
  headers: sectionOptions.headers,
  ...languageOptions,
  ...ungroupedOptions,
  ...modelOptions,
});
export type ExploreOptions = z.input<typeof exploreSchema>;
