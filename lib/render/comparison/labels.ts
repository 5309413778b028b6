import type { CorpusComparison, GroupComparison } from '../../compare/types.js';
import { formatSectionTitle } from '../../text/sections.js';

export function formatGroupName(group: string): string {
  return group || '(no group)';
}

/** "A vs B", and the section unless it is the whole notes. */
export function formatComparisonName({ groups, section }: GroupComparison): string {
  const name = groups.map(formatGroupName).join(' vs ');
  return section === 'all' ? name : `${name} / ${formatSectionTitle(section)}`;
}

/** The headings of the columns for the first and the second group: their names, if all the rows share them. */
export function listSideLabels({ comparisons }: CorpusComparison): string[] {
  return ['First', 'Second'].map((fallback, side) => {
    const names = new Set(comparisons.map(({ groups }) => groups[side]));
    return names.size === 1 ? formatGroupName(comparisons[0].groups[side]) : side === 0 ? 'Group' : fallback;
  });
}

/** Three significant digits, since a divergence can be anything from 0.0001 to 1. */
export function formatBits(bits: number): string {
  return bits < 1e-9 ? '0' : bits.toPrecision(3);
}

/** For a p-value or q-value that is not limited by a number of permutations. */
export function formatSmallProbability(probability: number): string {
  if (probability < 1e-300) return '< 1e-300';
  return probability < 0.001 ? probability.toExponential(1) : probability.toFixed(3);
}
