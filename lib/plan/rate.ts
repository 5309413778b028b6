import { parseOptions } from '../runtime/options.js';
import { computePoissonMissProbability, findMinSampleSize } from './miss-probability.js';
import { type RateOptions, rateSchema } from './options.js';

/** Computes the sample size for a term with a known Poisson `rate`: ⌈−ln(1 − P)/rate⌉ for `atLeast: 1`. */
export function planFromRate(options: RateOptions): { documents: number } {
  const { rate, probability, atLeast } = parseOptions(rateSchema, options);
  return {
    documents: findMinSampleSize(probability, (size) => computePoissonMissProbability(rate * size, atLeast)),
  };
}
