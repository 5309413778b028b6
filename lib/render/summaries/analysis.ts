// Terminal summaries of an analysis and of a fit.

import type { Analysis } from '../../analysis/analyze.js';
import { isFitted, listEntries } from '../../analysis/entries.js';
import { hasManyGroups } from '../../analysis/findings/findings.js';
import type { Fit } from '../../fit/types.js';
import { formatFlag } from '../../runtime/errors.js';
import { describeFittedSample, formatPrivacyHint, listStatements } from '../report/statements.js';
import {
  buildAboveCutOffTable,
  buildBestModelTable,
  buildComparisonTable,
  buildModelTable,
  buildPowerLawTable,
  buildRankingTable,
  buildRivalTable,
} from '../report/tables/fits.js';
import { buildOverviewTable } from '../report/tables/overview.js';
import {
  buildHalfSampleTable,
  buildStabilityTable,
  buildVariantTable,
} from '../report/tables/sensitivity.js';
import { buildCoverageTable, buildTopFiveTable } from '../report/tables/words.js';
import { type Block, dropEmptyBlocks } from '../tables/table.js';
import { formatFindings } from './findings.js';
import { describeStatistics } from './statistics.js';

export function summarizeAnalysis(analysis: Analysis): Block[] {
  const entries = listEntries(analysis);
  const fitted = entries.filter(isFitted);
  const tables = hasManyGroups(entries)
    ? [buildOverviewTable(entries)]
    : [
        buildCoverageTable(entries),
        { ...buildTopFiveTable(analysis), note: formatPrivacyHint(analysis, formatFlag) },
        buildPowerLawTable(fitted),
        buildComparisonTable(fitted),
        buildBestModelTable(fitted),
      ];
  return dropEmptyBlocks([
    [describeStatistics(analysis.notes), ...analysis.caveats].join(' '),
    ...tables,
    buildModelTable(fitted),
    buildVariantTable(analysis),
    buildStabilityTable(entries),
    buildHalfSampleTable(entries),
    formatFindings(listStatements(analysis)),
  ]);
}

export function summarizeFit(fit: Fit): Block[] {
  const entries = [{ name: '', fit }];
  const tables = [
    buildPowerLawTable,
    buildRivalTable,
    buildAboveCutOffTable,
    buildRankingTable,
    buildModelTable,
  ].map((buildTable) => {
    const { columns, rows, ...rest } = buildTable(entries);
    return { ...rest, columns: columns.slice(1), rows: rows.map((row) => row.slice(1)) };
  });
  const support = fit.reliable && fit.support ? `Support for the power law: ${fit.support}.` : undefined;
  return dropEmptyBlocks([
    describeFittedSample(fit),
    ...tables,
    formatFindings(listStatements(fit)),
    support,
  ]);
}
