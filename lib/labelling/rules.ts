// Compiles a lexicon to the tables that the native matcher is built from.

import { ByteWriter } from '../annotate/byte-writer.js';
import {
  type Category,
  CONTEXTS,
  type Context,
  DEFAULT_CONTEXT_RULES,
  type Lexicon,
  TRIGGER_KINDS,
} from '../lexicon/lexicon.js';
import { parseTrigger } from '../lexicon/pattern.js';
import { LexitailError } from '../runtime/errors.js';
import { createScanOptions, type ScanOptions } from '../text/native.js';
import { formatSectionTitle, normalizeSectionName, planSections } from '../text/sections.js';
import { createVariant, type Variant } from '../text/variants.js';
import { ALL_CATEGORIES, AutomatonBuilder } from './automaton.js';
import { HEBREW_PREFIXES, TRIGGER_ROLES } from './grammar.js';
import {
  type CompiledGrammar,
  createLexiconClassResolver,
  type LanguageOptions,
  loadGrammars,
  needsLanguageCheck,
} from './languages.js';
import type { NativeAutomaton, NativeRules } from './native.js';
import { AFFIX_TEXTS, visitNegatedForms } from './negating-affixes.js';
import { listSpellings, splitTriggerPhrase } from './spellings.js';
import type { Steps } from './steps.js';

const CONTEXT_BY_SECTION: Record<string, Context> = {
  'family-history': 'family',
  allergies: 'historical',
  'past-medical-history': 'historical',
  'past-surgical-history': 'historical',
  'differential-diagnosis': 'possible',
};

/** What is affirmed here is current, but a denial is of the patient's history. */
const SECTION_OF_DENIED_HISTORY = 'social-history';

/** In the order of `Term::Kind` in native/labelling/rules.h. */
const [NAME, IRRELEVANT, MEASURE] = [0, 1, 2];
/** See `CategoryRules` in native/labelling/rules.h. */
const [SECTION_RULES_OFFSET, SECTION_RULE_COUNT, INCLUDED, EXCLUDED] = [3, 256, 1, 2];

export interface RuleTerm {
  text: string;
  category: number;
  kind: number;
  above?: number;
  below?: number;
}

export interface RuleOptions extends LanguageOptions {
  lemmatize: boolean;
  headers: Record<string, string[]>;
}

export interface Rules {
  tokenizer: Variant;
  categories: string[];
  terms: RuleTerm[];
  /** By section number, with null for 0. */
  sections: (string | null)[];
  /** The texts of the cues other than built-in triggers, indexed by `Cue::Kind` and then by cue id. */
  cueTexts: string[][];
  grammars: CompiledGrammar[];
  checksLanguage: boolean;
  scan: ScanOptions;
  tables: NativeRules;
}

function listRuleTerms({ categories }: Lexicon): RuleTerm[] {
  return Object.values(categories).flatMap(({ terms, irrelevant, measures }, category) => [
    ...terms.map((text) => ({ text, category, kind: NAME })),
    ...irrelevant.map((text) => ({ text, category, kind: IRRELEVANT })),
    ...measures.flatMap(({ names, ...bounds }) =>
      names.map((text) => ({ text, category, kind: MEASURE, ...bounds })),
    ),
  ]);
}

/** A term without words has no phrase, and so never matches. */
function* encodeTerms(
  terms: RuleTerm[],
  tokenizer: Variant,
  readsAffixes: boolean,
): Steps<Pick<NativeRules, 'terms' | 'phraseWords' | 'phrases'>> {
  const phraseWords = new ByteWriter();
  const termFields = new Float64Array(4 * terms.length);
  const phrases: number[] = [];
  for (const [index, { text, kind, category, above = -Infinity, below = Infinity }] of terms.entries()) {
    if (index % 64 === 0) yield;
    termFields.set([kind, category, above, below], 4 * index);
    const { spellings, marks } = listSpellings(text, tokenizer);
    for (const { words, acronyms } of spellings) {
      const addPhrase = (spelling: string, affix: number): void => {
        phraseWords.writeText(`${spelling}\n`);
        phrases.push(index, marks, acronyms, affix + 1);
      };
      addPhrase(words, -1);
      if (readsAffixes && kind === NAME && acronyms === 0) visitNegatedForms(words, addPhrase);
    }
  }
  return { terms: termFields, phraseWords: phraseWords.takeBytes(), phrases: new Uint32Array(phrases) };
}

