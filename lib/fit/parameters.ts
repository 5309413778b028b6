// The parameters of each model, and their constraints.

import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import type { Domain } from './native.js';
import type { ModelName, ModelParameters } from './types.js';

type Constraint = [
  description: string,
  isSatisfied: (value: number, domain: Domain, parameters: Record<string, number>) => boolean,
];
type Parameterization = Record<string, Constraint>;

const UNCONSTRAINED: Constraint = ['a number', () => true];
const POSITIVE: Constraint = ['positive', (value) => value > 0];
const NON_NEGATIVE: Constraint = ['non-negative', (value) => value >= 0];

/**
 * Without an xmax, the total mass is finite only if the value exceeds `lowerBound`, or if the parameter named
 * `cutoffParameter` is positive.
 */
function createConvergenceConstraint(lowerBound: number, cutoffParameter?: string): Constraint {
  return [
    `greater than ${lowerBound} (unless xmax is set${cutoffParameter ? ` or ${cutoffParameter} is positive` : ''})`,
    (value, { xmax }, parameters) =>
      value > lowerBound ||
      Number.isFinite(xmax) ||
      (cutoffParameter !== undefined && parameters[cutoffParameter] > 0),
  ];
}

/** In order of precedence. */
const PARAMETERIZATIONS: Record<ModelName, Parameterization[]> = {
  'power-law': [{ alpha: createConvergenceConstraint(1) }],
  lognormal: [
    { a: createConvergenceConstraint(0, 'b'), b: NON_NEGATIVE },
    { mu: UNCONSTRAINED, sigma: POSITIVE },
  ],
  exponential: [{ lambda: createConvergenceConstraint(0) }],
  'stretched-exponential': [
    { c: POSITIVE, beta: NON_NEGATIVE },
    { lambda: POSITIVE, beta: POSITIVE },
  ],
  'truncated-power-law': [{ alpha: createConvergenceConstraint(1, 'lambda'), lambda: NON_NEGATIVE }],
  'two-regime': [
    {
      alpha1: UNCONSTRAINED,
      alpha2: createConvergenceConstraint(1),
      breakpoint: [
        'from xmin to xmax (and an integer for a discrete law)',
        (value, { xmin, xmax, discrete }) =>
          value >= xmin && value <= xmax && (!discrete || Number.isInteger(value)),
      ],
    },
  ],
  'zipf-mandelbrot': [
    { alpha: createConvergenceConstraint(1), q: ['greater than −xmin', (value, { xmin }) => value > -xmin] },
  ],
  'yule-simon': [
    {
      alpha: [
        'greater than 1 (or than 0 if xmax is set)',
        (value, { xmax }) => value > (Number.isFinite(xmax) ? 0 : 1),
      ],
    },
  ],
};

/** The parameters of each fitted model, in the order of `getParameters` in native/fit/models. */
export const PARAMETER_NAMES = Object.fromEntries(
  Object.entries(PARAMETERIZATIONS).map(([model, forms]) => [
    model,
    [...new Set(forms.flatMap(Object.keys))],
  ]),
) as Record<ModelName, string[]>;

/** Formats `names` as "a, b and c". */
function formatNames(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** Selects the first parameterization of `model` that `parameters` completes, and returns its validated values. */
export function validateParameters(
  model: ModelName,
  parameters: ModelParameters,
  domain: Domain,
): Record<string, number> {
  const candidates = PARAMETERIZATIONS[model];
  const createNameError = (problem: string): LexitailError => {
    const expected = candidates.map((candidate) => formatNames(Object.keys(candidate))).join(', or ');
    return new LexitailError('BAD_OPTION', `${model} takes ${expected}, ${problem}`);
  };
  const isSet = (name: string): boolean => (parameters?.[name] ?? null) !== null;
  const names = Object.keys(parameters ?? {});
  const unknownName = names.find((name) => !candidates.some((candidate) => Object.hasOwn(candidate, name)));
  if (unknownName) throw createNameError(`not ${unknownName}`);
  const parameterization = candidates.find((candidate) => Object.keys(candidate).every(isSet));
  if (!parameterization)
    throw createNameError(`but received ${formatNames(names.filter(isSet)) || 'no parameters'}`);

  const values = Object.fromEntries(
    Object.keys(parameterization).map((name) => [name, parameters[name] as number]),
  );
  for (const [name, [description, isSatisfied]] of Object.entries(parameterization)) {
    const value = values[name];
    if (Number.isFinite(value) && isSatisfied(value, domain, values)) continue;
    const expected = Number.isFinite(value) ? description : 'a finite number';
    throw createArgumentError(`${name} of ${model}`, expected, value);
  }
  return values;
}

export function toFiniteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

/** Replaces NaN and infinite values, which JSON cannot represent, with null. */
export function toJsonParameters(values: Record<string, number>): ModelParameters {
  const parameters: ModelParameters = {};
  for (const name in values) parameters[name] = toFiniteOrNull(values[name]);
  return parameters;
}
