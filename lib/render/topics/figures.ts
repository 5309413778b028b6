import * as Plot from '@observablehq/plot';
import { formatPercent } from '../../runtime/number-format.js';
import type { TopicSummary } from '../../topics/summary.js';
import { truncateLabel } from '../figures/labels.js';
import { COLOURS, LINE_STYLES } from '../figures/style.js';
import type { PlotSpec } from '../figures/svg.js';
import type { Figure } from '../report/figures/figure.js';

/** The figure has a panel for this many of the largest groups. The tables have them all. */
const MAX_PLOTTED_GROUPS = 12;
const TOPICS_PER_PANEL = 8;
const MAX_TRACE_POINTS = 500;
const LABEL_WIDTH = 150;

export function buildConvergenceFigure({ candidates }: TopicSummary): Figure {
  const panels: PlotSpec[] = [];
  for (let begin = 0; begin < candidates.length; begin += LINE_STYLES.length) {
    const traces = candidates.slice(begin, begin + LINE_STYLES.length);
    const step = Math.ceil(traces[0].convergence.length / MAX_TRACE_POINTS);
    const channels = { x: 'iteration', y: 'logLikelihoodPerToken' };
    panels.push({
      title: 'Convergence',
      x: { label: 'sweep', zero: true },
      y: { label: 'log-likelihood per token', nice: true },
      marks: traces.flatMap(({ convergence }, i) => [
        Plot.line(
          convergence.filter((_, point) => point % step === 0),
          { ...channels, ...LINE_STYLES[i] },
        ),
        Plot.dot(convergence.slice(-1), { ...channels, fill: LINE_STYLES[i].stroke, r: 2.5 }),
      ]),
      legend: {
        corner: 'below',
        entries: traces.map(({ topicCount }, i) => ({ label: `${topicCount} topics`, ...LINE_STYLES[i] })),
      },
    });
  }
  return {
    title: 'Convergence',
    caption:
      'The joint log-likelihood of the words and their topics. If a curve still rises at its end, more sweeps would improve the fit.',
    panels,
  };
}

export function buildPrevalenceFigure({ groups, topics }: TopicSummary): Figure {
  const noteCount = groups.reduce((sum, { notes }) => sum + notes, 0);
  const overallShares = topics.map(
    (_, i) => groups.reduce((sum, { notes, shares }) => sum + notes * shares[i], 0) / noteCount,
  );
  const panels = groups.slice(0, MAX_PLOTTED_GROUPS).map(({ group, shares }): PlotSpec => {
    const bars = topics
      .map(({ topic, words }, i) => ({
        label: truncateLabel(`${topic} ${words.slice(0, 3).join(' ')}`, LABEL_WIDTH - 14),
        share: shares[i],
        overallShare: overallShares[i],
      }))
      .sort((a, b) => b.share - a.share)
      .slice(0, TOPICS_PER_PANEL);
    return {
      title: group,
      marginLeft: LABEL_WIDTH,
      height: 70 + 20 * bars.length,
      x: {
        label: 'mean proportion',
        nice: true,
        ticks: 3,
        tickFormat: (tick: number) => formatPercent(tick).replace('.0', ''),
      },
      y: { label: null, domain: bars.map(({ label }) => label) },
      marks: [
        Plot.barX(bars, { x: 'share', y: 'label', fill: COLOURS.sky }),
        Plot.dot(bars, { x: 'overallShare', y: 'label', fill: COLOURS.vermilion, r: 3 }),
      ],
      legend: {
        corner: 'below',
        entries: [
          { label: 'this group', fill: COLOURS.sky, symbol: 'square', r: 5 },
          { label: 'all notes', fill: COLOURS.vermilion, r: 3 },
        ],
      },
    };
  });
  return {
    title: 'Prevalence by group',
    caption: `The most prevalent topics of ${groups.length > MAX_PLOTTED_GROUPS ? `the ${MAX_PLOTTED_GROUPS} largest groups` : 'each group'}, by their numbers and first words.`,
    panels,
  };
}
