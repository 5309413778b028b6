// The findings that summarize many data sets. Tails that are too short to rely on are only counted.

import { MODEL_LABELS } from '../../fit/labels.js';
import { MIN_RELIABLE_TAIL_SIZE, MODELS, type Support } from '../../fit/types.js';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import { formatList } from '../../runtime/text-format.js';
import { type DatasetEntry, type FittedEntry, isFitted, isReliable } from '../entries.js';
import { computeSpread } from '../stability/stability.js';
import { formatAlpha, isRejected } from './phrases.js';
import type { CorpusFinding, SummaryScope } from './types.js';
import { isBestModelRejected } from './whole-range.js';

const NOUNS = { groups: 'group', sections: 'section data set' };

function describeExclusions(entries: DatasetEntry[], scope: SummaryScope): CorpusFinding[] {
  const notFitted = entries.filter((entry) => !isFitted(entry)).length;
  const shortTails = entries.filter((entry) => isFitted(entry) && !isReliable(entry)).length;
  if (notFitted + shortTails === 0) return [];
  const reasons = [
    shortTails > 0 &&
      `${formatCount(shortTails, 'has a tail', 'have tails')} of fewer than ${MIN_RELIABLE_TAIL_SIZE} words, too short to rely on`,
    notFitted > 0 && `${formatCount(notFitted, 'has', 'have')} too few words to fit`,
  ].filter(Boolean);
  const text = `Of ${formatCount(entries.length, NOUNS[scope])}, ${reasons.join(', and ')}. The summary leaves ${notFitted + shortTails === 1 ? 'it' : 'them'} out.`;
  return [{ kind: 'exclusions', scope, datasets: entries.length, shortTails, notFitted, text }];
}

/** `entries` must not be empty. */
export function describeAlphaRange(entries: FittedEntry[], scope: SummaryScope): CorpusFinding {
  const sorted = entries.toSorted((a, b) => a.fit.powerLaw.alpha - b.fit.powerLaw.alpha);
  const spread = computeSpread(sorted.map(({ fit }) => fit.powerLaw.alpha));
  const [low, high] = [sorted[0], sorted[sorted.length - 1]].map(
    ({ name, fit: { powerLaw } }) =>
      `${formatAlpha(powerLaw.alpha)} (${name}, xmin = ${formatInteger(powerLaw.xmin)})`,
  );
  const median = entries.length > 2 ? `, with a median of ${formatAlpha(spread.median)}` : '';
  const text =
    entries.length === 1
      ? `In the remaining ${NOUNS[scope]}, the pure power law's α is ${low}.`
      : `In ${formatCount(entries.length, NOUNS[scope])}, the pure power law's α runs from ${low} to ${high}${median}. α depends on xmin and on the size of the corpus, so this range does not show that they differ${scope === 'groups' ? '; lexitail compare tests that' : ''}.`;
  return { kind: 'alpha-range', scope, datasets: entries.length, ...spread, text };
}

function describeSupportCounts(entries: FittedEntry[], scope: SummaryScope): CorpusFinding[] {
  const fits = entries.map(({ fit }) => fit).filter(({ support }) => support !== null);
  if (fits.length === 0) return [];
  const support: Record<Support, number> = { good: 0, moderate: 0, 'with cut-off': 0, none: 0 };
  for (const fit of fits) support[fit.support as Support]++;
  const rejected = fits.filter(({ goodnessOfFit }) => isRejected(goodnessOfFit)).length;
  const levels = Object.entries(support).flatMap(([level, count]) =>
    count > 0 ? `"${level}" in ${formatInteger(count)}` : [],
  );
  const text = `The goodness-of-fit test rejects the pure power law in ${formatInteger(rejected)} of ${formatCount(fits.length, NOUNS[scope])}. Support is ${formatList(levels)}.`;
  return [{ kind: 'support-counts', scope, datasets: fits.length, rejected, support, text }];
}

function describeBestModelCounts(entries: FittedEntry[], scope: SummaryScope): CorpusFinding[] {
  const models = MODELS.map((model) => {
    const fits = entries.map(({ fit }) => fit).filter(({ ranking }) => ranking[0]?.model === model);
    return { model, datasets: fits.length, rejected: fits.filter(isBestModelRejected).length };
  })
    .filter(({ datasets }) => datasets > 0)
    .sort((a, b) => b.datasets - a.datasets);
  if (models.length === 0) return [];
  const verdicts = entries.flatMap(({ fit }) => isBestModelRejected(fit) ?? []);
  const [tested, rejected] = [verdicts.length, verdicts.filter(Boolean).length];
  const ranks = formatList(
    models.map(
      (count) =>
        `the ${MODEL_LABELS[count.model]} in ${formatInteger(count.datasets)}${count.rejected > 0 ? ` (rejected in ${formatInteger(count.rejected)})` : ''}`,
    ),
  );
  const tests =
    tested === 0
      ? 'Their fits were not tested.'
      : `In all, the best model is itself rejected in ${formatInteger(rejected)} of ${formatCount(tested, NOUNS[scope])}.`;
  const text = `Over all the fitted words, the model with the lowest BIC is ${ranks}. ${tests}`;
  return [{ kind: 'best-model-counts', scope, models, tested, rejected, text }];
}

export function summarizeEntries(entries: DatasetEntry[], scope: SummaryScope): CorpusFinding[] {
  const reliable = entries.filter(isReliable);
  const exclusions = describeExclusions(entries, scope);
  if (reliable.length === 0) return exclusions;
  return [
    ...exclusions,
    describeAlphaRange(reliable, scope),
    ...describeSupportCounts(reliable, scope),
    ...describeBestModelCounts(reliable, scope),
  ];
}
