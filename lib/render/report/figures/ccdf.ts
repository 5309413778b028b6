// Plots of the empirical survival function with the fitted models.

import * as Plot from '@observablehq/plot';
import type { FittedEntry } from '../../../analysis/entries.js';
import { MODEL_LABELS } from '../../../fit/labels.js';
import type { Curve, Diagnostics, ModelName } from '../../../fit/types.js';
import { createLogAxis, GREY, LINE_STYLES } from '../../figures/style.js';
import type { PlotSpec } from '../../figures/svg.js';
import { clipCurve, type Figure, toPoints } from './figure.js';
import { buildOverlayPanels } from './overlay.js';

export type EntryWithDiagnostics = FittedEntry & { fit: { diagnostics: Diagnostics } };

export function hasDiagnostics<T extends FittedEntry>(entry: T): entry is T & EntryWithDiagnostics {
  return entry.fit.diagnostics !== undefined;
}

/** Each model has the same line style in every panel. */
const MODEL_LINE_STYLES: Record<ModelName, (typeof LINE_STYLES)[number]> = {
  'power-law': LINE_STYLES[0],
  'truncated-power-law': LINE_STYLES[1],
  lognormal: LINE_STYLES[2],
  'stretched-exponential': LINE_STYLES[3],
  'two-regime': { stroke: '#000000', strokeDasharray: '10 2' },
  'zipf-mandelbrot': LINE_STYLES[4],
  'yule-simon': LINE_STYLES[5],
  exponential: { stroke: GREY, strokeDasharray: '1 3' },
};

const SHADE = '#f0f0f0';

/** Shades the values below `xmin`. */
function buildCcdfPanel(
  { name, fit, dataset }: EntryWithDiagnostics,
  modelNames: ModelName[],
  curves: Partial<Record<ModelName, Curve>>,
  xmin = 0,
): PlotSpec {
  const { empirical } = fit.diagnostics;
  const minProbability = 0.5 / fit.n;
  const isShaded = xmin > empirical.x[0];
  const dataStyle = { fill: '#9a9a9a' };
  return {
    title: name,
    x: createLogAxis(dataset ? 'Word frequency, x' : 'Value, x', empirical.x),
    y: createLogAxis('P(X ≥ x)', [minProbability, 1]),
    marks: [
      isShaded
        ? Plot.rect([0], { x1: empirical.x[0], x2: xmin, fill: SHADE, insetTop: 0.5, insetBottom: 0.5 })
        : null,
      Plot.dot(toPoints(empirical), { ...dataStyle, r: 2 }),
      ...modelNames.map((modelName) =>
        Plot.line(
          clipCurve(minProbability, toPoints(curves[modelName] as Curve)),
          MODEL_LINE_STYLES[modelName],
        ),
      ),
    ],
    legend: {
      corner: 'bottom-left',
      entries: [
        { label: 'data', ...dataStyle },
        ...modelNames.map((modelName) => ({
          label: MODEL_LABELS[modelName].replace('power law with', 'with').replace('d exponential', 'd exp.'),
          ...MODEL_LINE_STYLES[modelName],
        })),
        ...(isShaded
          ? [{ label: 'below xmin', fill: SHADE, stroke: GREY, symbol: 'square' as const, r: 5 }]
          : []),
      ],
    },
  };
}

export function buildTailFigure(entries: EntryWithDiagnostics[]): Figure {
  const modelNames: ModelName[] = ['power-law', 'truncated-power-law', 'lognormal', 'stretched-exponential'];
  return {
    title: 'The tail and the laws fitted to it',
    caption:
      'The share of the observations that are x or more. The shaded part lies below xmin and is not fitted. The exponential is left out.',
    panels: entries.map((entry) =>
      buildCcdfPanel(entry, modelNames, entry.fit.diagnostics.tail, entry.fit.powerLaw.xmin),
    ),
  };
}

export function buildWholeRangeFigure(entries: EntryWithDiagnostics[]): Figure {
  return {
    title: 'The best laws of the whole range',
    caption:
      'The two models with the lowest BIC, the best first, and the power law, each fitted from the smallest value.',
    panels: entries
      .filter(({ fit }) => fit.ranking.length > 0)
      .map((entry) => {
        const { ranking, diagnostics } = entry.fit;
        const modelNames = new Set<ModelName>([
          ...ranking.slice(0, 2).map(({ model }) => model),
          'power-law',
        ]);
        return buildCcdfPanel(
          entry,
          [...modelNames].filter((modelName) => diagnostics.whole[modelName]),
          diagnostics.whole,
        );
      }),
  };
}

export function buildOverlayFigure(entries: EntryWithDiagnostics[]): Figure {
  const curves = entries.map(({ name, fit }) => ({
    name,
    curve: fit.diagnostics.empirical,
    xmin: fit.powerLaw.xmin,
  }));
  return {
    title: 'The groups overlaid',
    caption:
      "The share of each group's fitted words that are seen x times or more, in the whole notes. A larger group reaches further to the right. Groups with a short tail are left out.",
    panels: buildOverlayPanels('Whole notes', 'Word frequency, x', curves),
  };
}
