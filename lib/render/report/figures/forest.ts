// Estimates with their intervals, one row for each data set or comparison.

import * as Plot from '@observablehq/plot';
import { truncateLabel } from '../../figures/labels.js';
import { FOREGROUND, LINE_STYLES } from '../../figures/style.js';
import type { PlotSpec } from '../../figures/svg.js';
import { PANEL_SIZE } from './figure.js';

export interface ForestSeries {
  label: string;
  /** `row` is an index into `rowNames`. */
  estimates: { row: number; value: number; interval?: readonly number[] | null }[];
}

export interface ForestSpec {
  title: string;
  xLabel: string;
  rowNames: string[];
  /** At most six. */
  series: ForestSeries[];
  /** The x of a dashed vertical line, such as 0 for a difference. */
  reference?: number;
}

const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross'] as const;
const NAME_HEIGHT = 22;
const SERIES_HEIGHT = 10;
const MARGIN = 16;
/** The margins for the title and the x axis. */
const VERTICAL_MARGINS = 70;

/** Each name is above its row and not beside it, so that long names fit the width of a phone. */
export function buildForestPanel({ title, xLabel, rowNames, series, reference }: ForestSpec): PlotSpec {
  const rowHeight = NAME_HEIGHT + SERIES_HEIGHT * series.length;
  const frameHeight = rowHeight * rowNames.length + 6;
  const referenceStyle = { stroke: FOREGROUND, strokeDasharray: '3 3' };
  const seriesMarks = series.flatMap(({ estimates }, i) => {
    const { stroke } = LINE_STYLES[i];
    const points = estimates.map(({ row, value, interval }) => ({
      y: row * rowHeight + NAME_HEIGHT + SERIES_HEIGHT * (i + 0.5),
      value,
      low: interval?.[0],
      high: interval?.[1],
    }));
    return [
      Plot.ruleY(
        points.filter(({ low }) => low !== undefined),
        { y: 'y', x1: 'low', x2: 'high', stroke, strokeWidth: 1.5 },
      ),
      Plot.dot(points, { y: 'y', x: 'value', fill: stroke, symbol: SYMBOLS[i], r: 3.5 }),
    ];
  });
  return {
    title,
    height: VERTICAL_MARGINS + frameHeight,
    marginLeft: MARGIN,
    x: { label: xLabel, inset: 10, grid: true, ticks: 5 },
    y: { axis: null, domain: [frameHeight, 0] },
    marks: [
      reference === undefined ? null : Plot.ruleX([reference], referenceStyle),
      Plot.text(rowNames, {
        y: (_, row) => row * rowHeight + NAME_HEIGHT / 2 + 2,
        text: (name) => truncateLabel(name, PANEL_SIZE.width - 3 * MARGIN),
        frameAnchor: 'left',
        dx: 6,
        fill: FOREGROUND,
        stroke: '#fff',
      }),
      ...seriesMarks,
    ],
    legend: {
      corner: 'below',
      entries: [
        ...series.map(({ label }, i) => ({ label, fill: LINE_STYLES[i].stroke, symbol: SYMBOLS[i], r: 3.5 })),
        ...(reference === undefined ? [] : [{ label: String(reference), ...referenceStyle }]),
      ],
    },
  };
}
