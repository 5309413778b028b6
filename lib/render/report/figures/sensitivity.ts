// Figures that compare fits across variants, groups and subsamples.

import * as Plot from '@observablehq/plot';
import type { Analysis } from '../../../analysis/analyze.js';
import {
  createCounterpartLookup,
  type DatasetEntry,
  listOtherVariants,
  VARIANT_LABELS,
} from '../../../analysis/entries.js';
import { MODEL_LABELS } from '../../../fit/labels.js';
import type { Legend } from '../../figures/legend.js';
import { COLOURS, createLogAxis } from '../../figures/style.js';
import type { PlotSpec } from '../../figures/svg.js';
import type { Figure } from './figure.js';
import { buildForestPanel } from './forest.js';

const SCATTER_LEGEND: Legend = {
  corner: 'below',
  entries: [
    { label: 'subsample', fill: COLOURS.blue },
    { label: 'median', stroke: COLOURS.vermilion },
  ],
};
const SHARE_RADIUS = 8;
const SHARE_LEGEND: Legend = {
  corner: 'below',
  entries: [1, 0.5, 0.1].map((share) => ({
    label: `${100 * share}%`,
    fill: COLOURS.blue,
    r: SHARE_RADIUS * Math.sqrt(share),
  })),
};

export function buildExponentFigure(analysis: Analysis, entries: DatasetEntry[]): Figure {
  const series = ['main', ...listOtherVariants(analysis)].map((variant) => {
    const findCounterpart = createCounterpartLookup(analysis, variant);
    const estimates = entries.flatMap((entry, row) => {
      const fit = findCounterpart(entry)?.fit;
      return fit?.reliable ? { row, value: fit.powerLaw.alpha, interval: fit.intervals?.alpha } : [];
    });
    return { label: VARIANT_LABELS[variant] ?? 'main analysis', estimates };
  });
  const isShown = entries.length > 0 && (series.length > 1 || analysis.settings.groupBy !== null);
  const rowNames = entries.map(({ name }) => name);
  return {
    title: 'The exponents side by side',
    caption:
      'Each α belongs to its own xmin, so a jump may mean that xmin has moved. Short tails are left out.',
    panels: isShown
      ? [buildForestPanel({ title: 'α, with its 95% interval', xLabel: 'α', rowNames, series })]
      : [],
  };
}

export function buildStabilityFigure(entries: DatasetEntry[]): Figure {
  const panels = entries.flatMap(({ name, dataset }): PlotSpec[] => {
    const sizes = dataset.stability?.sizes ?? [];
    if (sizes.length === 0) return [];
    const fits = sizes.flatMap(({ notes, fits }) => fits.map((fit) => ({ notes, ...fit })));
    const x = createLogAxis(
      'Notes',
      sizes.map(({ notes }) => notes),
    );
    const createScatterMarks = (field: 'alpha' | 'xmin'): Plot.Markish[] => [
      Plot.dot(fits, { x: 'notes', y: field, fill: COLOURS.blue, fillOpacity: 0.4, r: 2.5 }),
      Plot.line(sizes, { x: 'notes', y: (size) => size[field].median, stroke: COLOURS.vermilion }),
    ];
    const bestModels = sizes.flatMap(({ notes, best }) =>
      best.map(({ model, share }) => ({
        notes,
        share,
        model: MODEL_LABELS[model].replace(/(?<!^power) law$|^power law (?=with)/, ''),
      })),
    );
    return [
      {
        title: name,
        x,
        y: { label: 'α', inset: 8 },
        marks: createScatterMarks('alpha'),
        legend: SCATTER_LEGEND,
      },
      {
        title: name,
        x,
        y: createLogAxis(
          'xmin',
          fits.map(({ xmin }) => xmin),
        ),
        marks: createScatterMarks('xmin'),
        legend: SCATTER_LEGEND,
      },
      {
        title: 'Best model',
        marginLeft: 134,
        x: { ...x, inset: 10 },
        y: { label: null, tickSize: 0 },
        r: { domain: [0, 1], range: [0, SHARE_RADIUS] },
        legend: SHARE_LEGEND,
        marks: [Plot.dot(bestModels, { x: 'notes', y: 'model', r: 'share', fill: COLOURS.blue })],
      },
    ];
  });
  return {
    title: 'Stability over subsamples of whole notes',
    caption:
      "Each point is one subsample, and the line joins the medians. In the last panel a circle's area is the share of the subsamples that a model led.",
    panels,
  };
}
