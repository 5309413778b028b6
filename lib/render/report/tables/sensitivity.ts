// Tables that compare fits across variants and subsamples.

import type { Analysis } from '../../../analysis/analyze.js';
import {
  createCounterpartLookup,
  type DatasetEntry,
  listEntries,
  listOtherVariants,
  VARIANT_LABELS,
} from '../../../analysis/entries.js';
import { MODEL_LABELS } from '../../../fit/labels.js';
import type { Fit } from '../../../fit/types.js';
import { formatFixed, formatInteger, formatPercent } from '../../../runtime/number-format.js';
import { capitalizeFirstLetter } from '../../../runtime/text-format.js';
import {
  createNumberColumns,
  createTextColumns,
  type DisplayTable,
  groupColumns,
} from '../../tables/table.js';
import { EMPTY_CELL, formatAlphaBounds, formatInterval } from './fits.js';

function formatFitCells(fit: Fit | null | undefined): string[] {
  return fit
    ? [
        formatFixed(fit.powerLaw.alpha, 3),
        formatInteger(fit.powerLaw.xmin),
        fit.reliable ? (fit.support ?? EMPTY_CELL) : 'short tail',
      ]
    : [EMPTY_CELL, EMPTY_CELL, EMPTY_CELL];
}

export function buildVariantTable(analysis: Analysis): DisplayTable {
  const variants = listOtherVariants(analysis);
  const lookups = variants.map((variant) => createCounterpartLookup(analysis, variant));
  const headings = ['main', ...variants.map((variant) => VARIANT_LABELS[variant])].map((name) =>
    name.startsWith('spaCy') ? name : capitalizeFirstLetter(name),
  );
  return {
    title: 'What changes between the variants',
    columns: [
      ...createTextColumns('Data set'),
      ...headings.flatMap((heading) =>
        groupColumns(heading, [...createNumberColumns('α', 'xmin'), ...createTextColumns('support')]),
      ),
    ],
    rows:
      variants.length === 0
        ? []
        : listEntries(analysis).map((entry) => [
            entry.name,
            ...formatFitCells(entry.fit),
            ...lookups.flatMap((findCounterpart) => formatFitCells(findCounterpart(entry)?.fit)),
          ]),
  };
}

export function buildStabilityTable(entries: DatasetEntry[]): DisplayTable {
  return {
    title: 'Stability over subsamples of whole notes',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('Notes', 'Fits'),
      ...groupColumns('α', createNumberColumns('median', 'range')),
      ...groupColumns('xmin', createNumberColumns('median', 'range')),
      ...createTextColumns('Best model most often'),
    ],
    rows: entries.flatMap(({ name, dataset }) =>
      (dataset.stability?.sizes ?? []).map(({ notes, fits, alpha, xmin, best: [best] }) => [
        name,
        formatInteger(notes),
        formatInteger(fits.length),
        formatFixed(alpha.median, 3),
        formatAlphaBounds([alpha.lowest, alpha.highest]),
        formatInteger(xmin.median),
        formatInterval([xmin.lowest, xmin.highest], formatInteger),
        `${MODEL_LABELS[best.model]} (${formatPercent(best.share)})`,
      ]),
    ),
    note: 'The range is that of the subsamples of one size. A trend in the median shows how the fit depends on the size of the corpus.',
  };
}

export function buildHalfSampleTable(entries: DatasetEntry[]): DisplayTable {
  return {
    title: 'Two 95% intervals of α',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('α'),
      ...groupColumns('Words resampled', createNumberColumns('95% CI')),
      ...groupColumns('Another sample of patients', createNumberColumns('95% CI', 'SE', 'Patients')),
    ],
    rows: entries.flatMap(({ name, fit, dataset }) => {
      const estimate = dataset.stability?.halfSample;
      if (!fit || !estimate) return [];
      const intervals = [fit.intervals?.alpha, estimate.interval].map(formatAlphaBounds);
      return [
        [
          name,
          formatFixed(fit.powerLaw.alpha, 3),
          ...intervals,
          formatFixed(estimate.standardError, 4),
          formatInteger(estimate.patients),
        ],
      ];
    }),
    note: "The first interval is from Clauset, Shalizi and Newman's bootstrap, which takes the words for independent draws. The second is from random halves of the patients, and shows how α varies between corpora of this size. Without a patient column, each note counts as a patient.",
  };
}
