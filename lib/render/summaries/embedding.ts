import type { EmbedResult } from '../../embedding/embed.js';
import type { Similar } from '../../embedding/similar.js';
import type { TermSuggestions } from '../../embedding/suggest.js';
import { formatCount, formatFixed, formatInteger } from '../../runtime/number-format.js';
import { createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';

/** Below this corpus size, a term's nearest neighbours are mostly noise. */
const MIN_RELIABLE_TOKEN_COUNT = 1e6;

export function describeEmbedding(
  { out, notes, tokens, terms, phrases }: EmbedResult,
  metadataPath: string,
): string {
  return (
    `Trained ${formatCount(terms, 'term')}, ${formatInteger(phrases)} of them phrases, on ${formatCount(tokens, 'word')} ` +
    `of ${formatCount(notes.counted, 'note')}.\nSaved ${out} and ${metadataPath}.`
  );
}

/** Returns a warning if the corpus has fewer than MIN_RELIABLE_TOKEN_COUNT tokens. */
export function describeSmallCorpus({ tokens }: EmbedResult): string | undefined {
  if (tokens >= MIN_RELIABLE_TOKEN_COUNT) return undefined;
  return 'That is little text, so expect loose suggestions; more notes or --epochs 20 will help.';
}

export function buildSimilarTermsTable({ terms, similar }: Similar): DisplayTable {
  return {
    title: `Nearest to ${terms.join(' + ')}`,
    columns: [
      ...createTextColumns('term'),
      ...createNumberColumns('cosine', 'count'),
      ...createTextColumns(''),
    ],
    rows: similar.map(({ term, cosine, count, variant }) => [
      term,
      formatFixed(cosine, 3),
      count === null ? '–' : formatInteger(count),
      variant ? 'spelling variant' : '',
    ]),
  };
}

/** If `mine similar` listed only common words, returns a line on how to list the others. */
export function describeHiddenTerms({ commonWordsOnly }: Similar): string | undefined {
  if (!commonWordsOnly) return undefined;
  return (
    'The model does not distinguish patients, so only common words are listed; for the rest, run mine embed with ' +
    '--patient-column, or with --no-patient-column if each note is from a different patient, or give --min-sources 1 here.'
  );
}

export function buildSuggestedTermsTable(
  { term, articles, candidates, suggestions, category }: TermSuggestions,
  lexiconPath: string | undefined,
): DisplayTable {
  return {
    title: `Nearest to ${term}, of ${formatCount(candidates, 'term')} in most of ${formatCount(articles, 'article')}`,
    columns: [...createTextColumns('term'), ...createNumberColumns('cosine', 'articles')],
    rows: suggestions.map((row) => [row.term, formatFixed(row.cosine, 3), formatInteger(row.articles)]),
    note:
      category === null
        ? 'Give --lexicon to save them as suggestions.'
        : `Saved as suggestions for "${category}" in ${lexiconPath}. mine explore offers them; until you accept one, it has no effect on labels.`,
  };
}
