// Tables of the power-law fit, the rival models and the model ranking.

import type { FittedEntry } from '../../../analysis/entries.js';
import { listRivalsAboveCutOff } from '../../../fit/compare.js';
import { describeParameters, MODEL_LABELS, PARAMETER_SYMBOLS } from '../../../fit/labels.js';
import {
  type BootstrapTest,
  type Fit,
  type FittedModel,
  MIN_TESTABLE_TAIL_SIZE,
  RIVALS,
  type Rival,
  type TestedModel,
} from '../../../fit/types.js';
import {
  formatFixed,
  formatInteger,
  formatPercent,
  formatPValue,
  formatSignificant,
} from '../../../runtime/number-format.js';
import { capitalizeFirstLetter } from '../../../runtime/text-format.js';
import {
  createNumberColumns,
  createTextColumns,
  type DisplayTable,
  groupColumns,
} from '../../tables/table.js';

export const EMPTY_CELL = '—';

const RIVAL_HEADINGS: Record<Rival, string> = {
  lognormal: 'Lognormal',
  exponential: 'Exponential',
  'stretched-exponential': 'Stretched exp.',
  'truncated-power-law': 'With cut-off',
};

export function formatInterval(
  bounds: readonly (number | null)[] | undefined,
  format: (value: number) => string,
): string {
  return bounds
    ? `(${bounds.map((bound, i) => (bound === null ? ['-∞', '∞'][i] : format(bound))).join(', ')})`
    : EMPTY_CELL;
}

export function formatAlphaBounds(bounds: readonly number[] | undefined): string {
  return formatInterval(bounds, (alpha) => formatFixed(alpha, 3));
}

export function formatBootstrapP(test: BootstrapTest | null): string {
  return test ? formatPValue(test.p, test.replicates) : EMPTY_CELL;
}

/** Returns the cells for z and p of the comparison with `rival`. */
function formatRatioTest({ comparisons, powerLaw }: Fit, rival: Rival): string[] {
  if (powerLaw.nTail < MIN_TESTABLE_TAIL_SIZE) return [EMPTY_CELL, EMPTY_CELL];
  const { z, p, collapsed } = comparisons[rival];
  return [collapsed ? 'collapsed' : formatFixed(z, 2), formatPValue(p)];
}

export function buildPowerLawTable(entries: FittedEntry[]): DisplayTable {
  const degenerate = entries.reduce(
    (sum, { fit }) => sum + (fit.goodnessOfFit?.degenerate ?? 0) + (fit.intervals?.degenerate ?? 0),
    0,
  );
  return {
    title: 'The power law',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('α', '95% CI of α', 'xmin', '95% CI of xmin', 'Tail', 'Share', 'KS', 'p (fit)'),
    ],
    rows: entries.map(({ name, fit: { n, powerLaw, intervals, goodnessOfFit } }) => [
      name,
      formatFixed(powerLaw.alpha, 3),
      formatAlphaBounds(intervals?.alpha),
      formatSignificant(powerLaw.xmin),
      formatInterval(intervals?.xmin, formatSignificant),
      formatInteger(powerLaw.nTail),
      formatPercent(powerLaw.nTail / n),
      formatFixed(powerLaw.ks, 4),
      formatBootstrapP(goodnessOfFit),
    ]),
    note:
      `The tail is the ${entries[0]?.dataset ? 'words' : 'values'} from xmin up, with its share of those fitted. p (fit) is from the goodness-of-fit bootstrap: 0.10 or less rejects the power law.` +
      (degenerate > 0
        ? ` Replicates that could not be fitted, and were left out: ${formatInteger(degenerate)}.`
        : ''),
  };
}

export function buildComparisonTable(entries: FittedEntry[]): DisplayTable {
  return {
    title: 'The power law against its rivals',
    columns: [
      ...createTextColumns('Data set'),
      ...RIVALS.flatMap((rival) =>
        groupColumns(RIVAL_HEADINGS[rival], createNumberColumns('z', 'p (ratio)')),
      ),
      ...createTextColumns('Support'),
    ],
    rows: entries.map(({ name, fit }) => [
      name,
      ...RIVALS.flatMap((rival) => formatRatioTest(fit, rival)),
      fit.support ?? EMPTY_CELL,
    ]),
    note: 'z is the log-likelihood ratio R over its standard error: negative favours the rival. p (ratio) under 0.10 means that one of the two fits better. A collapsed rival fits best where it becomes a power law. Support is the first that applies of "with cut-off" (a cut-off fits better), "none" (the power law is rejected), "good" (the other rivals are excluded) and "moderate".',
  };
}

