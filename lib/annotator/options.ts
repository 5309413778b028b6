import * as z from 'zod';
import { predictSchema } from '../classify/options.js';
import { stageSchema as deidStageSchema } from '../deid/options.js';
import { readerOptions, ungroupedOptions } from '../ingest/options.js';
import { labelSchema, lexiconSourceSchema, rowOptions, ruleOptions } from '../labelling/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { booleanSchema, createEnumSchema, flag, taskOptions } from '../runtime/options.js';
import { pathSchema } from '../runtime/path.js';
import { createTokenizerOptions } from '../text/options.js';
import { topicStageOptions } from '../topics/options.js';

const { model, threshold } = predictSchema.shape;
const { category } = labelSchema.shape;

const MODEL_DESCRIPTION = 'give each note the probability of this classifier';

/** What each note is annotated with. */
const annotationOptions = {
  lexicon: defineOption(lexiconSourceSchema.optional(), 'label each note with the terms of this lexicon', {
    placeholder: 'file',
  }),
  category,
  model: defineOption(
    z.union([model, z.array(model)], 'a classifier, the path of one, or a list of those').optional(),
    MODEL_DESCRIPTION,
  ),
  threshold,
  topicModel: defineOption(
    topicStageOptions.model.optional(),
    'give each note its proportions of these topics',
    { placeholder: 'file' },
  ),
  deid: defineOption(
    z
      .union([booleanSchema, deidStageSchema], 'true, false, or an object of de-identification options')
      .default(false),
    'give each note its de-identified text',
  ),
  tokenizer: createTokenizerOptions('paper').tokenizer,
  ...ruleOptions,
  threads: taskOptions.threads,
};
export type AnnotationSettings = z.output<z.ZodObject<typeof annotationOptions>> & {
  /** Leaves every list of mentions empty, for an output that has none. */
  omitsMentions?: boolean;
};

const { textColumn, patientColumn, textFormat } = readerOptions;

export const annotatorSchema = z.strictObject({
  ...annotationOptions,
  onError: defineOption(
    createEnumSchema(['fail', 'skip']).default('fail'),
    'whether an invalid row fails the stream, or gives a result with an error',
  ),
  textColumn,
  patientColumn,
  textFormat,
  ...taskOptions,
});
export type AnnotatorOptions = z.input<typeof annotatorSchema>;
export type AnnotatorSettings = z.output<typeof annotatorSchema>;

/** The options of `lexitail annotate`. */
export const annotateSchema = z.strictObject({
  ...annotationOptions,
  model: defineOption(z.array(pathSchema, 'a list of paths').default([]), MODEL_DESCRIPTION, {
    placeholder: 'file',
  }),
  deid: defineOption(flag, 'give each note its text with identifiers masked, and its row number as its id'),
  ...rowOptions,
  ...ungroupedOptions,
});
