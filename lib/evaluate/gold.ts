// Compares labels or codes with the gold standard, under the design of its sample.

import { LexitailError } from '../runtime/errors.js';
import type { Task } from '../runtime/task.js';
import { computeShareBelow } from './agreement.js';
import type { CaseIndex, EvaluationCase } from './cases.js';
import { isRandomSample, type Weighting } from './sample-design.js';
import { sortNumbers, visitIndices } from './slices.js';
import { STRATA, type StratumLabel, type StratumSizes } from './strata.js';
import {
  computeStratifiedAgreement,
  type StratifiedAgreement,
  type Stratum,
} from './stratified-agreement.js';

export interface GoldComparison extends StratifiedAgreement {
  compared: number;
  /** The number of gold-standard rows without a label, which `partial` excluded. */
  unmatched: number;
  /** Null unless the labels have probabilities and no stratum is omitted. */
  auc: number | null;
  weighting: Weighting;
  /** For each label, the number of cases that have it, and how many of those have a gold label. */
  strata: { label: StratumLabel; size: number; reviewed: number }[];
  falsePositiveIds: string[];
  falseNegativeIds: string[];
}

interface ReviewedStratum {
  label: StratumLabel;
  size: number;
  /** Those with a label and a gold label. */
  cases: EvaluationCase[];
}

/** The cases that have a gold label, by stratum. */
export interface GoldSample {
  weighting: Weighting;
  strata: ReviewedStratum[];
  /** In the order of the labels. */
  cases: EvaluationCase[];
  /** Whether the positive labels are no longer those from which the sample was drawn. */
  isRelabelled: boolean;
}

export async function collectGoldSample(
  task: Task,
  index: CaseIndex,
  allowsWeights: boolean,
): Promise<GoldSample> {
  const labelCounts: StratumSizes = new Map();
  const cases: EvaluationCase[] = [];
  const { design } = index;
  const usesDesign = allowsWeights && design.isSample;
  const casesByStratum = new Map<StratumLabel | undefined, EvaluationCase[]>();
  await visitIndices(task, index.cases.length, (i) => {
    const entry = index.cases[i];
    if (entry.stratum === undefined) return;
    labelCounts.set(entry.stratum, (labelCounts.get(entry.stratum) ?? 0) + 1);
    if (entry.gold === undefined) return;
    cases.push(entry);
    casesByStratum
      .getOrInsertComputed(usesDesign ? entry.sampledStratum : entry.stratum, () => [])
      .push(entry);
  });
  const sizes = usesDesign ? design.getSizes(labelCounts) : labelCounts;
  const strata = STRATA.filter((label) => sizes.has(label)).map((label) => ({
    label,
    size: sizes.get(label) as number,
    cases: casesByStratum.get(label) ?? [],
  }));
  if (usesDesign) {
    const isRelabelled =
      cases.some(({ label, sampledStratum }) => label !== (sampledStratum === 'positive')) ||
      (labelCounts.get('positive') ?? 0) > (sizes.get('positive') ?? 0);
    return { weighting: 'sample', strata, cases, isRelabelled };
  }
  const reviewedCounts = new Map(strata.map((stratum) => [stratum.label, stratum.cases.length]));
  const weighting = allowsWeights && !isRandomSample(sizes, reviewedCounts) ? 'labels' : 'none';
  return { weighting, strata, cases, isRelabelled: false };
}

/** Estimates how well `field` agrees with the gold standard, from the cases that have it. */
export async function estimateAgreement(
  task: Task,
  sample: GoldSample,
  field: 'label' | 'coded',
): Promise<StratifiedAgreement> {
  const strata: Stratum[] = [];
  for (const { label, size, cases } of sample.strata) {
    // By 2 · predicted + gold.
    const counts = [0, 0, 0, 0];
    await visitIndices(task, cases.length, (i) => {
      const predicted = cases[i][field];
      if (predicted !== undefined) counts[2 * Number(predicted) + Number(cases[i].gold)]++;
    });
    const [trueNegatives, falseNegatives, falsePositives, truePositives] = counts;
    const comparedCount = trueNegatives + falseNegatives + falsePositives + truePositives;
    strata.push({
      label,
      // Cases without a row in the table of codes are outside the population that the codes are judged on.
      size: cases.length > 0 ? (size * comparedCount) / cases.length : size,
      truePositives,
      falsePositives,
      falseNegatives,
      trueNegatives,
    });
  }
  const agreement = computeStratifiedAgreement(strata, sample.weighting !== 'none');
  // An omitted stratum may then hold positives of `field`.
  if (agreement.omittedStrata.length > 0 && (field === 'coded' || sample.isRelabelled))
    agreement.precision = null;
  return agreement;
}

/** Each pair of a positive and a negative case has the product of their strata's weights. */
async function estimateAuc(task: Task, { weighting, strata, cases }: GoldSample): Promise<number | null> {
  if (cases.some(({ probability }) => probability === undefined)) return null;
  const groups = [];
  for (const { size, cases: members } of weighting === 'none' ? [{ size: cases.length, cases }] : strata) {
    const [negatives, positives]: number[][] = [[], []];
    await visitIndices(task, members.length, (i) =>
      (members[i].gold ? positives : negatives).push(members[i].probability as number),
    );
    groups.push({ weight: size / members.length, positives, negatives: await sortNumbers(task, negatives) });
  }
  let [weightedSum, totalWeight] = [0, 0];
  for (const { weight, positives } of groups) {
    for (const { weight: otherWeight, negatives } of groups.filter((group) => group.negatives.length > 0)) {
      const pairWeight = weight * otherWeight * negatives.length;
      await visitIndices(task, positives.length, (i) => {
        weightedSum += pairWeight * computeShareBelow(negatives, positives[i]);
        totalWeight += pairWeight;
      });
    }
  }
  return totalWeight > 0 ? weightedSum / totalWeight : null;
}

/** One class is a fault of the gold column, unless the sample was drawn so that it may have only one. */
function assertUsableGold({ weighting, cases }: GoldSample, column: string): void {
  const classes = new Set([true, false].filter((value) => cases.some(({ gold }) => gold === value)));
  if (classes.size === 2) return;
  if (classes.size === 1 && (weighting === 'sample' || cases.every(({ label }) => label))) return;
  throw new LexitailError(
    'TOO_FEW_VALUES',
    classes.size === 0
      ? `the gold column "${column}" has no value for any labelled note; fill it with 1 or 0`
      : `the gold column "${column}" is ${classes.has(true) ? 'positive' : 'negative'} for every note; it needs notes of both classes`,
  );
}

export async function compareWithGold(
  task: Task,
  sample: GoldSample,
  column: string,
  unmatched: number,
): Promise<GoldComparison> {
  assertUsableGold(sample, column);
  const agreement = await estimateAgreement(task, sample, 'label');
  const [falsePositiveIds, falseNegativeIds]: string[][] = [[], []];
  await visitIndices(task, sample.cases.length, (i) => {
    const { id, label, gold } = sample.cases[i];
    if (label !== gold) (label ? falsePositiveIds : falseNegativeIds).push(id);
  });
  return {
    compared: sample.cases.length,
    unmatched,
    ...agreement,
    auc: agreement.omittedStrata.length === 0 ? await estimateAuc(task, sample) : null,
    weighting: sample.weighting,
    strata: sample.strata.map(({ label, size, cases }) => ({ label, size, reviewed: cases.length })),
    falsePositiveIds,
    falseNegativeIds,
  };
}
