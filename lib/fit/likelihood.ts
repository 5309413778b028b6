// The power law's likelihood as a function of α.

import { loadNative, type TailStatistics } from './native.js';
import type { Curve, Spectrum } from './types.js';

const POINTS_PER_SIDE = 30;
const STANDARD_ERRORS_PER_SIDE = 5;

/** Evaluates the log-likelihood of `n` observations within STANDARD_ERRORS_PER_SIDE of the estimate `alpha`. */
export function computeLikelihoodCurve(tail: TailStatistics, n: number, alpha: number): Curve {
  const computeLogLikelihood = (exponent: number): number =>
    n * loadNative().computeMeanLogMass(tail, exponent);
  const distanceToBound = Number.isFinite(tail.xmax) ? Number.POSITIVE_INFINITY : alpha - 1;
  const step = Math.min(1 / tail.meanLog, distanceToBound, 1 + Math.abs(alpha)) / 100;
  const curvature =
    (2 * computeLogLikelihood(alpha) -
      computeLogLikelihood(alpha - step) -
      computeLogLikelihood(alpha + step)) /
    step ** 2;
  const halfWidth = curvature > 0 ? STANDARD_ERRORS_PER_SIDE / Math.sqrt(curvature) : 100 * step;
  const exponents = Array.from({ length: 2 * POINTS_PER_SIDE + 1 }, (_, i) => {
    const fraction = i / POINTS_PER_SIDE - 1;
    return alpha + fraction * (fraction < 0 ? Math.min(halfWidth, 0.9 * distanceToBound) : halfWidth);
  });
  const y = exponents.map(computeLogLikelihood);
  return { x: exponents.filter((_, i) => Number.isFinite(y[i])), y: y.filter(Number.isFinite) };
}

/**
 * Computes the exact estimate of α with xmin = 1 for positive integers. Returns null if every value is 1.
 * `likelihood` is computed when it is read.
 */
export function fitPowerLawFromOne({
  values,
  counts,
}: Spectrum): { alpha: number; readonly likelihood: Curve } | null {
  let n = 0;
  let logSum = 0;
  for (let i = 0; i < values.length; i++) {
    n += counts[i];
    logSum += counts[i] * Math.log(values[i]);
  }
  if (!(logSum > 0)) return null;
  const tail = { xmin: 1, xmax: Number.POSITIVE_INFINITY, discrete: true, meanLog: logSum / n };
  const alpha = loadNative().estimateAlpha(tail);
  return {
    alpha,
    get likelihood() {
      return computeLikelihoodCurve(tail, n, alpha);
    },
  };
}
