// The content and order of the report of an analysis or a fit.

import type { Analysis } from '../../analysis/analyze.js';
import {
  type DatasetEntry,
  type FittedEntry,
  isFitted,
  isReliable,
  listEntries,
  VARIANT_LABELS,
} from '../../analysis/entries.js';
import { isSummarized } from '../../analysis/findings/findings.js';
import type { Curve, Fit } from '../../fit/types.js';
import { formatFlagAndOption } from '../../runtime/errors.js';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import { describeStatistics } from '../summaries/statistics.js';
import { DEFINITION_CHAPTERS } from './definitions.js';
import {
  buildOverlayFigure,
  buildTailFigure,
  buildWholeRangeFigure,
  type EntryWithDiagnostics,
  hasDiagnostics,
} from './figures/ccdf.js';
import { buildBootstrapFigure, buildLikelihoodFigure, buildScanFigures } from './figures/estimates.js';
import { buildExponentFigure, buildStabilityFigure } from './figures/sensitivity.js';
import { buildGrowthFigure, buildRankFigure, buildSpectrumFigure } from './figures/vocabulary.js';
import { describeAnalysisMethods, describeFitMethods } from './methods.js';
import type { Chapter, Outline } from './outline.js';
import { describeFittedSample, formatPrivacyHint, listStatements } from './statements.js';
import {
  buildAboveCutOffTable,
  buildBestModelTable,
  buildComparisonTable,
  buildModelTable,
  buildPowerLawTable,
  buildRankingTable,
  buildRivalTable,
} from './tables/fits.js';
import { buildOverviewTable } from './tables/overview.js';
import { buildHalfSampleTable, buildStabilityTable, buildVariantTable } from './tables/sensitivity.js';
import {
  buildCoverageTable,
  buildExponentTable,
  buildStatisticsTable,
  buildTopFiveTable,
  buildTopTwentyTable,
  buildVocabularyTable,
} from './tables/words.js';

const MAX_OVERLAID_GROUPS = 54;
const MAX_TAIL_PANELS = 24;
const MAX_PANELS = 9;
const MAX_WORD_LISTS = 6;

/**
 * Returns at most `limit` entries in their original order, preferring whole notes to sections, then more tokens.
 */
function selectLargest<T extends DatasetEntry>(entries: T[], limit: number): T[] {
  const isSection = ({ dataset }: T): number => Number(dataset.section !== 'all');
  const selected = new Set(
    entries
      .toSorted((a, b) => isSection(a) - isSection(b) || b.dataset.tokens - a.dataset.tokens)
      .slice(0, limit),
  );
  return entries.filter((entry) => selected.has(entry));
}

function describeMissingFigures(entries: FittedEntry[]): string | false {
  return (
    !entries.every(hasDiagnostics) &&
    'Some figures are omitted, because this result was saved without their points; the option diagnostics includes them.'
  );
}

function buildFitChapters(
  allEntries: FittedEntry[],
  tailEntries: EntryWithDiagnostics[],
  panelEntries: EntryWithDiagnostics[],
  wordExhibits: Chapter['exhibits'] = {},
): Chapter[] {
  const scans = buildScanFigures(panelEntries);
  return [
    {
      heading: 'Is it a power law?',
      exhibits: {
        tails: buildTailFigure(tailEntries),
        'power-law': buildPowerLawTable(allEntries),
        comparisons: buildComparisonTable(allEntries),
        ...wordExhibits,
      },
    },
    {
      heading: 'The whole range',
      exhibits: {
        'whole-range': buildWholeRangeFigure(panelEntries),
        'best-models': buildBestModelTable(allEntries),
        model: buildModelTable(allEntries),
      },
    },
    {
      heading: 'How sure are xmin and α?',
      exhibits: {
        'ks-by-xmin': scans.ks,
        'alpha-by-xmin': scans.alpha,
        'bootstrap-alpha': buildBootstrapFigure(panelEntries, 'alpha'),
        'bootstrap-xmin': buildBootstrapFigure(panelEntries, 'xmin'),
      },
    },
  ];
}

function buildModelAppendix(allEntries: FittedEntry[]): Chapter {
  return {
    heading: 'Appendix: every model',
    exhibits: {
      rivals: buildRivalTable(allEntries),
      'above-cut-off': buildAboveCutOffTable(allEntries),
      ranking: buildRankingTable(allEntries),
    },
  };
}

