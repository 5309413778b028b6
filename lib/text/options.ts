import * as z from 'zod';
import { createOptionError } from '../runtime/arguments.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createCallbackSchema, flag } from '../runtime/options.js';
import { createPathSchema } from '../runtime/path.js';
import { TOKENIZER_NAMES, type TokenizerName } from './tokenizers/index.js';
import type { Tokenize } from './tokenizers/tokenizer.js';

const SECTIONS_EXPECTATION = 'all, none, or names of sections';
const STOP_WORDS_EXPECTATION = 'spacy, the path of a file, or a list of words';
const HEADERS_EXPECTATION = 'an object of sections, each with a list of headers of up to 80 bytes';
const headerSchema = z
  .string(HEADERS_EXPECTATION)
  .regex(/^[^:\r\n]*[^:\s] ?:?$/)
  .refine((text) => Buffer.byteLength(text) <= 80);

export const tokenizeSchema = createCallbackSchema<Tokenize>('Tokenize');
const tokenizerSchema = z.union(
  [z.enum(TOKENIZER_NAMES), tokenizeSchema],
  `one of ${TOKENIZER_NAMES.join(', ')}`,
);

export const wordOptions = {
  lemmatize: defineOption(flag, 'replace nouns with their WordNet lemmas', { group: 'Words' }),
  stopWords: defineOption(
    z
      .union([createPathSchema(STOP_WORDS_EXPECTATION), z.array(z.string())], STOP_WORDS_EXPECTATION)
      .optional(),
    'the words to exclude: a file of them, or "spacy" for its English list',
    { placeholder: 'list', group: 'Words' },
  ),
};

/**
 * Returns the tokenization options. `defaultTokenizer` differs between counting and the features that need
 * unmasked words.
 */
export function createTokenizerOptions(
  defaultTokenizer: TokenizerName,
): typeof wordOptions & { tokenizer: z.ZodDefault<typeof tokenizerSchema> } {
  return {
    tokenizer: defineOption(tokenizerSchema.default(defaultTokenizer), 'how text is split into words', {
      group: 'Words',
    }),
    ...wordOptions,
  };
}

function parseHeaderFlag(text: string, previous: Record<string, string[]> = {}): Record<string, string[]> {
  const [, section, header] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!header) throw createOptionError('headers', 'section=header, such as "social-history=Habits"', text);
  return { ...previous, [section]: [...(Object.hasOwn(previous, section) ? previous[section] : []), header] };
}

const sectionsSchema = z.union([z.string(), z.array(z.string())], SECTIONS_EXPECTATION);

/** `defaultText` describes the sections that are reported if the option is not set. */
export function createSectionsOption(defaultText: string): z.ZodOptional<typeof sectionsSchema> {
  return defineOption(
    sectionsSchema.optional(),
    'the sections to report: comma-separated names, "all" or "none"',
    {
      placeholder: 'names',
      group: 'Sections',
      repeatable: true,
      defaultText,
    },
  );
}

export const sectionOptions = {
  sections: createSectionsOption('allergies and the four histories'),
  headers: defineOption(
    z
      .record(z.string().trim().min(1), z.array(headerSchema, HEADERS_EXPECTATION), HEADERS_EXPECTATION)
      .default({}),
    'additional header spellings, for a built-in section or a new one',
    { placeholder: 'section=header', group: 'Sections', repeatable: true, parseFlag: parseHeaderFlag },
  ),
};

export const findSectionsSchema = z.strictObject({ headers: sectionOptions.headers });
export type FindSectionsOptions = z.input<typeof findSectionsSchema>;

export const tokensSchema = z.strictObject(createTokenizerOptions('paper'));
export type TokensOptions = z.input<typeof tokensSchema>;
