// Likelihood-ratio tests of the power law against its rivals, and the support level derived from them.

import { type LikelihoodRatio, loadNative, type RivalFit } from './native.js';
import { toJsonParameters } from './parameters.js';
import {
  type Comparison,
  type Fit,
  MIN_TESTABLE_TAIL_SIZE,
  RIVALS,
  type Rival,
  SIGNIFICANCE_LEVEL,
  type Support,
} from './types.js';

/** The only rival that contains the power law as a special case. */
export const NESTING_RIVAL: Rival = 'truncated-power-law';
/** Two laws whose log masses differ by less than this are identical up to rounding error. */
const LOG_MASS_TOLERANCE = 1e-11;
/** A smaller gain in log-likelihood is 0.00 in a table. */
const MIN_REPORTED_GAIN = 0.005;

function runVuongTest(
  { logRatio, squares }: LikelihoodRatio,
  n: number,
): { logRatio: number; z: number; p: number } {
  const z = squares < n * LOG_MASS_TOLERANCE ** 2 ? 0 : logRatio / Math.sqrt(squares);
  return { logRatio, z, p: loadNative().erfc(Math.abs(z) / Math.SQRT2) };
}

export function compareWithPowerLaw(rival: RivalFit): Comparison {
  const { againstPowerLaw, againstCutOff, n } = rival;
  const { squares } = againstPowerLaw;
  const name = rival.model as Rival;
  const isSameLaw = squares < n * LOG_MASS_TOLERANCE ** 2;
  const logRatio = rival.collapsed && (isSameLaw || name === NESTING_RIVAL) ? 0 : againstPowerLaw.logRatio;
  const { z, p: vuongP } = runVuongTest({ logRatio, squares }, n);
  // For nested models, −2R is χ² with one degree of freedom.
  const p = name === NESTING_RIVAL ? loadNative().erfc(Math.sqrt(Math.max(0, -logRatio))) : vuongP;
  const betterModel = logRatio < 0 ? name : 'power-law';
  return {
    parameters: toJsonParameters(rival.parameters),
    logLikelihood: rival.logLikelihood,
    logRatio,
    z,
    p,
    collapsed: rival.collapsed,
    favours: n >= MIN_TESTABLE_TAIL_SIZE && p < SIGNIFICANCE_LEVEL ? betterModel : 'neither',
    ...(againstCutOff && { againstCutOff: runVuongTest(againstCutOff, n) }),
  };
}

/** Returns the tests of the rivals that beat the cut-off, if that is itself better than the power law. */
export function listRivalsAboveCutOff({
  comparisons,
}: Fit): { model: Rival; logRatio: number; z: number; p: number }[] {
  if (comparisons[NESTING_RIVAL].favours !== NESTING_RIVAL) return [];
  return RIVALS.flatMap((model) => {
    const test = comparisons[model].againstCutOff;
    return test && -test.logRatio >= MIN_REPORTED_GAIN ? { model, ...test } : [];
  });
}

/** Classifies the support for the power law on the scale of Clauset, Shalizi and Newman. */
export function classifySupport(goodnessOfFitP: number, comparisons: Record<Rival, Comparison>): Support {
  if (comparisons[NESTING_RIVAL].favours === NESTING_RIVAL) return 'with cut-off';
  if (goodnessOfFitP <= SIGNIFICANCE_LEVEL) return 'none';
  const isExcluded = ([name, { favours, collapsed }]: [string, Comparison]): boolean =>
    name === NESTING_RIVAL || favours === 'power-law' || (collapsed && favours === 'neither');
  return Object.entries(comparisons).every(isExcluded) ? 'good' : 'moderate';
}
