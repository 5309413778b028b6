import * as z from 'zod';
import { OptionError } from '../runtime/errors.js';
import { defineOption } from '../runtime/option-metadata.js';
import {
  booleanSchema,
  createEnumSchema,
  createIntegerSchema,
  flag,
  positiveNumber,
  seed,
  taskOptions,
} from '../runtime/options.js';
import type { XminCandidates } from './native.js';
import { MODELS, type ModelName } from './types.js';

const XMIN_RANGE_EXPECTATION = 'two ascending numbers, the lowest and the highest xmin';
const xminBound = z.number(XMIN_RANGE_EXPECTATION).nonnegative();

/** Returns `text` unchanged unless it is two numbers, so that validation reports it. */
function parseRangeFlag(text: string): unknown {
  const bounds = text.split(/,|\.\.|:/).map((bound) => (bound.trim() === '' ? Number.NaN : Number(bound)));
  return bounds.length === 2 && bounds.every(Number.isFinite) ? bounds : text;
}

export const modelNameSchema = createEnumSchema(MODELS);

const group = 'Fitting';

export const fitSchema = z.strictObject({
  bootstraps: defineOption(
    createIntegerSchema(0, 10_000_000).default(1000),
    'the number of replicates of each bootstrap; 0 skips them',
    { group },
  ),
  xmin: defineOption(positiveNumber.optional(), 'the lower bound of the fitted tail', {
    group,
    defaultText: 'the value with the best fit',
  }),
  xminRange: defineOption(
    z
      .tuple([xminBound, xminBound], XMIN_RANGE_EXPECTATION)
      .refine(([lowest, highest]) => lowest <= highest, XMIN_RANGE_EXPECTATION)
      .optional(),
    'the lowest and the highest xmin that the scan may choose',
    { placeholder: 'low,high', group, parseFlag: parseRangeFlag },
  ),
  xmax: defineOption(
    positiveNumber.optional(),
    'truncate every model at this value, and exclude larger values',
    { group },
  ),
  continuous: defineOption(flag, 'fit integers as continuous values', { group }),
  minCount: defineOption(
    createIntegerSchema(0).default(0),
    'exclude values less than this; zeros are always excluded',
    { group },
  ),
  model: defineOption(modelNameSchema.optional(), 'also test this model, and give its intervals', { group }),
  ranking: defineOption(booleanSchema.default(true), 'rank the models on all the values, and test the best', {
    group,
  }),
  diagnostics: defineOption(flag, "include the points of the report's figures in the result", {
    libraryOnly: true,
  }),
  seed,
  ...taskOptions,
});
export type FitOptions = z.input<typeof fitSchema>;
export type FitSettings = z.output<typeof fitSchema>;

export const supportSchema = z.strictObject({
  xmin: defineOption(positiveNumber.default(1), 'the smallest possible value'),
  xmax: defineOption(positiveNumber.optional(), 'the largest possible value', { defaultText: 'none' }),
  continuous: defineOption(flag, 'use the continuous density, not the distribution over integers'),
});
export type SupportOptions = z.input<typeof supportSchema>;

export const drawSchema = z.strictObject({ seed, ...taskOptions });
export type DrawOptions = z.input<typeof drawSchema>;

export const streamedDrawCountSchema = createIntegerSchema(0, 1e12);

export const pitmanYorSchema = z.strictObject({ signal: taskOptions.signal });
export type PitmanYorOptions = z.input<typeof pitmanYorSchema>;

/** Throws if options that are individually valid conflict with each other. */
export function validateOptionCombination(
  { xmin, xmax, xminRange, model }: { xmin?: number; xmax?: number; xminRange?: number[]; model?: ModelName },
  discrete: boolean,
): void {
  if (xmin !== undefined && xminRange) {
    throw new OptionError(
      'xminRange',
      (formatOption) =>
        `(${xminRange.join(', ')}) cannot be combined with ${formatOption('xmin')} (${xmin}); omit one of them`,
    );
  }
  if (xmin !== undefined && xmax !== undefined && xmax <= xmin)
    throw new OptionError(
      'xmax',
      (formatOption) => `(${xmax}) must be greater than ${formatOption('xmin')} (${xmin})`,
    );
  if (model === 'yule-simon' && !discrete) {
    throw new OptionError(
      'model',
      (formatOption) =>
        `(yule-simon) is discrete, and requires integer values without ${formatOption('continuous', true)}; choose another model`,
    );
  }
}

/** Returns the number of replicates over all bootstraps of one fit, which is its progress total. */
export function countReplicates({ bootstraps, model, ranking }: FitSettings): number {
  return bootstraps * (2 + Number(ranking) + (model ? 2 : 0) + (model === 'two-regime' ? 1 : 0));
}

/** Converts the options that limit the fitted range to the addon's form. Discrete limits are rounded inwards. */
export function toNativeRange(
  { xmin, xmax, xminRange }: FitSettings,
  discrete: boolean,
): XminCandidates & { xmax: number } {
  const [minXmin, maxXmin] = xminRange ?? [0, Number.POSITIVE_INFINITY];
  return {
    xmin: discrete && xmin ? Math.ceil(xmin) : xmin,
    xmax: (discrete && xmax ? Math.floor(xmax) : xmax) ?? Number.POSITIVE_INFINITY,
    minXmin,
    maxXmin,
  };
}