function buildVariantAppendix(analysis: Analysis, variant: string): Chapter {
  const fitted = listEntries(analysis, variant).filter(isFitted);
  const exhibits = {
    tails: buildTailFigure(selectLargest(fitted.filter(hasDiagnostics), MAX_PANELS)),
    'power-law': buildPowerLawTable(fitted),
    comparisons: buildComparisonTable(fitted),
  };
  const renamedExhibits = Object.entries(exhibits).map(([name, exhibit]) => [
    `${name}-${variant}`,
    { ...exhibit, title: `${exhibit.title}, with ${VARIANT_LABELS[variant]}` },
  ]);
  return { heading: `Appendix: ${VARIANT_LABELS[variant]}`, exhibits: Object.fromEntries(renamedExhibits) };
}

export function buildAnalysisOutline(analysis: Analysis): Outline {
  const entries = listEntries(analysis);
  const fitted = entries.filter(isFitted);
  const drawable = fitted.filter(hasDiagnostics);
  const panelEntries = selectLargest(drawable, MAX_PANELS);
  const groups = drawable.filter((entry) => isReliable(entry) && entry.dataset.section === 'all');
  const likelihoods = panelEntries.flatMap(({ name, dataset }): [string, Curve][] =>
    dataset.curves?.likelihood ? [[name, dataset.curves.likelihood]] : [],
  );
  const truncationNotice =
    entries.length > MAX_WORD_LISTS &&
    `There are ${formatCount(entries.length, 'data set')}. Where a figure or list has no room for all, it shows the largest, whole notes first; analysis.json has every one.`;
  const tokens = entries.reduce(
    (sum, { dataset }) => sum + (dataset.section === 'all' ? dataset.tokens : 0),
    0,
  );
  return {
    title: `Zipf's law in ${formatCount(analysis.notes.counted, 'note')} of ${formatInteger(tokens)} words`,
    lead: [
      describeStatistics(analysis.notes),
      ...analysis.caveats,
      truncationNotice,
      describeMissingFigures(fitted),
    ]
      .filter(Boolean)
      .join(' '),
    findings: listStatements(analysis),
    chapters: [
      {
        heading: 'Overview',
        exhibits: {
          overlay: buildOverlayFigure(groups.length > 1 ? selectLargest(groups, MAX_OVERLAID_GROUPS) : []),
          overview: buildOverviewTable(isSummarized(entries) ? entries : []),
        },
      },
      ...buildFitChapters(fitted, selectLargest(drawable, MAX_TAIL_PANELS), panelEntries, {
        'top-five': {
          ...buildTopFiveTable(analysis),
          note: formatPrivacyHint(analysis, formatFlagAndOption),
        },
      }),
      {
        heading: 'The vocabulary',
        exhibits: {
          vocabulary: buildVocabularyTable(entries),
          exponents: buildExponentTable(entries),
          ranks: buildRankFigure(panelEntries),
          spectrum: buildSpectrumFigure(panelEntries),
          likelihood: buildLikelihoodFigure(likelihoods, 'all the words, from x = 1'),
          growth: buildGrowthFigure(panelEntries),
        },
      },
      {
        heading: 'What changes the result?',
        exhibits: {
          variants: buildVariantTable(analysis),
          changes: buildExponentFigure(analysis, selectLargest(fitted.filter(isReliable), 40)),
          'half-samples': buildHalfSampleTable(entries),
          subsamples: buildStabilityTable(entries),
          stability: buildStabilityFigure(panelEntries),
        },
      },
      {
        heading: 'The notes',
        exhibits: { ledger: buildStatisticsTable(analysis.notes), coverage: buildCoverageTable(entries) },
      },
      { heading: 'Methods', text: [describeAnalysisMethods(analysis)] },
      ...DEFINITION_CHAPTERS,
      {
        heading: 'Appendix: the commonest words',
        exhibits: { 'top-twenty': buildTopTwentyTable(selectLargest(entries, MAX_WORD_LISTS)) },
      },
      ...Object.keys(VARIANT_LABELS).map((variant) => buildVariantAppendix(analysis, variant)),
      buildModelAppendix(fitted),
    ],
  };
}

export function buildFitOutline(fit: Fit, name: string, seed: number): Outline {
  const entries = [{ name, fit }];
  const drawable = entries.filter(hasDiagnostics);
  const chapters = buildFitChapters(entries, drawable, drawable);
  const likelihood = buildLikelihoodFigure(
    fit.diagnostics ? [[name, fit.diagnostics.likelihood]] : [],
    'the tail',
  );
  Object.assign(chapters[2].exhibits ?? {}, { likelihood });
  return {
    title: `The distribution of ${formatCount(fit.n, 'value')}`,
    lead: [describeFittedSample(fit), describeMissingFigures(entries)].filter(Boolean).join(' '),
    findings: listStatements(fit),
    chapters: [
      ...chapters,
      { heading: 'Methods', text: [describeFitMethods(fit, seed)] },
      ...DEFINITION_CHAPTERS,
      buildModelAppendix(entries),
    ],
  };
}
