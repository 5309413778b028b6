import * as z from 'zod';
import { corpusOptions, ungroupedOptions } from '../ingest/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { booleanSchema, createIntegerSchema, seed, taskOptions } from '../runtime/options.js';
import { createTokenizerOptions, sectionOptions } from '../text/options.js';
import { MAX_ORDER } from './native.js';

export const MAX_GENERATED_WORDS = 10_000_000;
/** The tokenizer for a model from another toolkit, which records none. */
export const EXTERNAL_MODEL_TOKENIZER = 'whitespace';

const { tokenizer, stopWords } = createTokenizerOptions(EXTERNAL_MODEL_TOKENIZER);
const group = "Words, for another toolkit's model";

/** These have no defaults, because the model's settings apply. */
const modelTokenizerOptions = {
  tokenizer: defineOption(tokenizer.unwrap().optional(), 'the tokenizer that the model was trained with', {
    group,
    defaultText: `the model's own, or else ${EXTERNAL_MODEL_TOKENIZER}`,
  }),
  lemmatize: defineOption(booleanSchema.optional(), 'replace nouns with their lemmas, as in training', {
    group,
  }),
  stopWords: defineOption(stopWords, 'the stop words that were excluded in training', { group }),
};
export type TokenizerOverrides = z.output<z.ZodObject<typeof modelTokenizerOptions>>;

export const ngramTrainSchema = z.strictObject({
  order: defineOption(
    createIntegerSchema(1, MAX_ORDER).default(3),
    `the maximum n-gram length, from 1 to ${MAX_ORDER}`,
  ),
  ...ungroupedOptions,
  ...createTokenizerOptions('words'),
});
export type NgramTrainOptions = z.input<typeof ngramTrainSchema>;

export const ngramFileSchema = z.strictObject(taskOptions);
export type NgramFileOptions = z.input<typeof ngramFileSchema>;

export const perplexitySchema = z.strictObject({
  ...corpusOptions,
  ...modelTokenizerOptions,
  ...sectionOptions,
});
export type PerplexityOptions = z.input<typeof perplexitySchema>;

export const generateSchema = z.strictObject({
  notes: defineOption(
    createIntegerSchema(1, MAX_GENERATED_WORDS).default(5),
    'the number of notes to generate',
  ),
  maxWords: defineOption(
    createIntegerSchema(1, MAX_GENERATED_WORDS).default(100),
    'truncate each note after this many words',
  ),
  prompt: defineOption(z.string('a string').optional(), 'begin each note with these words', {
    placeholder: 'text',
  }),
  seed,
  ...modelTokenizerOptions,
  ...taskOptions,
});
export type GenerateOptions = z.input<typeof generateSchema>;
