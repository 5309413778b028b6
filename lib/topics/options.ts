import * as z from 'zod';
import { corpusOptions, createKeepOption, idColumnOption, ungroupedOptions } from '../ingest/options.js';
import { defineOption, setTypeName } from '../runtime/option-metadata.js';
import { booleanSchema, createEnumSchema, createIntegerSchema, flag } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { createTokenizerOptions, tokenizeSchema, wordOptions } from '../text/options.js';
import type { TopicModel } from './model.js';
import { PRIORS } from './summary.js';

const MAX_TOPIC_COUNT = 10_000;
const TOPICS_EXPECTATION = `an integer from 2 to ${MAX_TOPIC_COUNT}, or a list of them`;
const MODEL_EXPECTATION = 'a topic model or the path of its file';

const group = 'Training';
const topicCountSchema = z.int(TOPICS_EXPECTATION).min(2).max(MAX_TOPIC_COUNT);
const priorSchema = z.number('a number from 0.000001 to 1000000').min(1e-6).max(1e6).optional();
const fitted = { group, defaultText: 'fitted' };

/** Keeps text that is not a number, so that validation reports it. */
function parseTopicCounts(text: string, previous: unknown = []): unknown {
  const counts = [
    previous,
    text.split(',').map((item) => (/^\s*\d+\s*$/.test(item) ? Number(item) : item)),
  ].flat();
  return counts.length === 1 ? counts[0] : counts;
}

const vocabularyOptions = {
  ...createTokenizerOptions('words'),
  stopWords: defineOption(
    z
      .union(
        [wordOptions.stopWords.unwrap(), z.literal(false)],
        'spacy, the path of a file, a list of words, or false',
      )
      .default('spacy'),
    'the words to exclude: a file of them, or "spacy" for its English list',
    { placeholder: 'list', group: 'Words', falseDescription: 'keep the stop words' },
  ),
  keepNumbers: defineOption(flag, 'keep the words that have no letter', { group: 'Words' }),
};
export type VocabularySettings = z.output<z.ZodObject<typeof vocabularyOptions>>;

const listingOptions = {
  top: defineOption(createIntegerSchema(1, 1000).default(10), 'the length of each list of words'),
  minSources: defineOption(
    createIntegerSchema(1, 32).default(5),
    'list only words that occur for this many patients; 1 lists every word',
  ),
};

export const trainTopicModelSchema = z.strictObject({
  topics: defineOption(
    z
      .union([topicCountSchema, z.array(topicCountSchema, TOPICS_EXPECTATION).min(1)], TOPICS_EXPECTATION)
      .default(75),
    'the number of topics, or several numbers to compare',
    { group, placeholder: 'k,...', parseFlag: parseTopicCounts },
  ),
  iterations: defineOption(
    createIntegerSchema(1, 1_000_000).default(500),
    'the number of sweeps over the tokens',
    { group },
  ),
  prior: defineOption(
    createEnumSchema(PRIORS).default('dirichlet'),
    'dirichlet is LDA; pitman-yor also lets a note repeat its words',
    { group },
  ),
  alpha: defineOption(priorSchema, 'the prior count of each topic in a note', fitted),
  beta: defineOption(priorSchema, 'the prior count of each word in a topic', fitted),
  discount: defineOption(
    z.number('a number from 0 to 0.99').min(0).max(0.99).optional(),
    "the discount of a note's Pitman–Yor process",
    fitted,
  ),
  concentration: defineOption(priorSchema, "the concentration of a note's Pitman–Yor process", fitted),
  holdout: defineOption(
    z.number('a number above 0 and below 1').gt(0).lt(1).optional(),
    'leave this share of the notes out of training, by patient, and measure their perplexity',
    { group, placeholder: 'share' },
  ),
  ...listingOptions,
  ...vocabularyOptions,
  minCount: defineOption(createIntegerSchema(1, 2 ** 31).default(5), 'exclude words with fewer occurrences', {
    group: 'Words',
  }),
  ...corpusOptions,
  dedupe: defineOption(
    booleanSchema.optional().transform((dedupe) => dedupe ?? true),
    'train on only the first of the notes that have the same words',
    { group: 'Selection', defaultText: 'true', falseDescription: 'keep every copy of a note' },
  ),
  groupBy: defineOption(corpusOptions.groupBy, "give the topics' prevalence for each value of this column"),
});
export type TrainTopicModelOptions = z.input<typeof trainTopicModelSchema>;
export type TrainTopicModelSettings = z.output<typeof trainTopicModelSchema>;

/** The options of `createTopicStage`. */
export const topicStageOptions = {
  model: defineOption(
    z.union(
      [
        createPathSchema(MODEL_EXPECTATION),
        setTypeName(
          z.custom<TopicModel>(
            (value) => typeof value === 'object' && value !== null && 'topicCount' in value,
            MODEL_EXPECTATION,
          ),
          'TopicModel',
        ),
      ],
      MODEL_EXPECTATION,
    ),
    'the topic model, or the path of its file',
    { placeholder: 'file' },
  ),
  tokenizer: defineOption(
    tokenizeSchema.optional(),
    'required if the model was trained with a custom tokenizer function',
    { libraryOnly: true },
  ),
};
export type TopicStageSettings = z.output<z.ZodObject<typeof topicStageOptions>>;

export const inferTopicsSchema = z.strictObject({
  ...topicStageOptions,
  idColumn: idColumnOption,
  keep: createKeepOption(/^(id|topic(_\d+)?|tokens|proportions)$/),
  ...ungroupedOptions,
});
export type InferTopicsOptions = z.input<typeof inferTopicsSchema>;

export const clusterNotesSchema = z.strictObject({
  clusters: defineOption(createIntegerSchema(2, 200).default(10), 'the number of clusters', { group }),
  starts: defineOption(
    createIntegerSchema(1, 1000).default(10),
    'the number of random starts, of which the best fit is kept',
    { group },
  ),
  ...listingOptions,
  ...vocabularyOptions,
  minCount: defineOption(
    createIntegerSchema(1, 2 ** 31).default(3),
    'exclude words and phrases that occur in fewer notes',
    { group: 'Words' },
  ),
  idColumn: idColumnOption,
  ...ungroupedOptions,
});
export type ClusterNotesOptions = z.input<typeof clusterNotesSchema>;
export type ClusterNotesSettings = z.output<typeof clusterNotesSchema>;
