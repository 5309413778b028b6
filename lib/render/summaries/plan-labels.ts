import type { Criteria } from '../../plan/types.js';

export const CRITERION_LABELS: Record<keyof Criteria, string> = {
  tokenWeighted: 'token-weighted',
  meanOverTerms: 'mean over terms',
  everyTerm: 'every term separately',
  allTerms: 'all terms at once',
};

/** Formats `probability` as a percentage with the precision that was specified: 95%, 99.99%. */
export function formatTarget(probability: number): string {
  return `${Number((100 * probability).toPrecision(12))}%`;
}
