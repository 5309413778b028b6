// The content and order of the report of a comparison.

import type { CorpusComparison } from '../../compare/types.js';
import { formatFlagAndOption } from '../../runtime/errors.js';
import { formatInteger } from '../../runtime/number-format.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import type { Outline } from '../report/outline.js';
import { buildForestFigure, buildTailFigure, buildVolcanoFigure } from './figures.js';
import { describeComparedNotes, listComparisonFindings, MAX_DETAILED_COMPARISONS } from './findings.js';
import {
  buildAlphaTable,
  buildContributionTable,
  buildDivergenceTable,
  buildRichnessTable,
  buildSizeTable,
  buildWordTable,
} from './tables.js';

function describeMethods(result: CorpusComparison): string[] {
  const { unit, version, settings } = result;
  const divergence =
    'The Jensen–Shannon divergence is that of the two word distributions over all their tokens, with equal weights, in bits.';
  const privacy =
    settings.minSources > 1 &&
    `A word is listed only if it occurs for at least ${settings.minSources} patients. A group whose name may identify a patient is numbered, in the order of the command's output.`;
  const tests = unit && [
    `Each test compares the observed groups with ${formatInteger(settings.permutations)} permutations of whole ${unit}s (seed ${settings.seed}). ` +
      'A patient who is in both groups is permuted within. A test that is not significant does not show that the groups are equal: the interval gives the differences that remain plausible.',
    'α and the number of types depend on the size of a sample, so the larger group is subsampled to the token count of the smaller. ' +
      `α is the discrete maximum-likelihood estimate above an xmin that both groups share, ${settings.xmin === null ? 'which the scan chose on subsamples of the pooled groups' : 'which was fixed in advance'}. ` +
      'Each interval contains the differences that the two-sided permutation test would not reject at the 0.05 level.',
    `A word that occurs in at least 5 notes is tested by a score over ${unit}s, with a saddlepoint approximation of its permutation distribution. ` +
      `q is Benjamini and Hochberg's. The log₂ ratio is of the frequency in the first group over that in the second, with 0.5 added to each count, and its interval is robust to clustering by ${unit}.`,
  ];
  const hint = formatCommonWordsHint(result, formatFlagAndOption);
  return [divergence, ...(tests ?? []), privacy, hint, `The software is lexitail ${version}.`].filter(
    (text) => typeof text === 'string',
  );
}

export function buildComparisonOutline(result: CorpusComparison): Outline {
  const wordLimit = result.comparisons.length > MAX_DETAILED_COMPARISONS ? 5 : 20;
  return {
    title: 'Comparison of corpora',
    lead: describeComparedNotes(result),
    findings: listComparisonFindings(result, formatFlagAndOption),
    chapters: [
      { heading: 'The groups', exhibits: { groups: buildSizeTable(result) } },
      {
        heading: 'Tails and vocabulary',
        exhibits: {
          alpha: buildAlphaTable(result),
          forest: buildForestFigure(result),
          tails: buildTailFigure(result),
          richness: buildRichnessTable(result),
        },
      },
      {
        heading: 'Word distributions',
        exhibits: {
          divergence: buildDivergenceTable(result),
          contributions: buildContributionTable(result, wordLimit),
        },
      },
      {
        heading: 'Distinguishing words',
        exhibits: { volcano: buildVolcanoFigure(result), words: buildWordTable(result, wordLimit) },
      },
      { heading: 'Methods', text: describeMethods(result) },
    ],
  };
}
