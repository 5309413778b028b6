// Measures of agreement from a gold standard that is a stratified random sample.

import { createRandom } from '../runtime/random.js';
import { type Agreement, type ConfusionMatrix, computeAgreement, type Estimate } from './agreement.js';

/** The confusion matrix counts the stratum's reviewed cases. It is all zeros if there are none. */
export interface Stratum extends ConfusionMatrix {
  /** The label that the stratum's cases had when the sample was drawn. */
  label: string;
  /** The number of cases in the population, reviewed or not. */
  size: number;
}

/** The confusion matrix counts the reviewed cases, and the measures estimate those of the population. */
export interface StratifiedAgreement extends Agreement {
  /**
   * The labels of the strata that have cases but no reviewed case. If there are any, every measure but precision
   * is null, and so is precision if `positive` is among them.
   */
  omittedStrata: string[];
}

const CELLS = ['truePositives', 'falsePositives', 'falseNegatives', 'trueNegatives'] as const;
const MEASURES = ['precision', 'recall', 'specificity', 'f', 'kappa'] as const;
const POSTERIOR_DRAW_COUNT = 4000;

function countReviewedCases(counts: ConfusionMatrix): number {
  return CELLS.reduce((sum, cell) => sum + counts[cell], 0);
}

/** Returns the sum of `matrices`, each multiplied by the result of `getWeight`. */
function sumMatrices<Matrix extends ConfusionMatrix>(
  matrices: Matrix[],
  getWeight: (matrix: Matrix) => number = () => 1,
): ConfusionMatrix {
  const sum = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
  for (const matrix of matrices) {
    const weight = getWeight(matrix);
    for (const cell of CELLS) sum[cell] += weight * matrix[cell];
  }
  return sum;
}

function estimatePopulationAgreement(strata: Stratum[]): Agreement {
  return computeAgreement(sumMatrices(strata, (stratum) => stratum.size / countReviewedCases(stratum)));
}

/** Draws from the gamma distribution with scale 1 and shape `count` + 1/2, by Marsaglia and Tsang's method. */
function drawJeffreysGamma(count: number, drawUniform: () => number): number {
  const d = count + 0.5 - 1 / 3;
  for (;;) {
    const normal = Math.sqrt(-2 * Math.log(1 - drawUniform())) * Math.cos(2 * Math.PI * drawUniform());
    // The method needs a shape of at least 1, and Gamma(1/2) is half of a squared normal.
    if (count === 0) return normal ** 2 / 2;
    const v = (1 + normal / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(1 - drawUniform()) < normal ** 2 / 2 + d * (1 - v + Math.log(v))) return d * v;
  }
}

/** Draws cells in proportion to the Dirichlet posterior. A label that no reviewed case has keeps zero cells. */
function drawPosteriorStratum(stratum: Stratum, drawUniform: () => number): Stratum {
  const { label, size, truePositives, falsePositives, falseNegatives, trueNegatives } = stratum;
  const drawCell = (count: number, labelCount: number): number =>
    labelCount === 0 ? 0 : drawJeffreysGamma(count, drawUniform);
  return {
    label,
    size,
    truePositives: drawCell(truePositives, truePositives + falsePositives),
    falsePositives: drawCell(falsePositives, truePositives + falsePositives),
    falseNegatives: drawCell(falseNegatives, falseNegatives + trueNegatives),
    trueNegatives: drawCell(trueNegatives, falseNegatives + trueNegatives),
  };
}

/**
 * Weights each stratum's reviewed cases by its size over their number. An interval holds the central 95% of the
 * posterior under Jeffreys' prior in each stratum, and the estimate. A variance formula would claim certainty
 * about a large stratum whose few reviewed cases are all negative.
 */
function estimateWeightedAgreement(strata: Stratum[]): Agreement {
  const agreement = { ...estimatePopulationAgreement(strata), ...sumMatrices(strata) };
  const drawUniform = createRandom(1);
  const draws = Array.from({ length: POSTERIOR_DRAW_COUNT }, () =>
    estimatePopulationAgreement(strata.map((stratum) => drawPosteriorStratum(stratum, drawUniform))),
  );
  for (const measure of MEASURES) {
    const value = agreement[measure]?.value;
    if (value === undefined) continue;
    const sorted = Float64Array.from(draws, (draw) => (draw[measure] as Estimate).value).sort();
    const [low, high] = [0.025, 0.975].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
    agreement[measure] = { value, interval: [Math.min(low, value), Math.max(high, value)] };
  }
  // Where one stratum has all the positive labels, the weights cancel.
  if (strata.filter((stratum) => stratum.truePositives + stratum.falsePositives > 0).length === 1)
    agreement.precision = computeAgreement(sumMatrices(strata)).precision;
  return agreement;
}

/** Estimates agreement in the population. If `isWeighted` is false, the strata are pooled as one random sample. */
export function computeStratifiedAgreement(strata: Stratum[], isWeighted = true): StratifiedAgreement {
  const reviewedStrata = strata.filter((stratum) => countReviewedCases(stratum) > 0);
  const omittedStrata = strata
    .filter((stratum) => stratum.size > 0 && countReviewedCases(stratum) === 0)
    .map(({ label }) => label);
  const agreement = isWeighted
    ? estimateWeightedAgreement(reviewedStrata)
    : computeAgreement(sumMatrices(reviewedStrata));
  if (omittedStrata.length > 0) {
    for (const measure of MEASURES)
      if (measure !== 'precision' || omittedStrata.includes('positive')) agreement[measure] = null;
  }
  return { ...agreement, omittedStrata };
}