/** The detailed form of `buildComparisonTable`, with one row per rival. */
export function buildRivalTable(entries: FittedEntry[]): DisplayTable {
  return {
    title: 'The rivals in full',
    columns: [
      ...createTextColumns('Data set', 'Rival', 'Parameters'),
      ...createNumberColumns('R', 'z', 'p (ratio)'),
      ...createTextColumns('Favours'),
    ],
    rows: entries.flatMap(({ name, fit }) =>
      RIVALS.map((rival) => {
        const { parameters, logRatio, favours } = fit.comparisons[rival];
        return [
          name,
          capitalizeFirstLetter(MODEL_LABELS[rival]),
          describeParameters(parameters),
          formatFixed(logRatio, 2),
          ...formatRatioTest(fit, rival),
          favours === rival ? 'the rival' : favours === 'neither' ? favours : 'the power law',
        ];
      }),
    ),
    note: "R is the power law's log-likelihood on the tail less the rival's. The law with a cut-off holds the power law, so its p (ratio) is from χ² at −2R, and not from z.",
  };
}

/** Lists the rivals with a higher likelihood than a cut-off that is itself better than the power law. */
export function buildAboveCutOffTable(entries: FittedEntry[]): DisplayTable {
  return {
    title: 'The cut-off against the rivals that beat it',
    columns: [...createTextColumns('Data set', 'Rival'), ...createNumberColumns('R', 'z', 'p (ratio)')],
    rows: entries.flatMap(({ name, fit }) =>
      listRivalsAboveCutOff(fit).map(({ model, logRatio, z, p }) => [
        name,
        capitalizeFirstLetter(MODEL_LABELS[model]),
        formatFixed(logRatio, 2),
        formatFixed(z, 2),
        formatPValue(p),
      ]),
    ),
    note: "R is the cut-off's log-likelihood on the tail less the rival's, and p (ratio) is from Vuong's test.",
  };
}

const MODEL_COLUMNS = [...createTextColumns('Data set', 'Model', 'Parameters'), ...createNumberColumns('KS')];
const RANKING_NOTE =
  'Each model is fitted from the smallest value up and ranked by BIC. A difference under 2 is a tie, and one over 10 is decisive. A p (fit) of 0.10 or less rejects even the best model.';

function formatModelCells({ model, parameters, ks }: FittedModel): string[] {
  return [capitalizeFirstLetter(MODEL_LABELS[model]), describeParameters(parameters), formatFixed(ks, 4)];
}

export function buildBestModelTable(entries: FittedEntry[]): DisplayTable {
  return {
    title: 'The best model of the whole range',
    columns: [...MODEL_COLUMNS, ...createNumberColumns('Lead in BIC', 'p (fit)')],
    rows: entries.flatMap(
      ({
        name,
        fit: {
          ranking: [best, second],
          bestModelGoodnessOfFit,
        },
      }) =>
        second
          ? [
              [
                name,
                ...formatModelCells(best),
                formatFixed(second.bic - best.bic, 1),
                formatBootstrapP(bestModelGoodnessOfFit),
              ],
            ]
          : [],
    ),
    note: RANKING_NOTE,
  };
}

export function buildRankingTable(entries: FittedEntry[]): DisplayTable {
  return {
    title: 'Models of the whole range',
    columns: [...MODEL_COLUMNS, ...createNumberColumns('ΔBIC', 'p (fit)')],
    rows: entries.flatMap(({ name, fit: { ranking, bestModelGoodnessOfFit } }) =>
      ranking.map((model, i) => [
        name,
        ...formatModelCells(model),
        formatFixed(model.bic - ranking[0].bic, 1),
        i === 0 ? formatBootstrapP(bestModelGoodnessOfFit) : '',
      ]),
    ),
    note: RANKING_NOTE,
  };
}

function listModelRows({
  parameters,
  intervals,
  ks,
  goodnessOfFit,
  againstOneRegime,
}: TestedModel): string[][] {
  return [
    ...Object.entries(parameters).map(([key, value]) => [
      PARAMETER_SYMBOLS[key] ?? key,
      value === null ? EMPTY_CELL : formatSignificant(value),
      formatInterval(intervals?.parameters[key], formatSignificant),
      '',
    ]),
    ['KS (goodness of fit)', formatFixed(ks, 4), '', formatBootstrapP(goodnessOfFit)],
    ...(againstOneRegime
      ? [
          [
            'gain over one regime',
            formatFixed(againstOneRegime.gain, 1),
            '',
            formatBootstrapP(againstOneRegime),
          ],
        ]
      : []),
  ];
}

/** Tabulates the parameters and tests of the model that the `model` option selected. */
export function buildModelTable(entries: FittedEntry[]): DisplayTable {
  const model = entries[0]?.fit.model?.model;
  return {
    title: model && `The ${MODEL_LABELS[model]}`,
    columns: [
      ...createTextColumns('Data set', 'Parameter'),
      ...createNumberColumns('Estimate', '95% CI', 'p'),
    ],
    rows: entries.flatMap(({ name, fit: { model } }) =>
      model ? listModelRows(model).map((cells) => [name, ...cells]) : [],
    ),
  };
}
