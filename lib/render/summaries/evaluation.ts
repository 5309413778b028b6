import type { Agreement, Estimate } from '../../evaluate/agreement.js';
import type { CodeComparison, Evaluation } from '../../evaluate/evaluate.js';
import type { GoldComparison } from '../../evaluate/gold.js';
import { formatCount, formatFixed, formatInteger, formatPercent } from '../../runtime/number-format.js';
import { formatCsvRows } from '../tables/csv.js';
import { type Block, createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';

const MEASURES = {
  precision: 'precision',
  recall: 'recall',
  f: 'F',
  specificity: 'specificity',
  kappa: 'κ',
} as const;
const MAX_LISTED_IDS = 8;

export function formatEstimate(estimate: Estimate | null, missingText = 'undefined'): string {
  if (!estimate) return missingText;
  return `${formatFixed(estimate.value, 3)} (${estimate.interval.map((end) => formatFixed(end, 3)).join(' to ')})`;
}

function formatIdList(title: string, ids: string[]): string[] {
  const overflow =
    ids.length > MAX_LISTED_IDS ? ` and ${formatInteger(ids.length - MAX_LISTED_IDS)} more` : '';
  return ids.length === 0 ? [] : [`${title}: ${ids.slice(0, MAX_LISTED_IDS).join(', ')}${overflow}`];
}

function describeSample({ weighting, strata, omittedStrata }: GoldComparison): string[] {
  const reviewedShares = strata
    .map(({ label, size, reviewed }) => `${formatInteger(reviewed)} of ${formatInteger(size)} ${label}`)
    .join(', ');
  if (omittedStrata.length > 0)
    return [
      `The gold standard has no case labelled ${omittedStrata.join(' or ')} (it has ${reviewedShares}), so recall ` +
        'cannot be estimated. Review cases of every label; mine sample draws them.',
    ];
  if (weighting === 'none') return [];
  return [
    `The measures are weighted by label, and the counts are not: the gold standard has ${reviewedShares}.` +
      (weighting === 'labels'
        ? ' A random sample would not have those shares; --no-weights pools the cases.'
        : ''),
  ];
}

function buildGoldTable(
  gold: GoldComparison,
  codes: Agreement | null | undefined,
  titleSuffix: string,
): DisplayTable {
  const agreements = codes ? [gold, codes] : [gold];
  const missingText = gold.omittedStrata.length > 0 ? 'not estimable' : undefined;
  const buildCountRow = (name: string, key: Exclude<keyof Agreement, keyof typeof MEASURES>): string[] => [
    name,
    ...agreements.map((agreement) => formatInteger(agreement[key])),
  ];
  return {
    title: `Against the gold standard: ${formatCount(gold.compared, 'case')}${titleSuffix}`,
    columns: [
      ...createTextColumns(''),
      ...createNumberColumns(...(codes ? ['labels', 'codes'] : ['labels'])),
    ],
    rows: [
      ...Object.entries(MEASURES).map(([key, name]) => [
        name,
        ...agreements.map((agreement) =>
          formatEstimate(agreement[key as keyof typeof MEASURES], missingText),
        ),
      ]),
      ...(gold.auc === null ? [] : [['AUC', formatFixed(gold.auc, 3), ...(codes ? [''] : [])]]),
      buildCountRow('true positives', 'truePositives'),
      buildCountRow('false positives', 'falsePositives'),
      buildCountRow('false negatives', 'falseNegatives'),
      buildCountRow('true negatives', 'trueNegatives'),
    ],
    note: [
      'Intervals are 95%.',
      ...describeSample(gold),
      ...(gold.unmatched > 0 ? [`Left out ${formatCount(gold.unmatched, 'gold row')} without a label.`] : []),
      ...formatIdList('False positives', gold.falsePositiveIds),
      ...formatIdList('False negatives', gold.falseNegativeIds),
    ].join('\n'),
  };
}

function buildCodeTable(
  { compared, both, neither, textOnly, codesOnly, kappa }: CodeComparison,
  titleSuffix: string,
): DisplayTable {
  const textPositiveCount = both + textOnly.length;
  const uncoded =
    textPositiveCount > 0
      ? ` ${formatPercent(textOnly.length / textPositiveCount)} of the cases found in the text have no code.`
      : '';
  return {
    title: `Against the codes: ${formatCount(compared, 'case')}${titleSuffix}`,
    columns: [...createTextColumns(''), ...createNumberColumns('coded', 'not coded')],
    rows: [
      ['in the text', formatInteger(both), formatInteger(textOnly.length)],
      ['not in the text', formatInteger(codesOnly.length), formatInteger(neither)],
    ],
    note: [
      `κ is ${formatEstimate(kappa)}.${uncoded}`,
      ...formatIdList('In the text only', textOnly),
      ...formatIdList('In the codes only', codesOnly),
    ].join('\n'),
  };
}

export function summarizeEvaluation({ category, cases, gold, codes }: Evaluation): Block[] {
  const formatTitleSuffix = (compared: number): string =>
    (compared < cases ? ` of ${formatInteger(cases)}` : '') + (category === null ? '' : `, for ${category}`);
  return [
    gold ? buildGoldTable(gold, codes?.againstGold, formatTitleSuffix(gold.compared)) : undefined,
    codes ? buildCodeTable(codes, formatTitleSuffix(codes.compared)) : undefined,
  ];
}

/** Returns CSV with a row for each case whose label differs from the gold standard or the codes. */
export function formatDisagreementsCsv({ gold, codes }: Evaluation): string {
  const idsByKind = {
    'false positive': gold?.falsePositiveIds,
    'false negative': gold?.falseNegativeIds,
    'text only': codes?.textOnly,
    'codes only': codes?.codesOnly,
  };
  return formatCsvRows([
    ['id', 'disagreement'],
    ...Object.entries(idsByKind).flatMap(([kind, ids = []]) => ids.map((id) => [id, kind])),
  ]);
}
