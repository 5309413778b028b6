// Converts the addon's result to the public, JSON-serializable `Fit`.

import { classifySupport, compareWithPowerLaw } from './compare.js';
import type { NativeFitResult, RankedFit, ReplicateCounts, TestedFit } from './native.js';
import { toFiniteOrNull, toJsonParameters } from './parameters.js';
import type { Sample } from './sample.js';
import {
  type BootstrapTest,
  type Fit,
  type FittedModel,
  type Law,
  MIN_RELIABLE_TAIL_SIZE,
  MIN_TESTABLE_TAIL_SIZE,
  type TestedModel,
} from './types.js';

/** The part of the domain that all models of one fit have in common. */
type SharedDomain = Pick<Law, 'xmax' | 'discrete'>;

/** Returns the 2.5th and 97.5th percentiles of `estimates`, without interpolation. */
function computePercentileInterval(estimates: Float64Array): [number, number] {
  const sorted = estimates.toSorted();
  const lowerIndex = Math.floor((sorted.length - 1) * 0.025);
  return [sorted[lowerIndex], sorted[sorted.length - 1 - lowerIndex]];
}

function toBootstrapTest({ exceedanceCount, fitted, drawn }: ReplicateCounts): BootstrapTest | null {
  return fitted > 0 ? { p: exceedanceCount / fitted, replicates: fitted, degenerate: drawn - fitted } : null;
}

function toFittedModel(fit: RankedFit, { xmax, discrete }: SharedDomain): FittedModel {
  const { model, xmin, n, logLikelihood, freeParameters, bic, ks, collapsed } = fit;
  const parameters = toJsonParameters(fit.parameters);
  return { model, parameters, xmin, xmax, discrete, n, logLikelihood, freeParameters, bic, ks, collapsed };
}

function toTestedModel(fit: TestedFit, domain: SharedDomain): TestedModel {
  if (fit.n < MIN_TESTABLE_TAIL_SIZE)
    return { ...toFittedModel(fit, domain), goodnessOfFit: null, intervals: null, againstOneRegime: null };
  const estimates = Object.entries(fit.resampled);
  const fittedCount = estimates[0][1].length;
  const intervals = estimates.map(([name, values]) => [
    name,
    computePercentileInterval(values).map(toFiniteOrNull),
  ]);
  const againstOneRegime = toBootstrapTest(fit.againstPowerLaw);
  return {
    ...toFittedModel(fit, domain),
    goodnessOfFit: toBootstrapTest(fit.goodnessOfFit),
    intervals:
      fittedCount > 0
        ? { parameters: Object.fromEntries(intervals), degenerate: fit.goodnessOfFit.drawn - fittedCount }
        : null,
    againstOneRegime: againstOneRegime && { gain: fit.gain, ...againstOneRegime },
  };
}

export function buildFitResult(
  nativeResult: NativeFitResult,
  { n, dropped }: Sample,
  domain: SharedDomain,
): Fit {
  const { xmin, alpha, ks, nTail, logLikelihood, resampled, tested } = nativeResult;
  const comparisons = Object.fromEntries(
    nativeResult.rivals.map((rival) => [rival.model, compareWithPowerLaw(rival)]),
  ) as Fit['comparisons'];
  const isTestable = nTail >= MIN_TESTABLE_TAIL_SIZE;
  const goodnessOfFit = isTestable ? toBootstrapTest(nativeResult.goodnessOfFit) : null;
  return {
    n,
    dropped,
    discrete: domain.discrete,
    xmax: domain.xmax,
    powerLaw: { xmin, alpha, ks, nTail, logLikelihood },
    reliable: nTail >= MIN_RELIABLE_TAIL_SIZE,
    goodnessOfFit,
    intervals:
      isTestable && resampled.alpha.length > 0
        ? {
            alpha: computePercentileInterval(resampled.alpha),
            xmin: computePercentileInterval(resampled.xmin),
            degenerate: nativeResult.goodnessOfFit.drawn - resampled.alpha.length,
          }
        : null,
    comparisons,
    support: goodnessOfFit && classifySupport(goodnessOfFit.p, comparisons),
    ranking: nativeResult.ranking.map((fit) => toFittedModel(fit, domain)),
    bestModelGoodnessOfFit:
      n >= MIN_TESTABLE_TAIL_SIZE ? toBootstrapTest(nativeResult.bestModelGoodnessOfFit) : null,
    ...(tested && { model: toTestedModel(tested, domain) }),
  };
}
