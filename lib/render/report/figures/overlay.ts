// Several survival functions on one pair of axes.

import * as Plot from '@observablehq/plot';
import type { Curve } from '../../../fit/types.js';
import { createLogAxis, GREY, LINE_STYLES } from '../../figures/style.js';
import type { PlotSpec } from '../../figures/svg.js';
import { type Point, toPoints } from './figure.js';

export interface OverlaidCurve {
  name: string;
  /** P(X ≥ x) against x. */
  curve: Curve;
  /** Marked with a circle on the curve. */
  xmin?: number;
}

/** Beyond this, further grey curves add bytes and no information. */
const MAX_BACKGROUND_CURVES = 40;
const BACKGROUND_STYLE = { stroke: '#d4d4d4', strokeWidth: 0.75 };

function findXminPoint({ curve, xmin }: OverlaidCurve): Point[] {
  return xmin === undefined
    ? []
    : toPoints(curve)
        .filter(([x]) => x >= xmin)
        .slice(0, 1);
}

/**
 * Returns panels with the same axes. Each highlights as many of `curves` as there are line styles, and draws the
 * others in grey.
 */
export function buildOverlayPanels(title: string, xLabel: string, curves: OverlaidCurve[]): PlotSpec[] {
  const panelCount = Math.ceil(curves.length / LINE_STYLES.length);
  const x = createLogAxis(
    xLabel,
    curves.flatMap(({ curve }) => curve.x),
  );
  const y = createLogAxis(
    'P(X ≥ x)',
    curves.flatMap(({ curve }) => curve.y),
  );
  return Array.from({ length: panelCount }, (_, panel): PlotSpec => {
    const [begin, end] = [panel, panel + 1].map((i) => Math.ceil((i * curves.length) / panelCount));
    const highlighted = curves.slice(begin, end);
    const background = curves.toSpliced(begin, end - begin).slice(0, MAX_BACKGROUND_CURVES);
    return {
      title: panelCount > 1 ? `${title} (${panel + 1} of ${panelCount})` : title,
      x,
      y,
      marks: [
        ...background.map(({ curve }) =>
          Plot.line(
            toPoints(curve).filter((_, i) => i % 3 === 0),
            BACKGROUND_STYLE,
          ),
        ),
        ...highlighted.map(({ curve }, i) => Plot.line(toPoints(curve), LINE_STYLES[i])),
        ...highlighted.map((entry, i) =>
          Plot.dot(findXminPoint(entry), { stroke: LINE_STYLES[i].stroke, fill: '#fff', r: 3.5 }),
        ),
      ],
      legend: {
        corner: 'below',
        entries: [
          ...highlighted.map(({ name }, i) => ({ label: name, ...LINE_STYLES[i] })),
          ...(background.length > 0 ? [{ label: 'others', ...BACKGROUND_STYLE }] : []),
          ...(highlighted.some(({ xmin }) => xmin !== undefined)
            ? [{ label: 'xmin', symbol: 'circle' as const, stroke: GREY, r: 3.5 }]
            : []),
        ],
      },
    };
  });
}
