// Figures of the uncertainty of xmin and α.

import * as Plot from '@observablehq/plot';
import type { Curve } from '../../../fit/types.js';
import type { Legend } from '../../figures/legend.js';
import { COLOURS, createLogAxis, FOREGROUND } from '../../figures/style.js';
import type { PlotSpec } from '../../figures/svg.js';
import type { EntryWithDiagnostics } from './ccdf.js';
import { type Figure, toPoints } from './figure.js';

const BIN_COUNT = 32;
const ESTIMATE_STYLE = { stroke: COLOURS.vermilion, strokeWidth: 1.5 };
const BOUND_STYLE = { stroke: FOREGROUND, strokeDasharray: '3 3' };
const HISTOGRAM_LEGEND: Legend = {
  corner: 'below',
  entries: [
    { label: 'replicates', fill: COLOURS.sky, symbol: 'square', r: 5 },
    { label: 'estimate', ...ESTIMATE_STYLE },
    { label: '95% CI', ...BOUND_STYLE },
  ],
};
const LIKELIHOOD_LEGEND: Legend = {
  corner: 'below',
  entries: [
    { label: 'log-likelihood', stroke: COLOURS.blue },
    { label: '95% threshold', ...BOUND_STYLE },
  ],
};

function buildScanPanels(
  entries: EntryWithDiagnostics[],
  field: 'ks' | 'alpha',
  createAxis: (values: number[]) => Plot.ScaleOptions,
): PlotSpec[] {
  return entries.flatMap(({ name, fit: { powerLaw, diagnostics } }) => {
    const { xmin: x, [field]: y } = diagnostics.scan;
    if (x.length < 2) return [];
    const marks = [
      Plot.line(toPoints({ x, y }), { stroke: COLOURS.blue, strokeWidth: 1.2 }),
      Plot.dot([[powerLaw.xmin, powerLaw[field]]], { ...ESTIMATE_STYLE, r: 4 }),
    ];
    const legend: Legend = {
      corner: 'below',
      entries: [
        { label: 'each candidate', stroke: COLOURS.blue },
        { label: 'chosen xmin', ...ESTIMATE_STYLE, symbol: 'circle', r: 4 },
      ],
    };
    return { title: name, x: createLogAxis('xmin', x), y: createAxis(y), marks, legend };
  });
}

export function buildScanFigures(entries: EntryWithDiagnostics[]): { ks: Figure; alpha: Figure } {
  return {
    ks: {
      title: 'The KS distance against xmin',
      caption:
        'The circle marks the least distance, which sets xmin. Where a second dip is nearly as deep, a few more observations could move xmin there.',
      panels: buildScanPanels(entries, 'ks', (values) => createLogAxis('KS distance', values)),
    },
    alpha: {
      title: 'α against xmin',
      caption: 'Above the true xmin of a power law, α stays level. A steady drift means that the data curve.',
      panels: buildScanPanels(entries, 'alpha', () => ({ label: 'α', inset: 8, ticks: 6 })),
    },
  };
}

/** Bins have equal width on the axis scale, which is logarithmic for xmin. */
function buildHistogram({ name, fit }: EntryWithDiagnostics, field: 'alpha' | 'xmin'): PlotSpec[] {
  const estimates = fit.diagnostics.bootstrap[field];
  if (!fit.intervals || estimates.length === 0) return [];
  const plottedValues = [...estimates, fit.powerLaw[field], ...fit.intervals[field]];
  const [toAxisScale, fromAxisScale] = field === 'xmin' ? [Math.log, Math.exp] : [Number, Number];
  const x = field === 'xmin' ? createLogAxis('xmin', plottedValues) : { label: 'α', ticks: 5, inset: 8 };
  const [low, high] = (
    field === 'xmin' ? (x.domain as number[]) : [Math.min(...plottedValues), Math.max(...plottedValues)]
  ).map((end) => toAxisScale(end));
  const binWidth = (high - low || 1) / BIN_COUNT;
  const counts = new Array<number>(BIN_COUNT).fill(0);
  for (const estimate of estimates)
    counts[Math.min(BIN_COUNT - 1, Math.floor((toAxisScale(estimate) - low) / binWidth))]++;
  const bars = counts.flatMap((count, i) =>
    count > 0
      ? { x1: fromAxisScale(low + i * binWidth), x2: fromAxisScale(low + (i + 1) * binWidth), count }
      : [],
  );
  const marks = [
    Plot.rectY(bars, { x1: 'x1', x2: 'x2', y: 'count', fill: COLOURS.sky, insetLeft: 0.3, insetRight: 0.3 }),
    Plot.ruleX(fit.intervals[field], BOUND_STYLE),
    Plot.ruleX([fit.powerLaw[field]], ESTIMATE_STYLE),
  ];
  return [
    { title: name, x, y: { label: 'Replicates', insetTop: 8, ticks: 5 }, marks, legend: HISTOGRAM_LEGEND },
  ];
}

export function buildBootstrapFigure(entries: EntryWithDiagnostics[], field: 'alpha' | 'xmin'): Figure {
  return {
    title: `The bootstrap distribution of ${field === 'alpha' ? 'α' : field}`,
    caption: 'The solid line is the estimate, and the dashed lines are the ends of its 95% interval.',
    panels: entries.flatMap((entry) => buildHistogram(entry, field)),
  };
}

/** `curves` pairs each data set's name with its log-likelihood as a function of α. */
export function buildLikelihoodFigure(curves: [string, Curve][], dataDescription: string): Figure {
  return {
    title: 'The log-likelihood against α',
    caption: `For a power law of ${dataDescription}, relative to its maximum. The dashed line, 1.92 below, cuts off a 95% interval for independent draws.`,
    panels: curves.map(([title, { x, y }]) => {
      const maxLogLikelihood = Math.max(...y);
      const marks = [
        Plot.ruleY([-1.92], BOUND_STYLE),
        Plot.line(toPoints({ x, y: y.map((value) => value - maxLogLikelihood) }), { stroke: COLOURS.blue }),
      ];
      return {
        title,
        x: { label: 'α', ticks: 4, inset: 8 },
        y: { label: 'Log-likelihood less its maximum', inset: 8, ticks: 5 },
        marks,
        legend: LIKELIHOOD_LEGEND,
      };
    }),
  };
}
