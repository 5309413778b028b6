import * as z from 'zod';
import { definePositiveOption } from '../evaluate/options.js';
import { ungroupedOptions } from '../ingest/options.js';
import { languageOptions, lexiconSourceSchema, rowOptions, ruleOptions } from '../labelling/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import {
  booleanSchema,
  createEnumSchema,
  createIntegerSchema,
  name,
  proportion,
} from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { FEATURE_KINDS, type FeatureKind, LEARNERS } from './classifier.js';
import { DEFAULT_THRESHOLD } from './evidence.js';
import { classifierSchema } from './schema.js';

const MODEL_EXPECTATION = 'a classifier object or the path of a classifier file';

export const DEFAULT_ANCHOR_PENALTY = 300;
export const DEFAULT_TOPIC_COUNT = 75;

const FEATURES_EXPECTATION = `a list of some of ${FEATURE_KINDS.join(', ')}`;

const group = 'Learning';
const svmGroup = 'Support vector machine';

export const trainSchema = z.strictObject({
  lexicon: defineOption(
    lexiconSourceSchema.optional(),
    'the lexicon whose positive mentions are the anchors, or the labels',
    { placeholder: 'file' },
  ),
  category: defineOption(name.optional(), 'the category to learn, if the lexicon has several'),
  labelColumn: defineOption(
    name.optional(),
    (formatOption) => `the column that contains the labels, instead of ${formatOption('lexicon')}`,
  ),
  positive: definePositiveOption('labelColumn'),
  learner: defineOption(createEnumSchema(LEARNERS).optional(), 'the learning algorithm', {
    group,
    defaultText: (formatOption) =>
      `anchor, or forest with ${formatOption('labelColumn')}, or svm with one of its options`,
  }),
  minCount: defineOption(
    createIntegerSchema(1, 1e9).default(3),
    'exclude features that occur in fewer notes',
    { group },
  ),
  penalty: defineOption(
    z.number('a number from 0.001 to 1000000').min(1e-3).max(1e6).optional(),
    'the L2 penalty of the anchor learner or the SVM',
    { group, defaultText: `${DEFAULT_ANCHOR_PENALTY} for the anchor learner; cross-validated for the SVM` },
  ),
  suggestions: defineOption(
    createIntegerSchema(0, 10_000).default(20),
    'the number of new terms that the anchor learner or the SVM suggests',
    { group },
  ),
  minSources: defineOption(
    createIntegerSchema(1, 64).default(5),
    'suggest only words that occur for this many patients; 1 allows every word',
    { group },
  ),
  trees: defineOption(createIntegerSchema(1, 10_000).default(100), 'the number of trees in the forest', {
    group,
  }),
  balance: defineOption(booleanSchema.default(true), 'limit the forest to equally many notes of each class', {
    group,
  }),
  features: defineOption(
    z.array(z.enum(FEATURE_KINDS, FEATURES_EXPECTATION), FEATURES_EXPECTATION).min(1).optional(),
    `the features of the text, separated by commas: ${FEATURE_KINDS.join(', ')}`,
    {
      group: svmGroup,
      placeholder: 'kinds',
      defaultText: 'words',
      parseFlag: (text, previous) => [
        ...((previous as FeatureKind[] | undefined) ?? []),
        ...text.split(/[\s,]+/),
      ],
    },
  ),
  covariate: defineOption(
    z.array(name, 'a list of columns').default([]),
    'the columns of numbers or categories, such as age and sex, to use beside the text',
    { group: svmGroup, placeholder: 'column' },
  ),
  topics: defineOption(createIntegerSchema(2, 1000).optional(), 'the number of topics', {
    group: svmGroup,
    defaultText: String(DEFAULT_TOPIC_COUNT),
  }),
  iterations: defineOption(
    createIntegerSchema(1, 100_000).default(200),
    'the number of sweeps that train the topics',
    {
      group: svmGroup,
    },
  ),
  ...ungroupedOptions,
  ...ruleOptions,
});
export type TrainOptions = z.input<typeof trainSchema>;
export type TrainSettings = z.output<typeof trainSchema>;

export const predictSchema = z.strictObject({
  model: defineOption(
    z.union([createPathSchema(MODEL_EXPECTATION), classifierSchema], MODEL_EXPECTATION),
    'the classifier, or the path of its file',
    { libraryOnly: true },
  ),
  threshold: defineOption(
    proportion.default(DEFAULT_THRESHOLD),
    'the minimum probability of a positive label',
    {
      placeholder: 'p',
    },
  ),
  language: defineOption(languageOptions.language, 'the language of the notes', {
    defaultText: 'as in training',
  }),
  termsOnly: languageOptions.termsOnly,
  ...rowOptions,
  ...ungroupedOptions,
});
export type PredictOptions = z.input<typeof predictSchema>;
