// The lexicon's schema, from which schemas/lexicon.schema.json is generated.

import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { LexitailError } from '../runtime/errors.js';
import { findTriggerSyntaxError } from './pattern.js';

export const CONTEXTS = ['negated', 'possible', 'historical', 'hypothetical', 'family'] as const;
export type Context = (typeof CONTEXTS)[number];

/** A mention is positive if it has every required context and no excluded one. */
export const CONTEXT_RULES = ['include', 'exclude', 'require'] as const;
export type ContextRule = (typeof CONTEXT_RULES)[number];

export const DEFAULT_CONTEXT_RULES: Record<Context, ContextRule> = {
  negated: 'exclude',
  possible: 'exclude',
  historical: 'include',
  hypothetical: 'exclude',
  family: 'exclude',
};

export const TRIGGER_KINDS = ['before', 'after', 'pseudo', 'terminators'] as const;
export type TriggerKind = (typeof TRIGGER_KINDS)[number];

const EXPECTED_PHRASE = 'a word or phrase in quotes';
const phraseSchema = z.string(EXPECTED_PHRASE).regex(/\S/, EXPECTED_PHRASE);
const phraseListSchema = z.array(phraseSchema, 'a list, such as ["dm 2", "metformin"]');
const boundSchema = z.number('a number, without quotes').optional();

export const measureSchema = z
  .strictObject(
    { names: phraseListSchema.min(1, 'a list of at least one name'), above: boundSchema, below: boundSchema },
    'an object, such as { "names": ["hba1c"], "above": 6.5 }',
  )
  .refine(
    ({ above, below }) => above !== undefined || below !== undefined,
    'an object with "above" or "below"',
  )
  .refine(
    ({ above = -Infinity, below = Infinity }) => above < below,
    'an object whose "above" is less than its "below"; use two measures for two open ranges',
  )
  .meta({ anyOf: [{ required: ['above'] }, { required: ['below'] }] });

const triggerListSchema = z.array(
  phraseSchema.refine((trigger) => findTriggerSyntaxError(trigger) === undefined, {
    error: ({ input }) => `a valid pattern, but has ${findTriggerSyntaxError(input as string)}`,
  }),
  'a list, such as ["free of", "/no (sign|trace) of/"]',
);

export const triggersSchema = z.strictObject(
  {
    before: triggerListSchema.optional().describe('Give the context to the terms after them.'),
    after: triggerListSchema.optional().describe('Give the context to the terms before them.'),
    pseudo: triggerListSchema.optional().describe('Phrases that contain a trigger but do not act as one.'),
    terminators: triggerListSchema.optional().describe("End a trigger's scope."),
  },
  'an object, such as { "before": ["free of"] }',
);

const EXPECTED_CONTEXT_KEYS = `an object with keys among ${CONTEXTS.join(', ')}`;
const contextTriggersSchema = z.partialRecord(z.enum(CONTEXTS), triggersSchema, EXPECTED_CONTEXT_KEYS);
const sectionListSchema = z.array(phraseSchema, 'a list, such as ["social-history"]').optional();

export const categorySchema = z.strictObject(
  {
    terms: phraseListSchema.default([]).describe('Words and phrases that name the category.'),
    irrelevant: phraseListSchema.default([]).describe('Rejected phrases. A term inside one is not counted.'),
    skipped: phraseListSchema.default([]).describe('Not suggested again. These have no effect on labels.'),
    suggested: phraseListSchema
      .optional()
      .describe('Candidate terms from mine suggest, best first. These have no effect on labels.'),
    measures: z
      .array(measureSchema, 'a list of measures')
      .default([])
      .describe('A name followed by a number strictly within the bounds is a mention.'),
    contexts: z
      .partialRecord(
        z.enum(CONTEXTS),
        z.enum(CONTEXT_RULES, '"include", "exclude" or "require"'),
        EXPECTED_CONTEXT_KEYS,
      )
      .optional()
      .describe('Whether a mention in each context is positive. By default only historical is included.'),
    sections: sectionListSchema.describe('Only mentions in these sections count. By default all do.'),
    excludedSections: sectionListSchema.describe('Mentions in these sections do not count.'),
    triggers: contextTriggersSchema.optional().describe('Triggers that apply to this category only.'),
  },
  'an object, such as { "terms": ["dm 2"] }',
);

export const lexiconSchema = z
  .strictObject(
    {
      $schema: z.string('a URL in quotes').optional(),
      version: z.literal([1, 2], '1 or 2; update lexitail to read a later version').default(1),
      categories: z.record(
        phraseSchema,
        categorySchema,
        'an object, such as { "diabetes": { "terms": ["dm 2"] } }',
      ),
      triggers: contextTriggersSchema.default({}).describe('Added to the built-in triggers.'),
    },
    'an object with "categories"',
  )
  .meta({ title: 'lexitail lexicon' });

/** A validated lexicon: each category has all of its lists. Phrases are not normalized. */
export type Lexicon = z.output<typeof lexiconSchema>;
/** A lexicon before validation, in which fields with defaults are optional. */
export type LexiconInput = z.input<typeof lexiconSchema>;
export type Category = z.output<typeof categorySchema>;
export type Measure = z.output<typeof measureSchema>;
export type Triggers = z.output<typeof triggersSchema>;

function formatIssue(issue: z.core.$ZodIssue): string {
  const location = toDotPath(issue.path) || 'the top level';
  if (issue.code === 'invalid_key') return `${location} is not a valid key; rename or remove it`;
  if (issue.code !== 'unrecognized_keys') return `${location} must be ${issue.message}`;
  return `${location} has the unknown key ${JSON.stringify(issue.keys[0].slice(0, 40))}; it must be ${issue.message}`;
}

/** Validates `value` and returns a copy with defaults applied. `sourceName` identifies it in error messages. */
export function parseLexicon(value: unknown, sourceName = 'the lexicon'): Lexicon {
  const result = lexiconSchema.safeParse(value, { jitless: true });
  if (!result.success)
    throw new LexitailError('BAD_FORMAT', `${sourceName}: ${formatIssue(result.error.issues[0])}`);
  // The schema would silently drop this key.
  if (Object.hasOwn((value as Lexicon).categories, '__proto__'))
    throw new LexitailError(
      'BAD_FORMAT',
      `${sourceName}: __proto__ is not a valid category name; rename the category`,
    );
  return result.data;
}
