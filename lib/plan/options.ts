import * as z from 'zod';
import { ungroupedOptions } from '../ingest/options.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createEnumSchema, createIntegerSchema } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { createTokenizerOptions } from '../text/options.js';

/** Below this rate, the sample size can exceed Number.MAX_SAFE_INTEGER. */
const MIN_RATE = 1e-10;
const TERMS_EXPECTATION = 'the path of a file, or a list of one or more terms';

/** A sample must contain `atLeast` examples of a term with this `probability`. */
const captureTargetOptions = {
  probability: defineOption(
    z.number('a number between 0 and 1, such as 0.95').gt(0).lt(1).default(0.95),
    'the target capture probability, between 0 and 1',
    { placeholder: 'p' },
  ),
  atLeast: defineOption(
    createIntegerSchema(1, 100_000).default(1),
    'the required number of examples of each term',
    { placeholder: 'k' },
  ),
};

export const rateSchema = z.strictObject({
  rate: defineOption(
    z
      .number('the occurrences per note, from 1e-10 up, such as 0.1')
      .min(MIN_RATE)
      .max(1 / MIN_RATE),
    "the term's mean number of occurrences per note",
  ),
  ...captureTargetOptions,
});
export type RateOptions = z.input<typeof rateSchema>;
export type RateSettings = z.output<typeof rateSchema>;

export const planSchema = z.strictObject({
  terms: defineOption(
    z
      .union(
        [createPathSchema(TERMS_EXPECTATION), z.array(z.string(TERMS_EXPECTATION), TERMS_EXPECTATION).min(1)],
        TERMS_EXPECTATION,
      )
      .optional(),
    'the terms to capture, each of one or more words; a file has one per line',
    { placeholder: 'file', defaultText: 'the whole vocabulary' },
  ),
  ...captureTargetOptions,
  method: defineOption(
    createEnumSchema(['exact', 'juckett']).default('exact'),
    'the capture model; juckett is a Poisson model of token counts',
  ),
  minLength: defineOption(
    createIntegerSchema(1).optional(),
    'plan only for terms of at least this many characters',
  ),
  maxLength: defineOption(
    createIntegerSchema(1).optional(),
    'plan only for terms of at most this many characters',
  ),
  minSources: defineOption(
    createIntegerSchema(1, 32).default(5),
    (formatOption) =>
      `without ${formatOption('terms')}, list only words that occur for this many patients; 1 lists every word`,
  ),
  ...ungroupedOptions,
  ...createTokenizerOptions('words'),
});
export type PlanOptions = z.input<typeof planSchema>;
export type PlanSettings = z.output<typeof planSchema>;
