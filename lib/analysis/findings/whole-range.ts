// The findings on the models of all the observations.

import { NESTING_RIVAL } from '../../fit/compare.js';
import { MODEL_LABELS } from '../../fit/labels.js';
import { type Fit, MIN_RELIABLE_TAIL_SIZE, RIVALS, SIGNIFICANCE_LEVEL } from '../../fit/types.js';
import { formatFixed, formatInteger, formatSignificant } from '../../runtime/number-format.js';
import { describeVerdict, formatGoodnessOfFit, formatNamedP, isRejected } from './phrases.js';
import type { Observations } from './tail.js';
import type { FitFinding } from './types.js';

/** A smaller difference in BIC does not separate two models. */
const MIN_BIC_LEAD = 2;

/** A power law of the whole range is also one of the tail, so a rejection on either rejects it. */
export function isBestModelRejected({ ranking, goodnessOfFit, bestModelGoodnessOfFit }: Fit): boolean | null {
  return (
    (ranking[0]?.model === 'power-law' && isRejected(goodnessOfFit)) || isRejected(bestModelGoodnessOfFit)
  );
}

function describeBestModelTest(fit: Fit): string {
  const { ranking, goodnessOfFit, bestModelGoodnessOfFit: test } = fit;
  if (!isBestModelRejected(fit))
    return test
      ? `The ${MODEL_LABELS[ranking[0].model]} is not rejected on that range (${formatGoodnessOfFit(test)}).`
      : 'Its fit was not tested.';
  const figures =
    test && isRejected(test)
      ? formatGoodnessOfFit(test)
      : `on its tail, ${goodnessOfFit && formatGoodnessOfFit(goodnessOfFit)}${test ? `; over the whole range, ${formatGoodnessOfFit(test)}` : ''}`;
  return `The best of the ${ranking.length} models is itself rejected (${figures}), so it is only an approximation.`;
}

export function describeBestModel(fit: Fit, observations: Observations): FitFinding[] {
  const { n, ranking, comparisons, bestModelGoodnessOfFit: goodnessOfFit = null } = fit;
  const [best, second] = ranking;
  if (!second || n < MIN_RELIABLE_TAIL_SIZE) return [];
  const bicLead = second.bic - best.bic;
  const rejected = isBestModelRejected(fit);
  const lead = `${formatFixed(bicLead, 1)} below the ${MODEL_LABELS[second.model]}${bicLead < MIN_BIC_LEAD ? ', which is a tie' : ''}`;
  const isPowerLaw = best.model === 'power-law';
  // Without a qualification, a first rank for the pure law would seem to contradict the tests of its tail.
  const isBeatenOnTail =
    fit.reliable &&
    RIVALS.some(
      (rival) =>
        comparisons[rival].favours === rival && (rival === NESTING_RIVAL || !comparisons[rival].collapsed),
    );
  const rank =
    isPowerLaw && (rejected || isBeatenOnTail)
      ? `none of the other ${ranking.length - 1} models gains enough over the pure law to offset BIC's penalty for parameters (its BIC is ${lead})`
      : `the ${MODEL_LABELS[best.model]}${best.collapsed ? ', at its power-law limit,' : ''} has the lowest BIC of ${ranking.length} models (${lead})`;
  const text = `Over all ${formatInteger(n)} fitted ${observations}, ${rank}. ${describeBestModelTest(fit)}`;
  return [
    { kind: 'best-model', model: best.model, runnerUp: second.model, bicLead, goodnessOfFit, rejected, text },
  ];
}

/** Describes the tests of the model that the `model` option selected. */
export function describeTestedModel({ model: tested }: Fit): FitFinding[] {
  if (!tested) return [];
  const { model, xmin, goodnessOfFit, againstOneRegime } = tested;
  const rejected = isRejected(goodnessOfFit);
  const text = `The ${MODEL_LABELS[model]}, fitted from ${formatSignificant(xmin)} up, ${describeVerdict(goodnessOfFit)}.`;
  const findings: FitFinding[] = [{ kind: 'tested-model', model, goodnessOfFit, rejected, text }];
  if (!againstOneRegime) return findings;
  const { gain, p, replicates } = againstOneRegime;
  const significant = p <= SIGNIFICANCE_LEVEL;
  const figures = `a gain of ${formatFixed(gain, 1)} in log-likelihood, ${formatNamedP('bootstrap likelihood-ratio', p, replicates)}`;
  const claim = significant
    ? 'Two regimes fit better than one'
    : 'The test of two regimes against one is inconclusive';
  return [...findings, { kind: 'two-regimes', gain, p, significant, text: `${claim} (${figures}).` }];
}
