import * as Plot from '@observablehq/plot';
import type { DatasetEntry } from '../../../analysis/entries.js';
import type { VocabularyCurves } from '../../../analysis/vocabulary/curves.js';
import type { Vocabulary } from '../../../analysis/vocabulary/describe.js';
import { formatFixed } from '../../../runtime/number-format.js';
import { COLOURS, createLogAxis, LINE_STYLES } from '../../figures/style.js';
import type { PlotSpec } from '../../figures/svg.js';
import { clipCurve, type Figure, type Point, toPoints } from './figure.js';

function buildVocabularyPanels(
  entries: DatasetEntry[],
  buildPanel: (curves: VocabularyCurves, vocabulary: Vocabulary) => Omit<PlotSpec, 'title'>,
): PlotSpec[] {
  return entries.flatMap(({ name, dataset: { curves, vocabulary } }) =>
    curves && vocabulary ? { title: name, ...buildPanel(curves, vocabulary) } : [],
  );
}

export function buildRankFigure(entries: DatasetEntry[]): Figure {
  return {
    title: 'Frequency against rank',
    caption: "Zipf's law in its classic form is the dashed line, on which frequency falls as 1/rank.",
    panels: buildVocabularyPanels(entries, ({ ranks }) => {
      const [maxFrequency, types] = [ranks.y[0], ranks.x[ranks.x.length - 1]];
      return {
        x: createLogAxis('Rank', ranks.x),
        y: createLogAxis('Word frequency', [...ranks.y, 1]),
        marks: [
          Plot.line(
            clipCurve(1, [
              [1, maxFrequency],
              [types, maxFrequency / types],
            ]),
            LINE_STYLES[1],
          ),
          Plot.line(toPoints(ranks), LINE_STYLES[0]),
        ],
        legend: {
          corner: 'top-right',
          entries: [
            { label: 'data', ...LINE_STYLES[0] },
            { label: '1/rank', ...LINE_STYLES[1] },
          ],
        },
      };
    }),
  };
}

export function buildSpectrumFigure(entries: DatasetEntry[]): Figure {
  return {
    title: 'The spectrum, with two lines through it',
    caption:
      'Least squares is pulled flat by the many frequencies that only one word has. Maximum likelihood (MLE), from x = 1, weighs every word alike.',
    panels: buildVocabularyPanels(
      entries,
      ({ spectrum, regression, maximumLikelihood }, { regressionAlpha, alphaFromOne }) => {
        const lines = [
          {
            curve: maximumLikelihood,
            label: `MLE, α = ${formatFixed(alphaFromOne ?? 0, 2)}`,
            style: LINE_STYLES[0],
          },
          {
            curve: regression,
            label: `regression, α = ${formatFixed(regressionAlpha ?? 0, 2)}`,
            style: LINE_STYLES[1],
          },
        ].flatMap(({ curve, ...rest }) =>
          curve ? { points: clipCurve(0.5, toPoints(curve)), ...rest } : [],
        );
        return {
          x: createLogAxis('Word frequency', [1, ...spectrum.x]),
          y: createLogAxis('Words with that frequency', [
            0.5,
            ...spectrum.y,
            ...lines.flatMap(({ points }) => points.map(([, y]) => y)),
          ]),
          marks: [
            Plot.dot(toPoints(spectrum), { fill: '#9a9a9a', r: 1.5 }),
            ...lines.map(({ points, style }) => Plot.line(points, style)),
          ],
          legend: {
            corner: 'top-right',
            entries: [
              { label: 'data', fill: '#9a9a9a' },
              ...lines.map(({ label, style }) => ({ label, ...style })),
            ],
          },
        };
      },
    ),
  };
}

export function buildGrowthFigure(entries: DatasetEntry[]): Figure {
  return {
    title: 'The growth of the vocabulary',
    caption:
      "The types expected among tokens drawn at random, and Heaps' law over the last two decades. Whole notes, in which words cluster, bring new words more slowly.",
    panels: buildVocabularyPanels(entries, ({ growth }, { heapsExponent }) => {
      const points = toPoints(growth);
      const fitted = points.filter(([x]) => x >= growth.x[growth.x.length - 1] / 100);
      const beta = heapsExponent ?? 0;
      const scale = Math.exp(
        fitted.reduce((sum, [x, y]) => sum + Math.log(y / x ** beta), 0) / fitted.length,
      );
      const heaps = fitted.map(([x]): Point => [x, scale * x ** beta]);
      return {
        x: createLogAxis('Tokens', growth.x),
        y: createLogAxis('Types', [...growth.y, ...heaps.map(([, y]) => y)]),
        marks: [Plot.line(points, { stroke: COLOURS.blue }), Plot.line(heaps, LINE_STYLES[1])],
        legend: {
          corner: 'bottom-right',
          entries: [
            { label: 'expected', ...LINE_STYLES[0] },
            { label: `Heaps, β = ${formatFixed(beta, 2)}`, ...LINE_STYLES[1] },
          ],
        },
      };
    }),
  };
}
