import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { decodeText } from '../runtime/decode.js';
import { LexitailError, wrapFileErrors } from '../runtime/errors.js';
import { tryParseJson } from '../runtime/json.js';
import { type Law, MODELS, type ModelName } from './types.js';

const lawSchema = z.object({
  model: z.enum(MODELS),
  parameters: z.record(z.string(), z.number().nullable()),
  xmin: z.number(),
  xmax: z.number().nullable(),
  discrete: z.boolean(),
});
const savedFitSchema = z.object({ model: lawSchema.optional(), ranking: z.array(lawSchema) });
const savedAnalysisSchema = z.object({ datasets: z.tuple([z.object({ fit: savedFitSchema })], z.unknown()) });

/** Extracts a list of laws from a single law, from a fit, or from the first data set of an analysis. */
const savedLawsSchema = z.union([
  lawSchema.transform((law) => [law]),
  z
    .union([savedFitSchema, savedAnalysisSchema.transform(({ datasets }) => datasets[0].fit)])
    .transform(({ model, ranking }) => (model ? [model, ...ranking] : ranking)),
]);

/** Reads the law named `model` from a saved result. Defaults to the tested model, or else the best-ranked one. */
export async function readLaw(path: string, model?: ModelName): Promise<Law> {
  const { data: laws = [] } = savedLawsSchema.safeParse(
    tryParseJson(decodeText(path, await wrapFileErrors('read', path, () => readFile(path)))),
  );
  if (laws.length === 0) {
    throw new LexitailError(
      'BAD_FORMAT',
      (formatOption) =>
        `${path} contains no fitted model; save one with lexitail fit FILE ${formatOption('json')}`,
    );
  }
  const match = laws.find((law) => model === undefined || law.model === model);
  if (match) return match;
  const savedModels = [...new Set(laws.map((law) => law.model))].join(', ');
  throw new LexitailError('BAD_FORMAT', `${path} contains no fitted ${model}; use one of ${savedModels}`);
}
