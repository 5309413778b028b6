import * as Plot from '@observablehq/plot';
import type { CorpusComparison, GroupComparison, WordPoint } from '../../compare/types.js';
import { estimateLabelWidth, truncateLabel } from '../figures/labels.js';
import { COLOURS, FONT_SIZE, FOREGROUND } from '../figures/style.js';
import type { PlotSpec } from '../figures/svg.js';
import { type Figure, PANEL_SIZE } from '../report/figures/figure.js';
import { buildForestPanel } from '../report/figures/forest.js';
import { buildOverlayPanels } from '../report/figures/overlay.js';
import { formatComparisonName, formatGroupName } from './labels.js';

/** The most panels in a figure that has one for each comparison. */
const MAX_PANELS = 12;
const MAX_LABELS = 12;
const MAX_LABEL_WIDTH = 100;
/** The approximate size of a volcano panel's frame, in pixels. */
const FRAME = { width: PANEL_SIZE.width - 74, height: 250 };
const UNLISTED_COLOUR = '#bdbdbd';

/** Returns up to MAX_PANELS of `comparisons`, and a sentence that says which, if there are more. */
function selectPanels(comparisons: GroupComparison[]): [selected: GroupComparison[], remark: string] {
  if (comparisons.length <= MAX_PANELS) return [comparisons, ''];
  const largest = new Set(
    comparisons.toSorted((a, b) => b.sizes[0].tokens - a.sizes[0].tokens).slice(0, MAX_PANELS),
  );
  return [
    comparisons.filter((comparison) => largest.has(comparison)),
    ` The figure has the ${MAX_PANELS} comparisons with the largest first groups.`,
  ];
}

export function buildTailFigure({ comparisons }: CorpusComparison): Figure {
  const [selected, remark] = selectPanels(comparisons.filter(({ diagnostics }) => diagnostics?.tails));
  return {
    title: 'Tails at matched size',
    caption: `The share of words with at least each count. The larger group is one subsample with the token count of the smaller.${remark}`,
    panels: selected.flatMap((comparison) => {
      const { groups, alpha, diagnostics } = comparison;
      const curves = (diagnostics?.tails ?? []).map((curve, side) => ({
        name: formatGroupName(groups[side]),
        curve,
        xmin: alpha.xmin ?? undefined,
      }));
      return buildOverlayPanels(formatComparisonName(comparison), 'Word count x', curves);
    }),
  };
}

export function buildForestFigure({ comparisons }: CorpusComparison): Figure {
  const estimated = comparisons.filter(({ alpha }) => alpha.difference !== null);
  const estimates = estimated.map(({ alpha }, row) => ({
    row,
    value: Number(alpha.difference),
    interval: alpha.interval,
  }));
  const panel = buildForestPanel({
    title: 'Difference in α',
    xLabel: 'α of the first group minus α of the second',
    rowNames: estimated.map(formatComparisonName),
    series: [{ label: 'difference, with its 95% CI', estimates }],
    reference: 0,
  });
  return {
    title: 'Differences in α',
    caption:
      'A lower α is a heavier tail. Each row has its own token count and xmin, so compare rows only by their signs.',
    panels: estimated.length > 0 ? [panel] : [],
  };
}

/** Returns the most significant points on each side whose labels fit the frame and overlap no other label. */
function selectLabelledPoints(
  points: WordPoint[],
  maxLogRatio: number,
  maxSignificance: number,
): WordPoint[] {
  const boxes: { point: WordPoint; x: number; y: number; width: number }[] = [];
  for (const point of points) {
    if (point.word === null) break;
    const width = estimateLabelWidth(truncateLabel(point.word, MAX_LABEL_WIDTH)) + 4;
    const x = (FRAME.width * point.logRatio) / (2 * maxLogRatio);
    const y = FRAME.height * Math.sqrt(point.significance / maxSignificance);
    const isSideFull = boxes.filter((box) => box.x > 0 === x > 0).length >= MAX_LABELS / 2;
    const overlaps = boxes.some(
      (box) => Math.abs(box.x - x) < (box.width + width) / 2 && Math.abs(box.y - y) < FONT_SIZE + 2,
    );
    if (!isSideFull && !overlaps && Math.abs(x) + width / 2 < FRAME.width / 2)
      boxes.push({ point, x, y, width });
  }
  return boxes.map(({ point }) => point);
}

function buildVolcanoPanel(comparison: GroupComparison): PlotSpec {
  const points = comparison.diagnostics?.points ?? [];
  const maxLogRatio = 1.15 * points.reduce((max, { logRatio }) => Math.max(max, Math.abs(logRatio)), 1);
  const maxSignificance = 1.25 * Math.max(points[0].significance, 2);
  const [first, second] = comparison.groups.map(formatGroupName);
  const classes = [
    { label: `more in ${first}`, fill: COLOURS.blue, symbol: 'circle' as const },
    { label: `more in ${second}`, fill: COLOURS.vermilion, symbol: 'square' as const },
    { label: 'q > 0.05', fill: UNLISTED_COLOUR, symbol: 'circle' as const },
  ];
  const getClass = ({ word, logRatio }: WordPoint): number => (word === null ? 2 : logRatio > 0 ? 0 : 1);
  const position = { x: 'logRatio', y: 'significance' };
  return {
    title: formatComparisonName(comparison),
    height: FRAME.height + 70,
    x: { label: 'log₂ ratio of frequencies', domain: [-maxLogRatio, maxLogRatio], ticks: 7 },
    y: {
      label: '−log₁₀ p',
      type: 'sqrt',
      domain: [0, maxSignificance],
      ticks: [0, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000].filter(
        (tick) => tick === 0 || (tick <= maxSignificance && tick > maxSignificance / 300),
      ),
    },
    marks: [
      ...classes.map(({ fill, symbol }, index) =>
        Plot.dot(
          points.filter((point) => getClass(point) === index),
          { ...position, fill, symbol, r: 1.75 },
        ),
      ),
      Plot.text(selectLabelledPoints(points, maxLogRatio, maxSignificance), {
        ...position,
        text: ({ word }) => truncateLabel(word, MAX_LABEL_WIDTH),
        dy: -8,
        fill: FOREGROUND,
        stroke: '#fff',
      }),
    ],
    legend: { corner: 'below', entries: classes.map((entry) => ({ ...entry, r: 3 })) },
  };
}

export function buildVolcanoFigure({ comparisons }: CorpusComparison): Figure {
  const [selected, remark] = selectPanels(
    comparisons.filter(({ diagnostics }) => diagnostics?.points.length),
  );
  return {
    title: 'Volcano plot of the tested words',
    caption: `Effect size against significance, on a square-root scale. Points that others would hide are omitted.${remark}`,
    panels: selected.map(buildVolcanoPanel),
  };
}
