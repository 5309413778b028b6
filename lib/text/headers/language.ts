/** The kinds of sub-header. section-hierarchy.ts says in which sections each is usual. */
export type PartGroup =
  | 'body'
  | 'measurement'
  | 'habit'
  | 'relative'
  | 'allergy'
  | 'medication'
  | 'condition'
  | 'symptom'
  | 'test'
  | 'care';

/**
 * The headers of one language, each list separated by commas. The scanner ignores case, accents, punctuation,
 * parenthesized text, "and" and "the". A title that ends in a colon needs that colon, and a capitalized one is
 * no header in lower case.
 */
export interface LanguageHeaders {
  /** By section name. */
  sections: Record<string, string>;
  /** Sub-headers, which stay in their section in any style. */
  parts: Partial<Record<PartGroup, string>>;
}

export function splitTitles(list = ''): string[] {
  return list === '' ? [] : list.split(',').map((title) => title.trim());
}
