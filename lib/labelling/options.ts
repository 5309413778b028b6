import * as z from 'zod';
import { createKeepOption, idColumnOption, ungroupedOptions } from '../ingest/options.js';
import type { Context, ContextRule, LexiconInput, Measure } from '../lexicon/lexicon.js';
import { defineOption, setTypeName } from '../runtime/option-metadata.js';
import { flag, name } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { sectionOptions, wordOptions } from '../text/options.js';

const LEXICON_EXPECTATION = 'a lexicon object or the path of a lexicon file';

/** The options of the functions that yield one row per note. */
export const rowOptions = {
  idColumn: idColumnOption,
  keep: createKeepOption(/^(id|category|label|mentions|term|start|end|trigger|value|probability)$/),
};

const EXPECTED_LANGUAGE = 'a two-letter language code, such as en, es or he';

export const languageOptions = {
  language: defineOption(
    z
      .string(EXPECTED_LANGUAGE)
      .toLowerCase()
      .regex(/^[a-z]{2}$/, EXPECTED_LANGUAGE)
      .optional(),
    "the language of the notes: en, es, he, or another for the lexicon's triggers alone",
    { placeholder: 'code', defaultText: 'detected' },
  ),
  termsOnly: defineOption(
    flag.unwrap().optional(),
    'find terms without reading their contexts, in any language',
  ),
};

export const ruleOptions = {
  lemmatize: wordOptions.lemmatize,
  headers: sectionOptions.headers,
  ...languageOptions,
};

/** Accepts any value, because `parseLexicon` validates it later. `typeName` is the source text of `T`. */
function createLexiconFieldSchema<T>(typeName: string): z.ZodCustom<T, T> {
  return setTypeName(z.custom<T>(), typeName);
}

const lexiconObjectSchema = createLexiconFieldSchema<LexiconInput>('LexiconInput').refine(
  (value) => typeof value === 'object' && value !== null && !(value instanceof URL),
  LEXICON_EXPECTATION,
);

export const lexiconSourceSchema = z.union(
  [createPathSchema(LEXICON_EXPECTATION), lexiconObjectSchema],
  LEXICON_EXPECTATION,
);

export const labelSchema = z.strictObject({
  lexicon: defineOption(lexiconSourceSchema, 'the lexicon of terms to find, by category', {
    placeholder: 'file',
  }),
  category: defineOption(name.optional(), 'label only this category', { defaultText: 'all' }),
  ...rowOptions,
  ...ungroupedOptions,
  ...ruleOptions,
});
export type LabelOptions = z.input<typeof labelSchema>;

const phrasesSchema = createLexiconFieldSchema<string[]>('string[]').optional();

export const findSchema = z.strictObject({
  terms: defineOption(phrasesSchema, 'the words and phrases to find'),
  irrelevant: defineOption(phrasesSchema, 'phrases within which a term is not counted'),
  skipped: defineOption(
    phrasesSchema,
    "has no effect; accepted so that a lexicon's category can be passed unchanged",
  ),
  suggested: defineOption(phrasesSchema, 'has no effect, like skipped'),
  measures: defineOption(
    createLexiconFieldSchema<Measure[]>('Measure[]').optional(),
    'names that are mentions when followed by a number strictly within the bounds',
  ),
  contexts: defineOption(
    createLexiconFieldSchema<Partial<Record<Context, ContextRule>>>(
      'Partial<Record<Context, ContextRule>>',
    ).optional(),
    'whether a mention in each context is positive: include, exclude or require',
  ),
  sections: defineOption(phrasesSchema, 'the only sections in which mentions count'),
  excludedSections: defineOption(phrasesSchema, 'the sections in which mentions do not count'),
  triggers: defineOption(
    createLexiconFieldSchema<LexiconInput['triggers']>("LexiconInput['triggers']").optional(),
    'triggers to add to the built-in ones, by context',
  ),
  ...ruleOptions,
});

/** One category of a lexicon, and the lexicon's triggers. */
export type FindOptions = z.input<typeof findSchema>;
