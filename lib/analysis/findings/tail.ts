// The findings on one tail: the pure power law, and its comparisons with the rivals.

import { listRivalsAboveCutOff, NESTING_RIVAL } from '../../fit/compare.js';
import { describeParameters, MODEL_LABELS } from '../../fit/labels.js';
import {
  type Fit,
  MIN_RELIABLE_TAIL_SIZE,
  MIN_TESTABLE_TAIL_SIZE,
  RIVALS,
  type Rival,
  SIGNIFICANCE_LEVEL,
} from '../../fit/types.js';
import { formatFixed, formatInteger, formatPercent, formatSignificant } from '../../runtime/number-format.js';
import { formatList } from '../../runtime/text-format.js';
import { describeVerdict, formatAlpha, formatAlphaInterval, formatNamedP, isRejected } from './phrases.js';
import type { FitFinding } from './types.js';

export type Observations = 'words' | 'values';
type Outcome = Extract<FitFinding, { kind: 'rivals' }>['outcome'];

function describeRange({ powerLaw: { xmin }, xmax }: Fit, observations: Observations): string {
  const lowest = formatSignificant(xmin);
  if (xmax !== null) {
    const range = `from ${lowest} to ${formatSignificant(xmax)}`;
    return observations === 'words' ? `seen ${range} times` : range;
  }
  if (observations === 'values') return `of ${lowest} or more`;
  return `seen ${xmin === 1 ? 'once' : `${lowest} times`} or more`;
}

function describePowerLaw(fit: Fit, observations: Observations): FitFinding {
  const { goodnessOfFit, reliable } = fit;
  const { alpha, xmin, nTail } = fit.powerLaw;
  const interval = fit.intervals?.alpha ?? null;
  const rejected = isRejected(goodnessOfFit);
  const share = nTail === fit.n ? 'all' : `${formatPercent(nTail / fit.n)} of`;
  const tail = `${formatInteger(nTail)} ${observations} ${describeRange(fit, observations)} (${share} those fitted)`;
  const estimate = `α = ${formatAlpha(alpha)}${interval ? ` (95% CI ${formatAlphaInterval(interval)})` : ''}`;
  const consequence =
    nTail < MIN_TESTABLE_TAIL_SIZE
      ? `fewer than ${MIN_TESTABLE_TAIL_SIZE} allow no test or interval`
      : `a tail of fewer than ${MIN_RELIABLE_TAIL_SIZE} is too short to rely on`;
  const text = reliable
    ? `On the tail of ${tail}, a pure power law has ${estimate} and ${describeVerdict(goodnessOfFit)}.`
    : `The tail has only ${tail}, and ${consequence}. A pure power law on it has ${estimate}.`;
  return { kind: 'power-law', alpha, interval, xmin, nTail, reliable, goodnessOfFit, rejected, text };
}

function describeCutOff({ comparisons }: Fit): FitFinding[] {
  const { favours, parameters, logRatio, p } = comparisons[NESTING_RIVAL];
  if (favours !== NESTING_RIVAL) return [];
  const text = `A power law with a cut-off (its own ${describeParameters(parameters)}) fits the tail better than the pure law (${formatNamedP('likelihood-ratio', p)}).`;
  return [{ kind: 'cut-off', parameters, logRatio, p, text }];
}

/** Qualifies a `cut-off` finding: that the cut-off beats the pure law does not make it the best alternative. */
function describeRivalsAboveCutOff(fit: Fit, significant: boolean): FitFinding[] {
  const tests = listRivalsAboveCutOff(fit)
    .map(({ model, logRatio, p }) => ({ model, logRatio, p }))
    .filter(({ p }) => p < SIGNIFICANCE_LEVEL === significant);
  if (tests.length === 0) return [];
  const names = formatList(
    tests.map(
      ({ model, logRatio, p }) =>
        `${MODEL_LABELS[model]} (by ${formatFixed(-logRatio, 2)}, ${formatNamedP('Vuong', p)})`,
    ),
  );
  const text = `In log-likelihood, the ${names} ${tests.length === 1 ? 'beats' : 'beat'} the cut-off${significant ? ' significantly' : ', though not significantly'}.`;
  return [{ kind: 'above-cut-off', significant, tests, text }];
}

function classifyRival({ comparisons }: Fit, model: Rival): Outcome {
  const { favours, collapsed } = comparisons[model];
  if (collapsed) return 'collapsed';
  return favours === 'neither' ? 'undecided' : favours === model ? 'better' : 'worse';
}

function describeRivals(fit: Fit, outcome: Outcome): FitFinding[] {
  const tests = RIVALS.filter((model) => classifyRival(fit, model) === outcome)
    .filter((model) => !(model === NESTING_RIVAL && outcome === 'better'))
    .map((model) => ({ model, logRatio: fit.comparisons[model].logRatio, p: fit.comparisons[model].p }));
  if (tests.length === 0) return [];
  const names = formatList(
    tests.map(({ model, p }) => {
      const [name, testName] =
        model === NESTING_RIVAL ? ['cut-off', 'likelihood-ratio'] : [MODEL_LABELS[model], 'Vuong'];
      if (outcome !== 'collapsed') return `${name} (${formatNamedP(testName, p)})`;
      // For whole numbers the limit is a rounded continuous power law, which differs slightly from the discrete one.
      return fit.comparisons[model].favours === model
        ? `${name} (in a rounded form that fits better, ${formatNamedP(testName, p)})`
        : name;
    }),
  );
  const suffix = tests.length === 1 ? 's' : '';
  const texts = {
    better: `The ${names} fit${suffix} the tail better than the pure law.`,
    undecided:
      tests.length === 1
        ? `The test against the ${names} is inconclusive.`
        : `The tests against the ${names} are inconclusive.`,
    collapsed: `The ${names} reduce${suffix} to a power law on this tail.`,
    worse: `The ${names} fit${suffix} worse than the pure law.`,
  };
  return [{ kind: 'rivals', outcome, tests, text: texts[outcome] }];
}

export function listTailFindings(fit: Fit, observations: Observations): FitFinding[] {
  const powerLaw = describePowerLaw(fit, observations);
  if (!fit.reliable) return [powerLaw];
  return [
    powerLaw,
    ...describeCutOff(fit),
    ...describeRivals(fit, 'better'),
    ...[true, false].flatMap((significant) => describeRivalsAboveCutOff(fit, significant)),
    ...(['undecided', 'collapsed', 'worse'] as const).flatMap((outcome) => describeRivals(fit, outcome)),
  ];
}
