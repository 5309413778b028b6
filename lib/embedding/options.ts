import * as z from 'zod';
import { ungroupedOptions } from '../ingest/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import {
  booleanSchema,
  createIntegerSchema,
  positiveNumber,
  proportion,
  seed,
  taskOptions,
} from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { createTokenizerOptions, tokenizeSchema } from '../text/options.js';

export const DEFAULT_NEIGHBOUR_COUNT = 50;
export const DEFAULT_MIN_SOURCES = 5;

const group = 'Training';

/** The training settings that the sidecar file records. */
export const trainingSchema = z.object({
  phrases: defineOption(booleanSchema.default(true), 'join words into phrases', { group }),
  phraseThreshold: defineOption(
    positiveNumber.default(100),
    'the minimum score of a phrase; lower values give more phrases',
    { group },
  ),
  dimensions: defineOption(createIntegerSchema(2, 1000).default(100), 'the length of each vector', { group }),
  window: defineOption(
    createIntegerSchema(1, 100).default(10),
    'the maximum number of context terms on each side',
    { group },
  ),
  minCount: defineOption(createIntegerSchema(1, 2 ** 31).default(5), 'exclude terms with fewer occurrences', {
    group,
  }),
  negatives: defineOption(
    createIntegerSchema(1, 100).default(5),
    'the number of negative samples per window',
    { group },
  ),
  subsample: defineOption(
    proportion.default(1e-3),
    'downsample terms whose relative frequency exceeds this; 0 keeps all',
    { group },
  ),
  epochs: defineOption(createIntegerSchema(1, 10_000).default(5), 'the number of passes over the notes', {
    group,
  }),
  rate: defineOption(
    z.number('a number above 0 and at most 1').positive().max(1).default(0.025),
    'the initial learning rate, which decays linearly',
    { group },
  ),
  seed,
});
export type EmbedTrainingSettings = z.output<typeof trainingSchema>;

export const embedSchema = z.strictObject({
  out: defineOption(
    createPathSchema('the path of the model file'),
    "the model file to write, in word2vec's binary format",
    { placeholder: 'model', shortName: 'o' },
  ),
  ...ungroupedOptions,
  ...createTokenizerOptions('words'),
  ...trainingSchema.shape,
});
export type EmbedOptions = z.input<typeof embedSchema>;
export type EmbedSettings = z.output<typeof embedSchema>;

/** The options of every function that loads a model. */
export const modelOptions = {
  tokenizer: defineOption(
    tokenizeSchema.optional(),
    'required if the model was trained with a custom tokenizer function',
    { libraryOnly: true },
  ),
  signal: taskOptions.signal,
  onProgress: taskOptions.onProgress,
};

export const readEmbeddingSchema = z.strictObject(modelOptions);
export type ReadEmbeddingOptions = z.input<typeof readEmbeddingSchema>;

export const similarSchema = z.strictObject({
  top: defineOption(
    createIntegerSchema(1, 10_000).default(DEFAULT_NEIGHBOUR_COUNT),
    'the number of nearest terms to list',
  ),
  minSources: defineOption(
    createIntegerSchema(1, 32).default(DEFAULT_MIN_SOURCES),
    'list only terms that occur for this many patients; 1 lists every term',
  ),
  ...modelOptions,
});
export type SimilarOptions = z.input<typeof similarSchema>;
