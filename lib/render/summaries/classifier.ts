import type { LabelAgreement, Training } from '../../classify/classifier.js';
import { formatFlag } from '../../runtime/errors.js';
import { formatCount, formatFixed, formatInteger, formatPercent } from '../../runtime/number-format.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import { type Block, createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';
import { formatEstimate } from './evaluation.js';

const MIN_COMPARED_NOTES = 30;

function describeTraining({
  category,
  notes,
  positives,
  fitted,
  features,
  trees,
  calibration,
  penalty,
  crossValidation,
}: Training): string {
  const labels = `${formatInteger(positives)} of ${formatCount(notes.counted, 'note')} are positive for ${category}.`;
  const data = `${formatCount(features, 'feature')} of ${formatCount(fitted, 'note')}`;
  if (!crossValidation) return `${labels} Grew ${formatCount(trees as number, 'tree')} on ${data}.`;
  if (calibration === null) return `${labels} Fitted an SVM to ${data}, with a penalty of ${penalty}.`;
  return (
    `${labels} Fitted ${data}.\nWithout the anchors, held-out notes are told apart with an AUC of ` +
    `${formatEstimate(crossValidation.auc)}, and the anchored ones score ${formatPercent(calibration)} on average.`
  );
}

function buildAucTable({ learner, crossValidation, covariates }: Training): DisplayTable | undefined {
  if (learner !== 'svm' || !crossValidation) return undefined;
  const { groups, auc, covariatesAuc, gain } = crossValidation;
  const binnings = covariates.map(
    ({ column, type, bins }) => `${column} (${formatCount(bins, type === 'number' ? 'range' : 'value')})`,
  );
  return {
    title: 'Five-fold cross-validation',
    columns: [...createTextColumns('model'), ...createNumberColumns('AUC')],
    rows: covariatesAuc
      ? [
          ['covariates', formatEstimate(covariatesAuc)],
          ['covariates and text', formatEstimate(auc)],
          ['gain from the text', formatEstimate(gain)],
        ]
      : [['text', formatEstimate(auc)]],
    note:
      `Intervals are 95%. The folds keep a patient's notes and copies together, in ${formatCount(groups, 'group')}.` +
      (covariatesAuc ? `\nCovariates: ${binnings.join(', ')}.` : ''),
  };
}

function buildAgreementTable({ learner, agreement }: Training): DisplayTable | undefined {
  if (!agreement) return undefined;
  const contextColumns = learner === 'anchor' ? ['with the mentions hidden'] : [];
  return {
    title: `Agreement with the lexicon, on ${learner === 'forest' ? 'the training' : 'held-out'} notes`,
    columns: [
      ...createTextColumns('label'),
      ...createNumberColumns('notes', 'predicted positive', ...contextColumns),
    ],
    rows: agreement
      .filter(({ notes }) => notes > 0)
      .map(({ label, notes, predicted, predictedFromContext }) => [
        label,
        formatInteger(notes),
        ...[predicted, predictedFromContext]
          .filter((count) => count !== null)
          .map((count) => `${formatInteger(count)} (${formatPercent(count / notes)})`),
      ]),
    note: describeWeakContext(agreement),
  };
}

/** Returns a warning if the other words predict the negated notes about as often as the positive ones. */
function describeWeakContext(agreement: LabelAgreement[]): string | undefined {
  const [positiveRate, negatedRate] = agreement.map(
    ({ notes, predictedFromContext }) => (predictedFromContext ?? 0) / notes,
  );
  if (agreement[1].notes < MIN_COMPARED_NOTES || !(negatedRate > positiveRate / 2)) return undefined;
  return 'The other words say little about whether a mention is affirmed or negated, so review the predictions for notes without a mention.';
}

function buildSuggestionsTable({ suggestions }: Training): DisplayTable | undefined {
  if (!suggestions?.length) return undefined;
  return {
    title: 'The strongest features, which may be terms for the lexicon',
    columns: [...createTextColumns('term'), ...createNumberColumns('weight', 'notes')],
    rows: suggestions.map(({ term, weight, notes }) => [term, formatFixed(weight, 2), formatInteger(notes)]),
  };
}

export function summarizeClassifierTraining(training: Training, outputPath: string): Block[] {
  return [
    `${describeTraining(training)}\nSaved ${outputPath}.`,
    buildAucTable(training),
    buildAgreementTable(training),
    buildSuggestionsTable(training),
    formatCommonWordsHint(training, formatFlag),
  ];
}
