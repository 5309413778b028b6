// Exposes a model as a probability distribution, for use as a prior or for sampling.

import { createArgumentError, parseArgument } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { drawBatches, drawValues } from './draws.js';
import { type Domain, loadNative, type NativeDistribution } from './native.js';
import {
  type DrawOptions,
  modelNameSchema,
  type SupportOptions,
  supportSchema,
  validateOptionCombination,
} from './options.js';
import { toJsonParameters, validateParameters } from './parameters.js';
import type { Fit, Law, ModelName, ModelParameters } from './types.js';

export interface Distribution extends Law {
  /** P(X = x), or the density of a continuous law. */
  mass(x: number): number;
  logMass(x: number): number;
  /** P(X ≤ x) */
  cdf(x: number): number;
  /** P(X ≥ x). Unlike 1 − cdf, it remains accurate in the far tail. */
  survival(x: number): number;
  /** The smallest x with P(X ≤ x) ≥ p. */
  quantile(p: number): number;
  /** Draws `n` independent values. For a fixed seed, the result for a smaller `n` is a prefix of this one. */
  draw(n: number, options?: DrawOptions): Promise<Float64Array>;
  /** Yields the same values as `draw` in batches, for an `n` that does not fit in memory. */
  drawBatches(n: number, options?: DrawOptions): AsyncGenerator<Float64Array>;
}

function requireNumber(name: string, value: number): number {
  if (typeof value !== 'number') throw createArgumentError(name, 'a number', value, 'BAD_VALUE');
  return value;
}

function createDistributionMethods(
  model: NativeDistribution,
  { xmin, xmax, discrete }: Domain,
): Omit<Distribution, keyof Law> {
  const computeLogMass = (x: number): number => {
    const isInSupport = x >= xmin && x <= xmax && (discrete ? Number.isInteger(x) : Number.isFinite(x));
    return isInSupport || Number.isNaN(x) ? model.logMass(x) : Number.NEGATIVE_INFINITY;
  };
  const computeCdf = (x: number): number =>
    0 - Math.expm1(model.logSurvival(discrete ? Math.floor(x) + 1 : x));
  const computeSurvival = (x: number): number => Math.exp(model.logSurvival(discrete ? Math.ceil(x) : x));
  return {
    logMass: (x) => computeLogMass(requireNumber('x', x)),
    mass: (x) => Math.exp(computeLogMass(requireNumber('x', x))),
    cdf: (x) => computeCdf(requireNumber('x', x)),
    survival: (x) => computeSurvival(requireNumber('x', x)),
    quantile(p) {
      if (!(typeof p === 'number' && p >= 0 && p <= 1))
        throw createArgumentError('p', 'a number from 0 to 1', p, 'BAD_VALUE');
      if (p === 0 || p === 1) return p === 0 ? xmin : xmax;
      const x = model.upperQuantile(Math.log1p(-p));
      if (!discrete) return x;
      // If p equals a value of the discrete CDF, rounding error can make x off by one.
      if (x > xmin && computeCdf(x - 1) >= p) return x - 1;
      return computeCdf(x) < p ? x + 1 : x;
    },
    draw: (n, options) => drawValues(model, n, options),
    drawBatches: (n, options) => drawBatches(model, n, options),
  };
}

function createDistribution(
  name: ModelName,
  parameters: ModelParameters,
  support?: SupportOptions,
): Distribution {
  const model = parseArgument('model', modelNameSchema, name);
  const supportSettings = parseOptions(supportSchema, support);
  const discrete = !supportSettings.continuous;
  const xmin = discrete ? Math.ceil(supportSettings.xmin) : supportSettings.xmin;
  const xmax = discrete && supportSettings.xmax ? Math.floor(supportSettings.xmax) : supportSettings.xmax;
  validateOptionCombination({ model, xmin, xmax }, discrete);
  const domain = { xmin, xmax: xmax ?? Number.POSITIVE_INFINITY, discrete };
  const validatedParameters = validateParameters(model, parameters, domain);
  const nativeModel = loadNative().createModel({ model, parameters: validatedParameters, ...domain });
  if (!Number.isFinite(nativeModel.logMass(xmin))) {
    const received = Object.entries(validatedParameters)
      .map(([key, value]) => `${key} = ${value}`)
      .join(', ');
    throw new LexitailError(
      'BAD_OPTION',
      `the log mass of ${model} with ${received} is not finite at xmin (${xmin}); use less extreme parameters`,
    );
  }
  return {
    model,
    parameters: toJsonParameters(nativeModel.parameters),
    xmin,
    xmax: xmax ?? null,
    discrete,
    ...createDistributionMethods(nativeModel, domain),
  };
}

/** Creates the distribution of a fit's `model` or of an entry of its `ranking`. For a `Fit`, uses `powerLaw`. */
export function distribution(fitted: Law | Fit): Distribution;
/** Creates the distribution of `model` with `parameters`. The default `support` is the positive integers. */
export function distribution(
  model: ModelName,
  parameters: ModelParameters,
  support?: SupportOptions,
): Distribution;
export function distribution(
  source: ModelName | Law | Fit,
  parameters: ModelParameters = {},
  support?: SupportOptions,
): Distribution {
  if (typeof source !== 'object' || source === null) return createDistribution(source, parameters, support);
  const sharedSupport = { xmax: source.xmax ?? undefined, continuous: source.discrete === false };
  return 'powerLaw' in source
    ? createDistribution(
        'power-law',
        { alpha: source.powerLaw?.alpha },
        { xmin: source.powerLaw?.xmin, ...sharedSupport },
      )
    : createDistribution(source.model, source.parameters, { xmin: source.xmin, ...sharedSupport });
}
