// The sentences of a report or a terminal summary.

import type { Analysis } from '../../analysis/analyze.js';
import { listFindings } from '../../analysis/findings/findings.js';
import type { Finding } from '../../analysis/findings/types.js';
import type { Fit } from '../../fit/types.js';
import type { FormatOption } from '../../runtime/errors.js';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import { formatList } from '../../runtime/text-format.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import type { Statement } from './outline.js';

/** The exhibits that contain the figures of each kind of finding. */
const EXHIBITS_BY_KIND: Record<Finding['kind'], string[]> = {
  'not-fitted': ['coverage'],
  'power-law': ['power-law'],
  'cut-off': ['rivals'],
  rivals: ['comparisons'],
  'above-cut-off': ['above-cut-off'],
  'best-model': ['best-models'],
  'tested-model': ['model'],
  'two-regimes': ['model'],
  'half-sample': ['half-samples'],
  'near-duplicates': [],
  duplicates: ['ledger'],
  'no-sections': [],
  exclusions: ['overview'],
  'alpha-range': ['overview', 'power-law'],
  'support-counts': ['overview'],
  'best-model-counts': ['overview'],
  multiplicity: ['overview', 'power-law'],
  variant: ['variants'],
};

/** A finding of one of these kinds continues the paragraph of the other kind. */
const CONTINUED_KINDS: Partial<Record<Finding['kind'], Finding['kind']>> = {
  rivals: 'cut-off',
  'above-cut-off': 'cut-off',
  'two-regimes': 'tested-model',
  'alpha-range': 'exclusions',
};

/** Returns a value that is equal for the findings of one statement. */
function getStatementKey(finding: Finding, index: number): string | number {
  if ('scope' in finding) return finding.scope;
  return 'section' in finding ? JSON.stringify([finding.group, finding.section]) : index;
}

function joinTexts(findings: Finding[]): string {
  return findings.map(({ text }) => text).join(' ');
}

/** Makes one statement of the findings on each data set of an analysis, and of those of each summary. */
export function listStatements(result: Analysis | Fit): Statement[] {
  return Array.from(Map.groupBy(listFindings(result), getStatementKey), ([key, findings]) => {
    const [text, ...details] = Array.from(
      Map.groupBy(findings, ({ kind }) => CONTINUED_KINDS[kind] ?? kind).values(),
      joinTexts,
    );
    return {
      subject: 'subject' in findings[0] ? findings[0].subject : undefined,
      text,
      details,
      exhibits: [
        ...findings.flatMap(({ kind }) => EXHIBITS_BY_KIND[kind]),
        ...(key === 'groups' ? ['overlay'] : []),
      ],
    };
  });
}

/** Returns an explanation if only common words are listed, or if `minSources` left any `topWords` empty. */
export function formatPrivacyHint(analysis: Analysis, formatOption: FormatOption): string | undefined {
  const { settings, datasets, commonWordsOnly } = analysis;
  if (commonWordsOnly) return formatCommonWordsHint(analysis, formatOption);
  if (!datasets.some(({ types, topWords }) => types > 0 && topWords.length === 0)) return undefined;
  return `Where no words are listed, none occurs in the notes of ${settings.minSources} patients. If the text is not private, set ${formatOption('minSources', 1)}.`;
}

/** Describes the size of a numeric sample and the values excluded from its fit. */
export function describeFittedSample({ n, discrete, dropped }: Fit): string {
  const exclusions = [
    dropped.zeros > 0 && formatCount(dropped.zeros, 'zero'),
    dropped.belowMinCount > 0 && `${formatInteger(dropped.belowMinCount)} under the minimum count`,
    dropped.aboveXmax > 0 && `${formatInteger(dropped.aboveXmax)} over xmax`,
  ].filter((part) => part !== false);
  return `Fitted ${formatCount(n, 'value')} as ${discrete ? 'discrete' : 'continuous'}${exclusions.length > 0 ? `, leaving out ${formatList(exclusions)}` : ''}.`;
}
