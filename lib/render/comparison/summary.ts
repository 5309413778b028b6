// The terminal summary of a comparison.

import type { CorpusComparison } from '../../compare/types.js';
import { formatFlag } from '../../runtime/errors.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import { formatFindings } from '../summaries/findings.js';
import { type Block, dropEmptyBlocks } from '../tables/table.js';
import { describeComparedNotes, listComparisonFindings } from './findings.js';
import {
  buildAlphaTable,
  buildContributionTable,
  buildDivergenceTable,
  buildRichnessTable,
  buildSizeTable,
  buildWordOverviewTable,
  buildWordTable,
} from './tables.js';

export function summarizeComparison(result: CorpusComparison): Block[] {
  const tables = [
    buildSizeTable(result),
    buildAlphaTable(result),
    buildRichnessTable(result),
    buildDivergenceTable(result),
    ...(result.comparisons.length > 1
      ? [buildWordOverviewTable(result, 5)]
      : [buildContributionTable(result, result.unit ? 10 : 20), buildWordTable(result, 10)]),
  ];
  return dropEmptyBlocks([
    describeComparedNotes(result),
    ...tables,
    formatCommonWordsHint(result, formatFlag),
    formatFindings(listComparisonFindings(result, formatFlag)),
  ]);
}
