// The plot data for the figures of a fit.

import { computeLikelihoodCurve } from './likelihood.js';
import { type Domain, loadNative, type ModelFit, type NativeFitResult } from './native.js';
import type { Curve, Diagnostics, Fit } from './types.js';

const CURVE_STEP_COUNT = 64;
const MAX_RESAMPLE_COUNT = 1000;

const SIGNIFICANT_DIGIT_COUNT = 6;
/** The powers of ten that are exact doubles. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Rounds a non-integer to a precision that exceeds a figure's resolution and keeps the JSON small. */
function roundValue(value: number): number {
  if (Number.isInteger(value)) return value;
  // `toPrecision` is several times slower.
  const scale = POWERS_OF_TEN[SIGNIFICANT_DIGIT_COUNT - 1 - Math.floor(Math.log10(Math.abs(value)))];
  return scale ? Math.round(value * scale) / scale : Number(value.toPrecision(SIGNIFICANT_DIGIT_COUNT));
}

function roundValues(values: Iterable<number>): number[] {
  return [...values].map(roundValue);
}

/** Evaluates `scale` × the CCDF of each of `fits` at log-spaced x up to `maxValue`. Omits points that underflow to 0. */
function computeCcdfCurves(
  fits: Pick<ModelFit, 'model' | 'parameters'>[],
  domain: Domain,
  maxValue: number,
  scale: number,
): Record<string, Curve> {
  const points = Array.from({ length: CURVE_STEP_COUNT + 1 }, (_, i) => {
    const x = domain.xmin ** (1 - i / CURVE_STEP_COUNT) * maxValue ** (i / CURVE_STEP_COUNT);
    return domain.discrete ? Math.round(x) : x;
  });
  const grid = [...new Set(points)];
  return Object.fromEntries(
    fits.map(({ model, parameters }) => {
      const { logSurvival } = loadNative().createModel({ model, parameters, ...domain });
      const y = grid.map((x) => roundValue(scale * Math.exp(logSurvival(x))));
      return [model, { x: grid.filter((_, i) => y[i] > 0), y: y.filter((share) => share > 0) }];
    }),
  );
}

function buildDiagnostics(fit: Fit, nativeResult: NativeFitResult): Diagnostics {
  const { values, survivalCounts, candidates } = nativeResult.outline;
  const { n, discrete } = fit;
  const { xmin, alpha, nTail, meanLog, rivals, ranking } = nativeResult;
  const domain = { xmin, xmax: fit.xmax ?? Number.POSITIVE_INFINITY, discrete };
  const resampled = fit.intervals && nativeResult.resampled;
  const maxValue = values[values.length - 1];
  const tailFits = [{ model: 'power-law' as const, parameters: { alpha } }, ...rivals];
  return {
    empirical: { x: [...values], y: roundValues(survivalCounts.map((count) => count / n)) },
    tail: computeCcdfCurves(tailFits, domain, maxValue, nTail / n) as Diagnostics['tail'],
    whole: computeCcdfCurves(ranking, { ...domain, xmin: values[0] }, maxValue, 1),
    scan: {
      xmin: [...candidates.xmin],
      alpha: roundValues(candidates.alpha),
      ks: roundValues(candidates.ks),
    },
    bootstrap: {
      xmin: [...(resampled?.xmin.subarray(0, MAX_RESAMPLE_COUNT) ?? [])],
      alpha: roundValues(resampled?.alpha.subarray(0, MAX_RESAMPLE_COUNT) ?? []),
    },
    likelihood: computeLikelihoodCurve({ ...domain, meanLog }, nTail, alpha),
  };
}

/** Keeps the inputs of each fit's figures out of its JSON, but available to a report. */
const nativeResults = new WeakMap<Fit, NativeFitResult>();

export function deferDiagnostics(fit: Fit, nativeResult: NativeFitResult): void {
  nativeResults.set(fit, nativeResult);
}

/** Returns a copy of `fit` with `diagnostics`, or `fit` itself if it has them or was not computed in this process. */
export function addDiagnostics(fit: Fit): Fit {
  const nativeResult = nativeResults.get(fit);
  return nativeResult ? { ...fit, diagnostics: buildDiagnostics(fit, nativeResult) } : fit;
}
