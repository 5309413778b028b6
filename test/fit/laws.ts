import { distribution } from 'lexitail';

/** For each model, typical and boundary parameter values. The `bounded` entries require an xmax. */
const PARAMETER_GRID = {
  'power-law': {
    unbounded: [{ alpha: 1.1 }, { alpha: 2 }, { alpha: 6 }],
    bounded: [{ alpha: 1 }, { alpha: 0 }, { alpha: -2.5 }],
  },
  lognormal: {
    unbounded: [
      { a: 1, b: 0 },
      { a: 1, b: 0.001 },
      { a: 0.2, b: 0.06 },
      { a: -12, b: 3 },
    ],
    bounded: [{ a: -1, b: 0 }],
  },
  exponential: {
    unbounded: [{ lambda: 1e-6 }, { lambda: 0.05 }, { lambda: 2 }],
    bounded: [{ lambda: 0 }, { lambda: -0.01 }],
  },
  'stretched-exponential': {
    unbounded: [
      { c: 1, beta: 0 },
      { c: 1, beta: 0.003 },
      { c: 0.4, beta: 0.16 },
      { c: 0.001, beta: 4 },
    ],
    bounded: [],
  },
  'truncated-power-law': {
    unbounded: [
      { alpha: 2, lambda: 0 },
      { alpha: 1.3, lambda: 1e-9 },
      { alpha: 1, lambda: 0.001 },
      { alpha: 0.5, lambda: 0.01 },
      { alpha: -8, lambda: 0.2 },
      { alpha: 2, lambda: 1 },
    ],
    bounded: [{ alpha: -2, lambda: 1e-7 }],
  },
  'two-regime': {
    unbounded: [
      { alpha1: 1.4, alpha2: 2.05, breakpoint: 150 },
      { alpha1: 1, alpha2: 4, breakpoint: 40 },
      { alpha1: -1, alpha2: 1.5, breakpoint: 60 },
      { alpha1: 2.5, alpha2: 1.3, breakpoint: 50 },
      { alpha1: 2, alpha2: 2, breakpoint: 30 },
    ],
    bounded: [{ alpha1: 1.5, alpha2: -1, breakpoint: 100 }],
  },
  'zipf-mandelbrot': {
    unbounded: [
      { alpha: 2, q: 0 },
      { alpha: 1.7, q: 1.4 },
      { alpha: 1.3, q: -0.8 },
      { alpha: 30, q: 5000 },
    ],
    bounded: [{ alpha: 0.8, q: 3 }],
  },
  'yule-simon': {
    unbounded: [{ alpha: 1.1 }, { alpha: 2 }, { alpha: 12 }],
    bounded: [{ alpha: 1 }, { alpha: 0.4 }],
  },
};

export const LAWS = Object.entries(PARAMETER_GRID).flatMap(([model, { unbounded, bounded }]) =>
  [false, true].flatMap((continuous) =>
    continuous && model === 'yule-simon'
      ? []
      : [
          ...unbounded.flatMap((parameters) => [1, 20].map((xmin) => [parameters, { xmin }])),
          ...[...unbounded, ...bounded].map((parameters) => [parameters, { xmin: 2, xmax: 400 }]),
        ].map(([parameters, support]) => distribution(model, parameters, { ...support, continuous })),
  ),
);

export function describeLaw({ model, parameters, xmin, xmax, discrete }) {
  return `${discrete ? 'discrete' : 'continuous'} ${model} ${JSON.stringify(parameters)} on ${xmin}..${xmax ?? ''}`;
}

export function computeLogLikelihood(law, values) {
  return values.reduce((sum, value) => sum + law.logMass(value), 0);
}

/** Returns the supremum of the CDF difference, evaluated on both sides of every value. */
export function computeKsDistance(law, values) {
  const sorted = Float64Array.from(values).sort();
  let distance = 0;
  for (let begin = 0, end = 0; begin < sorted.length; begin = end) {
    while (sorted[end] === sorted[begin]) end++;
    const leftDifference = Math.abs(1 - law.survival(sorted[begin]) - begin / sorted.length);
    distance = Math.max(distance, leftDifference, Math.abs(law.cdf(sorted[begin]) - end / sorted.length));
  }
  return distance;
}

/** Expands run-length notation such as "1×233 2×33 9". */
export function parseValues(text) {
  return text.split(' ').flatMap((item) => {
    const [value, repeatCount = 1] = item.split('×').map(Number);
    return Array(repeatCount).fill(value);
  });
}
