import * as z from 'zod';
import { createKeepOption, readerOptions, selectionOptions } from '../ingest/options.js';
import { defineOption, setTypeName } from '../runtime/option-metadata.js';
import {
  booleanSchema,
  createEnumSchema,
  createIntegerSchema,
  name,
  seed,
  taskOptions,
} from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { Deidentifier } from './deidentifier.js';

/** A type appears inside a mask, so it has no white space, brackets or asterisks. */
export const typeSchema = z.string().regex(/^[\p{L}\p{N}_./:-]{1,64}$/u);

const MODEL_EXPECTATION = 'a path, or a model from trainDeidentifier or readDeidentifier';

const modelOptions = {
  model: defineOption(
    z
      .union(
        [
          createPathSchema(MODEL_EXPECTATION),
          setTypeName(
            z.custom<Deidentifier>((value) => value instanceof Deidentifier, MODEL_EXPECTATION),
            'Deidentifier',
          ),
        ],
        MODEL_EXPECTATION,
      )
      .optional(),
    'a model from deid train',
    { placeholder: 'file', defaultText: 'the English model' },
  ),
  language: defineOption(
    z
      .string('a language code, such as en')
      .regex(/^[a-z]{2,3}$/)
      .optional(),
    "the language of the text, which must be the model's",
    { placeholder: 'code', defaultText: 'identified for each note' },
  ),
};

// The next three are validated by their users, because the usual errors would quote their values.
const key = defineOption(
  setTypeName(z.custom<string | Uint8Array>(), 'string | Uint8Array').optional(),
  'the secret of at least 16 bytes from which surrogates are derived',
  { libraryOnly: true, defaultText: 'LEXITAIL_DEID_KEY, or else a random key' },
);
const knownValues = defineOption(
  setTypeName(z.custom<readonly string[]>(), 'readonly string[]').optional(),
  "values to find wherever they occur, such as the patient's name and record number",
);
const patient = defineOption(
  setTypeName(z.custom<string | number>(), 'string | number').optional(),
  'identifies the patient, whose texts get the same surrogates and date offset',
  { defaultText: 'a patient for each distinct text' },
);

const replacementOptions = {
  replace: defineOption(
    createEnumSchema(['mask', 'surrogate']).default('mask'),
    'replace an identifier with a mask such as [**NAME**], or with a realistic value',
  ),
  key,
  keyFile: defineOption(createPathSchema().optional(), 'a file with the secret key for surrogates', {
    placeholder: 'file',
    defaultText: 'LEXITAIL_DEID_KEY, or else a random key',
  }),
  dayFirst: defineOption(booleanSchema.optional(), 'read 3/4/2020 as 3 April when shifting dates', {
    defaultText: 'true unless the model is English',
  }),
};

export const findSchema = z.strictObject({ ...modelOptions, known: knownValues });
export type FindIdentifiersOptions = z.input<typeof findSchema>;

export const textSchema = z.strictObject({ ...findSchema.shape, ...replacementOptions, patient });
export type DeidentifyTextOptions = z.input<typeof textSchema>;

/** The options of the stage, which `createAnnotator` shares. */
export const stageSchema = z.strictObject({
  ...modelOptions,
  known: defineOption(
    z.array(name, 'a list of columns').default([]),
    "columns whose values are masked in their row's note, such as the name and record number",
    { placeholder: 'column', variadic: true },
  ),
  ...replacementOptions,
});
export type StageSettings = z.output<typeof stageSchema>;

export const notesSchema = z.strictObject({
  ...stageSchema.shape,
  keep: createKeepOption(
    /^(row|text|identifiers)$/i,
    'the input columns to copy unchanged; none is copied by default, because they identify too',
  ),
  ...readerOptions,
  where: selectionOptions.where,
  sample: selectionOptions.sample,
  seed,
  ...taskOptions,
});
export type DeidentifyNotesOptions = z.input<typeof notesSchema>;

export const trainSchema = z.strictObject({
  language: defineOption(modelOptions.language, 'the language of the examples', {
    placeholder: 'code',
    defaultText: 'identified from them',
  }),
  epochs: defineOption(createIntegerSchema(1, 1000).optional(), 'the number of passes over the examples', {
    defaultText: '20, or more for few examples',
  }),
  missCost: defineOption(
    z.number('a number from 1 to 100').min(1).max(100).default(2),
    'the cost of missing a token of an identifier, relative to masking another token',
  ),
  seed,
  ...taskOptions,
});
export type TrainDeidentifierOptions = z.input<typeof trainSchema>;

export const evaluateSchema = z.strictObject({
  ...modelOptions,
  signal: taskOptions.signal,
  onProgress: taskOptions.onProgress,
});
export type EvaluateDeidentifierOptions = z.input<typeof evaluateSchema>;
