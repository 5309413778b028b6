// Display strings and text formatting.

import type {
  Context,
  ContextRule,
  Label,
  LexiconChange,
  Mention,
  PhraseList,
  SectionList,
  TriggerKind,
} from '../protocol.js';

export const LIST_NAMES: Record<PhraseList, string> = {
  terms: 'accepted',
  irrelevant: 'rejected',
  skipped: 'skipped',
};

export const CONTEXT_NAMES: Record<Context, string> = {
  negated: 'negated',
  possible: 'possible',
  historical: 'historical',
  hypothetical: 'hypothetical',
  family: "a relative's",
};

export const CONTEXT_RULE_NAMES: Record<ContextRule, string> = {
  include: 'count',
  exclude: 'do not count',
  require: 'are required',
};

export const SECTION_LIST_NAMES: Record<SectionList, string> = {
  sections: 'only in',
  excludedSections: 'never in',
};

export const ROLE_NAMES: Record<TriggerKind, string> = {
  before: 'before the term',
  after: 'after the term',
  pseudo: 'is no trigger',
  terminators: 'ends the scope',
};

export const LABEL_DESCRIPTIONS: Record<Label, string> = {
  positive: 'At least one mention counts.',
  negated: 'A mention is denied, and none counts.',
  irrelevant:
    "No mention counts or is denied: each is possible, hypothetical, a relative's, in a rejected phrase, or outside the category's rules.",
  absent: 'No term of the category occurs.',
};

/**
 * Quotes `phrase` inside a Unicode bidi isolate, so that Hebrew does not reorder the surrounding English. The
 * direction is explicit, so that the words have the same order as in `PhraseText`.
 */
export function quotePhrase(phrase: string): string {
  return `“${detectTextDirection(phrase) === 'rtl' ? '\u2067' : '\u2066'}${phrase}\u2069”`;
}

export function describeChange(change: LexiconChange): string {
  switch (change.kind) {
    case 'assignPhrase':
      return change.list
        ? `${LIST_NAMES[change.list]} ${quotePhrase(change.phrase)}`
        : `removed ${quotePhrase(change.phrase)} from the ${LIST_NAMES[change.from ?? 'terms']} phrases`;
    case 'addCategory':
      return `added the category ${quotePhrase(change.category)}`;
    case 'removeCategory':
      return `deleted the category ${quotePhrase(change.category)}`;
    case 'renameCategory':
      return `renamed the category ${quotePhrase(change.category)} to ${quotePhrase(change.name)}`;
    case 'setContextRule':
      return `${CONTEXT_NAMES[change.context]} mentions ${CONTEXT_RULE_NAMES[change.rule]}`;
    case 'setSection':
      return `${change.present ? 'added' : 'removed'} the rule ${quotePhrase(`${SECTION_LIST_NAMES[change.list]} ${formatSection(change.section)}`)}`;
    case 'setTrigger':
      return `${change.present ? 'added' : 'removed'} the trigger ${quotePhrase(change.phrase)}`;
  }
}

export function describeMention({ triggers, section, label }: Mention): string {
  const reasons = triggers.map(({ context, text }) =>
    context === 'irrelevant'
      ? `irrelevant, within ${quotePhrase(text)}`
      : `${CONTEXT_NAMES[context]}, by ${quotePhrase(text)}`,
  );
  const location = section ? ` (${formatSection(section)})` : '';
  return `${reasons.join('; ') || 'affirmed'}${location}, and ${label === 'positive' ? 'counts' : 'does not count'}`;
}

/**
 * Uses the proportion of right-to-left letters rather than the first letter, because a Hebrew sentence often
 * begins with an English drug name or abbreviation.
 */
export function detectTextDirection(text: string): 'rtl' | 'ltr' {
  const countMatches = (pattern: RegExp): number => text.slice(0, 5000).match(pattern)?.length ?? 0;
  return 3 * countMatches(/[\p{sc=Hebrew}\p{sc=Arabic}]/gu) > countMatches(/\p{L}/gu) ? 'rtl' : 'ltr';
}

export function formatSection(name: string): string {
  return name.replaceAll('-', ' ');
}
