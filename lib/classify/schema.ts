import * as z from 'zod';
import { ruleOptions } from '../labelling/options.js';
import { lexiconSchema } from '../lexicon/lexicon.js';
import { setTypeName } from '../runtime/option-metadata.js';
import { type Classifier, countBins, LEARNERS } from './classifier.js';

const covariateFields = { column: z.string(), weights: z.array(z.number().min(-1e6).max(1e6)) };
const covariateSchema = z
  .union([
    z.object({ ...covariateFields, breaks: z.array(z.number()) }),
    z.object({ ...covariateFields, levels: z.array(z.string()) }),
  ])
  .refine((covariate) => covariate.weights.length === countBins(covariate));

export const metadataFields = {
  version: z.literal([1, 2]).default(1),
  learner: z.enum(LEARNERS),
  category: z.string(),
  lexicon: lexiconSchema,
  ...ruleOptions,
  covariates: z.array(covariateSchema).default([]),
};

/** Without the type argument, the schema infers Uint8Array<ArrayBuffer>, to which `Classifier` is not assignable. */
const bytesSchema = z.instanceof(Uint8Array<ArrayBufferLike>);

export const classifierSchema = setTypeName(
  z.object({
    ...metadataFields,
    features: bytesSchema,
    parameters: bytesSchema,
  }),
  'Classifier',
) as z.ZodType<Classifier, Classifier>;
