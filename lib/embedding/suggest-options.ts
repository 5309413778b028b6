import * as z from 'zod';
import { readerOptions, selectionOptions } from '../ingest/options.js';
import { lexiconPathSchema } from '../lexicon/options.js';
import { defineOption, setTypeName } from '../runtime/option-metadata.js';
import { createIntegerSchema, name, taskOptions } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { Embedding } from './embedding.js';
import { modelOptions } from './options.js';

const MODEL_EXPECTATION = 'an Embedding or the path of a model file';

const embeddingSchema = setTypeName(
  z.custom<Embedding>((value) => value instanceof Embedding, MODEL_EXPECTATION),
  'Embedding',
);

const { patientColumn: _, ...articleOptions } = readerOptions;

export const suggestSchema = z.strictObject({
  term: defineOption(name, 'the name of the condition that the articles describe', { placeholder: 'term' }),
  model: defineOption(
    z.union([createPathSchema(MODEL_EXPECTATION), embeddingSchema], MODEL_EXPECTATION),
    "the embedding: a model from mine embed, or any in word2vec's formats",
    { placeholder: 'file' },
  ),
  top: defineOption(createIntegerSchema(1, 10_000).optional(), 'the number of terms to suggest', {
    defaultText: 'chosen by BIC',
  }),
  lexicon: defineOption(
    lexiconPathSchema.optional(),
    'the lexicon file to add the suggestions to, which is created if it does not exist',
    { placeholder: 'file' },
  ),
  category: defineOption(name.optional(), 'the category to add to', { defaultText: 'the term' }),
  ...articleOptions,
  where: selectionOptions.where,
  threads: taskOptions.threads,
  ...modelOptions,
});
export type SuggestOptions = z.input<typeof suggestSchema>;
export type SuggestSettings = z.output<typeof suggestSchema>;
