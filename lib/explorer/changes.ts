import { explainUnmatchablePhrase } from '../labelling/check-phrase.js';
import { type Category, DEFAULT_CONTEXT_RULES, type Lexicon, type TriggerKind } from '../lexicon/lexicon.js';
import {
  assignPhrase,
  createEmptyCategory,
  getCategory,
  indexListsByKey,
  toPhraseKey,
} from '../lexicon/phrases.js';
import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';
import type { LexiconChange } from './protocol.js';
import { RefusalError } from './refusal.js';

type ChangeOfKind<Kind> = Extract<LexiconChange, { kind: Kind }>;

export function requireCategory(lexicon: Lexicon, name: string): Category {
  const category = getCategory(lexicon, name);
  if (category) return category;
  throw new LexitailError('BAD_VALUE', `the lexicon no longer has the category "${name}"; choose another`);
}

function requireUnusedName(lexicon: Lexicon, name: string): string {
  if (getCategory(lexicon, name)) throw new RefusalError('that category already exists; choose another name');
  return name;
}

function assertMatchable(phrase: string, role: 'terms' | TriggerKind): void {
  const reason = explainUnmatchablePhrase(phrase, role);
  if (reason) throw new RefusalError(`the phrase can never match, because ${reason}`);
}

function applyAssignment(category: Category, { phrase, from, list }: ChangeOfKind<'assignPhrase'>): Category {
  const key = toPhraseKey(phrase);
  if (list === null) {
    // A phrase that is in two lists stays in the other one.
    const remainingPhrases = from ? category[from].filter((other) => toPhraseKey(other) !== key) : [];
    if (!from || remainingPhrases.length === category[from].length)
      throw new RefusalError('the phrase is no longer in that list');
    return { ...category, [from]: remainingPhrases };
  }
  if (list !== 'skipped') assertMatchable(phrase, 'terms');
  const currentList = indexListsByKey(category).get(key) ?? null;
  if (currentList === list) throw new RefusalError('the phrase is already in that list');
  if (currentList !== from) {
    throw new LexitailError(
      'BAD_VALUE',
      'the phrase was judged differently in the file or in another tab; search for it to see how',
    );
  }
  if (list === 'skipped' && currentList)
    throw new RefusalError('only an unjudged phrase can be skipped; remove it from its list first');
  return assignPhrase(category, phrase, list);
}

function applyTriggerChange(
  triggers: Lexicon['triggers'],
  { context, role, phrase, present }: ChangeOfKind<'setTrigger'>,
): Lexicon['triggers'] {
  if (present) assertMatchable(phrase, role);
  const phrases = triggers[context]?.[role] ?? [];
  const otherPhrases = phrases.filter((other) => foldCase(other) !== foldCase(phrase));
  if (present === otherPhrases.length < phrases.length)
    throw new RefusalError(`the lexicon ${present ? 'already has' : 'no longer has'} that trigger`);
  return {
    ...triggers,
    [context]: { ...triggers[context], [role]: present ? [...phrases, phrase] : otherPhrases },
  };
}

function applyContextRule(category: Category, { context, rule }: ChangeOfKind<'setContextRule'>): Category {
  const { [context]: currentRule = DEFAULT_CONTEXT_RULES[context], ...otherRules } = category.contexts ?? {};
  if (currentRule === rule) throw new RefusalError('the category already has that rule');
  const contexts = rule === DEFAULT_CONTEXT_RULES[context] ? otherRules : { ...otherRules, [context]: rule };
  return { ...category, contexts: Object.keys(contexts).length > 0 ? contexts : undefined };
}

/** Adding a section to one list removes it from the other. */
function applySectionRule(
  category: Category,
  { list, section, present }: ChangeOfKind<'setSection'>,
): Category {
  if (present === (category[list] ?? []).includes(section))
    throw new RefusalError(`the category ${present ? 'already has' : 'no longer has'} that rule`);
  const updateList = (name: typeof list): string[] | undefined => {
    if (name !== list && !present) return category[name];
    const sections = (category[name] ?? []).filter((other) => other !== section);
    if (name === list && present) sections.push(section);
    return sections.length > 0 ? sections : undefined;
  };
  return { ...category, sections: updateList('sections'), excludedSections: updateList('excludedSections') };
}

/**
 * Returns the result of applying `change`, and throws if it is invalid or has no effect. Does not mutate
 * `lexicon`; unchanged parts are shared.
 */
export function applyChange(lexicon: Lexicon, change: LexiconChange): Lexicon {
  const entries = Object.entries(lexicon.categories);
  const replaceCategories = (categories: [string, Category][]): Lexicon => ({
    ...lexicon,
    categories: Object.fromEntries(categories),
  });
  const setCategory = (name: string, category: Category): Lexicon =>
    replaceCategories([...entries, [name, category]]);

  if (change.kind === 'addCategory')
    return setCategory(requireUnusedName(lexicon, change.category), createEmptyCategory());
  if (change.kind === 'setTrigger') {
    if (change.category === undefined)
      return { ...lexicon, triggers: applyTriggerChange(lexicon.triggers, change) };
    const category = requireCategory(lexicon, change.category);
    return setCategory(change.category, {
      ...category,
      triggers: applyTriggerChange(category.triggers ?? {}, change),
    });
  }
  const category = requireCategory(lexicon, change.category);
  switch (change.kind) {
    case 'assignPhrase':
      return setCategory(change.category, applyAssignment(category, change));
    case 'setContextRule':
      return setCategory(change.category, applyContextRule(category, change));
    case 'setSection':
      return setCategory(change.category, applySectionRule(category, change));
    case 'removeCategory':
      return replaceCategories(entries.filter(([name]) => name !== change.category));
    case 'renameCategory':
      return replaceCategories(
        entries.map(([name, value]) => [
          name === change.category ? requireUnusedName(lexicon, change.name) : name,
          value,
        ]),
      );
  }
}
