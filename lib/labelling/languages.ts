// Selects and compiles the built-in rules of languages, and refuses notes in a language that has none.

import { CONTEXTS, type Lexicon } from '../lexicon/lexicon.js';
import { parsePattern } from '../lexicon/pattern.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { formatLanguageName, identifyLanguage } from '../text/language.js';
import type { Variant } from '../text/variants.js';
import { AutomatonBuilder, createClassResolver, type ResolveClass } from './automaton.js';
import { type Grammar, SIGN_CLASSES, TRIGGER_ROLES, WORD_CLASSES } from './grammar.js';
import { ENGLISH } from './grammars/english.js';
import { HEBREW } from './grammars/hebrew.js';
import { SPANISH } from './grammars/spanish.js';
import type { NativeAutomaton } from './native.js';
import { splitTriggerPhrase } from './spellings.js';
import type { Steps } from './steps.js';

/** The rules that apply together. Hebrew notes contain English, and the two scripts cannot be confused. */
const ENGLISH_AND_HEBREW = [ENGLISH, HEBREW];
/** The first is the default for a note whose words show no language. */
const GRAMMARS_BY_LANGUAGE: Record<string, Grammar[]> = {
  en: ENGLISH_AND_HEBREW,
  es: [SPANISH],
  he: ENGLISH_AND_HEBREW,
};
const LANGUAGES = Object.keys(GRAMMARS_BY_LANGUAGE);
/** Terms and measures need the word classes even if no trigger applies. */
const CLASSES_ONLY = ENGLISH_AND_HEBREW.map((grammar) => ({ ...grammar, triggers: {} }));

export interface LanguageOptions {
  language?: string;
  termsOnly?: boolean;
}

export interface CompiledGrammar extends Pick<AutomatonBuilder, 'spellings' | 'phraseSpellings'> {
  tables: NativeAutomaton;
}

function* compileGrammars(grammars: Grammar[], tokenizer: Variant): Steps<CompiledGrammar> {
  const builder = new AutomatonBuilder((phrase) => splitTriggerPhrase(phrase, tokenizer));
  for (const { definitions, classes, triggers } of grammars) {
    builder.resolveClass = createClassResolver(definitions);
    for (const [contextIndex, context] of CONTEXTS.entries()) {
      for (const [roleIndex, role] of TRIGGER_ROLES.entries()) {
        const source = triggers[context]?.[role];
        if (source) builder.addRule(parsePattern(source), contextIndex, roleIndex);
        yield;
      }
    }
    for (const [bit, name] of WORD_CLASSES.entries()) {
      const source = classes[name] ?? SIGN_CLASSES[name];
      if (source) builder.addClass(parsePattern(source), 1 << bit);
    }
  }
  return {
    tables: builder.buildTables(),
    spellings: builder.spellings,
    phraseSpellings: builder.phraseSpellings,
  };
}

/** Indexed by `lemmatize`. */
const compiledGrammars = [0, 1].map(() => new Map<Grammar[], CompiledGrammar>());

function hasOwnTriggers({ triggers, categories }: Lexicon): boolean {
  return [triggers, ...Object.values(categories).map((category) => category.triggers ?? {})]
    .flatMap((contexts) => Object.values(contexts))
    .some(({ before = [], after = [] }) => before.length + after.length > 0);
}

function selectGrammars(lexicon: Lexicon, { language, termsOnly }: LanguageOptions): Grammar[][] {
  if (termsOnly) return [CLASSES_ONLY];
  if (language === undefined) return [...new Set(Object.values(GRAMMARS_BY_LANGUAGE))];
  if (LANGUAGES.includes(language)) return [GRAMMARS_BY_LANGUAGE[language]];
  if (hasOwnTriggers(lexicon)) return [CLASSES_ONLY];
  throw new OptionError(
    'language',
    (formatOption) =>
      `is ${language}, which has no built-in rules; use one of ${LANGUAGES.join(', ')}, add triggers to the lexicon, ` +
      `or set ${formatOption('termsOnly')}`,
  );
}

/** Returns the grammars among which the core chooses for each note. */
export function* loadGrammars(
  lexicon: Lexicon,
  options: LanguageOptions,
  tokenizer: Variant,
): Steps<CompiledGrammar[]> {
  const cache = compiledGrammars[Number(tokenizer.settings.lemmatize)];
  const compiled: CompiledGrammar[] = [];
  for (const grammars of selectGrammars(lexicon, options))
    compiled.push(
      cache.get(grammars) ?? cache.getOrInsert(grammars, yield* compileGrammars(grammars, tokenizer)),
    );
  return compiled;
}

/** In a lexicon's pattern, a class has the words of every language. */
export function createLexiconClassResolver(): ResolveClass {
  const resolvers = [ENGLISH, SPANISH, HEBREW].map(({ definitions }) => ({
    definitions,
    resolveClass: createClassResolver(definitions),
  }));
  return (name) => {
    // A class that another refers to is in one language only, or else is public.
    const items = resolvers
      .filter(({ definitions }) => name in definitions)
      .map(({ resolveClass }) => resolveClass(name));
    return { kind: 'choice', items };
  };
}

/** Whether the notes must be in a language that has built-in rules. */
export function needsLanguageCheck(lexicon: Lexicon, { language, termsOnly }: LanguageOptions): boolean {
  return language === undefined && !termsOnly && !hasOwnTriggers(lexicon);
}

/** Throws if `texts` are clearly in a language without rules, where every negation would be missed. */
export function assertSupportedLanguage(texts: string[]): void {
  const language = identifyLanguage(texts);
  if (language === undefined || LANGUAGES.includes(language)) return;
  throw new LexitailError(
    'BAD_VALUE',
    (formatOption) =>
      `the notes appear to be in ${formatLanguageName(language)}, which has no built-in rules, so a negated term would be ` +
      `labelled positive; add triggers to the lexicon, set ${formatOption('termsOnly')} to ignore contexts, or, if ` +
      `the language was misidentified, set ${formatOption('language')} to one of ${LANGUAGES.join(', ')}`,
  );
}
