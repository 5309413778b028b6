// One row for each data set, for an analysis with too many to describe one by one.

import { type DatasetEntry, isFitted } from '../../../analysis/entries.js';
import { computeEntryQValues } from '../../../analysis/findings/multiplicity.js';
import { MODEL_LABELS } from '../../../fit/labels.js';
import { MIN_RELIABLE_TAIL_SIZE } from '../../../fit/types.js';
import { formatCount, formatFixed, formatInteger, formatPValue } from '../../../runtime/number-format.js';
import {
  createNumberColumns,
  createTextColumns,
  type DisplayTable,
  groupColumns,
} from '../../tables/table.js';
import { EMPTY_CELL, formatAlphaBounds, formatBootstrapP } from './fits.js';

/** Lists the whole notes before the sections, and the reliable tails first. Omits the sections with short tails. */
export function buildOverviewTable(entries: DatasetEntry[]): DisplayTable {
  const qValues = computeEntryQValues(entries);
  const getRank = ({ dataset, fit }: DatasetEntry): number =>
    2 * Number(dataset.section !== 'all') + Number(!fit?.reliable);
  const fitted = entries
    .filter(isFitted)
    .filter(({ dataset, fit }) => fit.reliable || dataset.section === 'all')
    .sort((a, b) => getRank(a) - getRank(b));
  const omittedCount = entries.length - fitted.length;
  return {
    title: 'The data sets side by side',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('Notes'),
      ...groupColumns('Pure power law', createNumberColumns('α', '95% CI', 'xmin', 'Tail', 'p (fit)', 'q')),
      ...createTextColumns('Support'),
      ...groupColumns('Lowest BIC', [...createTextColumns('Model'), ...createNumberColumns('p (fit)')]),
    ],
    rows: fitted.map((entry) => {
      const { powerLaw, intervals, goodnessOfFit, support, reliable, ranking, bestModelGoodnessOfFit } =
        entry.fit;
      const q = qValues.get(entry);
      return [
        entry.name,
        formatInteger(entry.dataset.notes),
        formatFixed(powerLaw.alpha, 3),
        formatAlphaBounds(intervals?.alpha),
        formatInteger(powerLaw.xmin),
        formatInteger(powerLaw.nTail),
        formatBootstrapP(goodnessOfFit),
        q === undefined ? EMPTY_CELL : formatPValue(q),
        reliable ? (support ?? EMPTY_CELL) : 'short tail',
        ranking.length > 0 ? MODEL_LABELS[ranking[0].model] : EMPTY_CELL,
        formatBootstrapP(bestModelGoodnessOfFit),
      ];
    }),
    note: [
      'p (fit) is from the goodness-of-fit bootstrap: 0.10 or less rejects the model, and a power law that is rejected on its tail is rejected as the best model too.',
      qValues.size > 0 &&
        `q adjusts it for the ${formatInteger(qValues.size)} tests, by the Benjamini–Hochberg method.`,
      `A short tail has fewer than ${MIN_RELIABLE_TAIL_SIZE} words, and is in no summary.`,
      omittedCount > 0 &&
        `Not listed: ${formatCount(omittedCount, 'data set')} with too few words to fit or, for a section, a short tail.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}