/** Returns a rule and its text for each trigger of the lexicon and of its categories. */
function compileLexiconTriggers(
  { triggers, categories }: Lexicon,
  tokenizer: Variant,
): { tables: NativeAutomaton; texts: string[] } {
  const builder = new AutomatonBuilder((phrase) => splitTriggerPhrase(phrase.trim(), tokenizer));
  builder.resolveClass = createLexiconClassResolver();
  const texts: string[] = [];
  const addTriggers = (contexts: Category['triggers'], category: number): void => {
    for (const [contextIndex, context] of CONTEXTS.entries()) {
      for (const kind of TRIGGER_KINDS) {
        for (const trigger of contexts?.[context]?.[kind] ?? []) {
          builder.addRule(parseTrigger(trigger), contextIndex, TRIGGER_ROLES.indexOf(kind), category);
          texts.push(trigger);
        }
      }
    }
  };
  addTriggers(triggers, ALL_CATEGORIES);
  for (const [index, category] of Object.values(categories).entries()) addTriggers(category.triggers, index);
  return { tables: builder.buildTables(), texts };
}

function encodeCategory(name: string, category: Category, sectionNames: string[]): Uint8Array {
  const bytes = new Uint8Array(SECTION_RULES_OFFSET + SECTION_RULE_COUNT);
  for (const [bit, context] of CONTEXTS.entries()) {
    const rule = category.contexts?.[context] ?? DEFAULT_CONTEXT_RULES[context];
    if (rule !== 'include') bytes[rule === 'require' ? 0 : 1] |= 1 << bit;
  }
  bytes[2] = Number(category.triggers !== undefined);
  const sectionRules = bytes.subarray(SECTION_RULES_OFFSET);
  // The rule of section 0 applies wherever no other does.
  if (category.sections?.length) sectionRules[0] = EXCLUDED;
  for (const [key, rule] of [
    ['sections', INCLUDED],
    ['excludedSections', EXCLUDED],
  ] as const) {
    for (const section of category[key] ?? []) {
      const number = sectionNames.indexOf(normalizeSectionName(section)) + 1;
      if (number > 0) sectionRules[number] = rule;
      else
        throw new LexitailError(
          'BAD_VALUE',
          (formatOption) =>
            `"${key}" of the category ${name} contains the unknown section ${JSON.stringify(section.slice(0, 40))}; ` +
            `define it with ${formatOption('headers')}, or use any of ${sectionNames.toSorted().join(', ')}`,
        );
    }
  }
  return bytes;
}

export function* compileRules(lexicon: Lexicon, options: RuleOptions): Steps<Rules> {
  const tokenizer = createVariant({ tokenizer: 'words', lemmatize: options.lemmatize });
  const terms = listRuleTerms(lexicon);
  const grammars = yield* loadGrammars(lexicon, options, tokenizer);
  const lexiconTriggers = compileLexiconTriggers(
    options.termsOnly ? { ...lexicon, triggers: {}, categories: {} } : lexicon,
    tokenizer,
  );
  const { knownNames, spellings } = planSections('all', options.headers);
  const termTables = yield* encodeTerms(terms, tokenizer, grammars[0].tables.rules.length > 0);
  yield;
  const sections = [null, ...knownNames];
  const getImpliedContexts = (section: string | null): number[] => {
    const bit = options.termsOnly ? -1 : CONTEXTS.indexOf(CONTEXT_BY_SECTION[section ?? '']);
    return [bit < 0 ? 0 : 1 << bit, Number(section === SECTION_OF_DENIED_HISTORY)];
  };
  return {
    tokenizer,
    categories: Object.keys(lexicon.categories),
    terms,
    sections,
    cueTexts: [
      [],
      lexiconTriggers.texts,
      terms.map(({ text }) => text),
      // A clone has flat strings, without which JSON.stringify leaves its fast path.
      structuredClone(['no section', ...knownNames.map(formatSectionTitle)]),
      ['[ ]', '[x]'],
      AFFIX_TEXTS,
    ],
    grammars,
    checksLanguage: needsLanguageCheck(lexicon, options),
    scan: createScanOptions(tokenizer.folding, spellings),
    tables: {
      ...termTables,
      categories: Buffer.concat(
        Object.entries(lexicon.categories).map(([name, category]) =>
          encodeCategory(name, category, knownNames),
        ),
      ),
      grammars: grammars.map(({ tables }) => tables),
      lexiconTriggers: lexiconTriggers.tables,
      sections: new Uint8Array(sections.flatMap(getImpliedContexts)),
      prefixes: HEBREW_PREFIXES,
    },
  };
}
