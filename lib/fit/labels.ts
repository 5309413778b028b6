// The names of the models and their parameters, as tables and sentences show them.

import { formatSignificant } from '../runtime/number-format.js';
import type { ModelName, ModelParameters } from './types.js';

export const MODEL_LABELS: Record<ModelName, string> = {
  'power-law': 'power law',
  'truncated-power-law': 'power law with cut-off',
  lognormal: 'lognormal',
  exponential: 'exponential',
  'stretched-exponential': 'stretched exponential',
  'two-regime': 'two-regime law',
  'zipf-mandelbrot': 'Zipf–Mandelbrot law',
  'yule-simon': 'Yule–Simon law',
};

export const PARAMETER_SYMBOLS: Record<string, string> = {
  alpha: 'α',
  alpha1: 'α₁',
  alpha2: 'α₂',
  beta: 'β',
  lambda: 'λ',
  mu: 'μ',
  sigma: 'σ',
};

/** "α = 1.829, λ = 0.002091". Omits the parameters without a finite value. */
export function describeParameters(parameters: ModelParameters): string {
  return Object.entries(parameters)
    .flatMap(([name, value]) =>
      value === null ? [] : `${PARAMETER_SYMBOLS[name] ?? name} = ${formatSignificant(value)}`,
    )
    .join(', ');
}
