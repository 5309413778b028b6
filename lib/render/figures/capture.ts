import * as Plot from '@observablehq/plot';
import { listLogSpacedSizes } from '../../plan/capture.js';
import { computePoissonMissProbability } from '../../plan/miss-probability.js';
import type { RateSettings } from '../../plan/options.js';
import { planFromRate } from '../../plan/rate.js';
import type { Criteria, Plan } from '../../plan/types.js';
import { formatCount } from '../../runtime/number-format.js';
import { CRITERION_LABELS, formatTarget } from '../summaries/plan-labels.js';
import { createLogAxis, GREY, LINE_STYLES } from './style.js';
import { drawSvg } from './svg.js';

interface CaptureCurve {
  label: string;
  /** The sample size at which the curve reaches the target probability. */
  documents: number;
  points: [documents: number, capture: number][];
}

function drawCaptureCurves(probability: number, curves: CaptureCurve[]): string {
  const sizes = curves[0].points.map(([documents]) => documents);
  const entries = curves.map(({ label, documents }, i) => ({
    label: `${label}: ${formatCount(documents, 'note')}`,
    ...LINE_STYLES[i],
  }));
  return drawSvg({
    title: `Capture against the notes read, with a target of ${formatTarget(probability)}`,
    width: 640,
    height: 400,
    x: createLogAxis('notes read', sizes),
    // The range above 100% is reserved for the legend, because curves may cross every corner.
    y: {
      label: 'capture probability',
      domain: [0, 1.04 + 0.07 * curves.length],
      ticks: [0, 0.25, 0.5, 0.75, 1],
      tickFormat: formatTarget,
    },
    legend: { corner: 'top-left', entries },
    marks: [
      Plot.ruleY([probability], { stroke: GREY, strokeWidth: 0.75 }),
      ...curves.flatMap(({ points, documents }, i) => [
        Plot.line(points, LINE_STYLES[i]),
        Plot.dot(
          points.filter(([size]) => size === documents),
          { fill: LINE_STYLES[i].stroke, r: 3.5 },
        ),
      ]),
    ],
  });
}

export function drawPlanFigure({
  probability,
  criteria,
  curve,
}: Pick<Plan, 'probability' | 'criteria' | 'curve'>): string {
  const curves = (Object.keys(CRITERION_LABELS) as (keyof Criteria)[]).map(
    (criterion): CaptureCurve => ({
      label: CRITERION_LABELS[criterion],
      documents: criteria[criterion],
      points: curve.map((point) => [point.documents, point[criterion]]),
    }),
  );
  return drawCaptureCurves(probability, curves);
}

export function drawRateFigure(options: RateSettings): string {
  const { rate, probability, atLeast } = options;
  const { documents } = planFromRate(options);
  const points = [...listLogSpacedSizes(3 * documents), documents]
    .sort((a, b) => a - b)
    .map((size): [number, number] => [size, 1 - computePoissonMissProbability(rate * size, atLeast)]);
  return drawCaptureCurves(probability, [{ label: `a rate of ${rate}`, documents, points }]);
}
