import * as z from 'zod';
import { toSnakeCase } from '../io/columns.js';
import { DIALECTS } from '../io/dialects.js';
import { FORMAT_NAMES } from '../io/format-detection.js';
import type { IgnoredInput } from '../io/ignored-input.js';
import { TEXT_FORMATS } from '../io/markup/text-formats.js';
import type { Source } from '../io/source.js';
import { defineOption, setTypeName } from '../runtime/option-metadata.js';
import {
  booleanSchema,
  createCallbackSchema,
  createEnumSchema,
  createIntegerSchema,
  flag,
  name,
  seed,
  taskOptions,
} from '../runtime/options.js';
import type { SelectionSettings } from './selection.js';
import { parseConditions, whereSchema } from './where.js';

/** How inputs are read. These do not change what is counted. */
export const readerOptions = {
  textColumn: defineOption(
    name.optional(),
    'the column that contains the notes; commas separate alternatives',
    {
      group: 'Reading',
      defaultText: 'detected by name',
    },
  ),
  patientColumn: defineOption(
    z.union([name, z.literal(false)], 'a column name, or false').optional(),
    'the column that identifies the patient',
    {
      group: 'Reading',
      defaultText: 'detected by name',
      falseDescription: 'declare that each distinct note is from a different patient',
    },
  ),
  inputFormat: defineOption(createEnumSchema(FORMAT_NAMES).optional(), 'the format of the inputs', {
    group: 'Reading',
    defaultText: 'detected from the file name and the first bytes',
  }),
  textFormat: defineOption(createEnumSchema(TEXT_FORMATS).optional(), 'the markup to remove from each note', {
    group: 'Reading',
    defaultText: 'what a note declares; undeclared markup is an error',
  }),
  delimiter: defineOption(
    z
      .string('one punctuation character, or "tab"')
      .regex(/^(tab|\\t|[\t!#-/:-@[-`{-~])$/)
      .transform((text) => (text.length > 1 ? '\t' : text))
      .optional(),
    'the field delimiter of delimited text, or "tab"',
    { placeholder: 'character', group: 'Reading', defaultText: 'detected from the header' },
  ),
  dialect: defineOption(createEnumSchema(DIALECTS).optional(), 'the quoting and escapes of delimited text', {
    group: 'Reading',
    defaultText: 'detected from the first 64 KiB',
  }),
  encoding: defineOption(name.optional(), 'the encoding of text that is not UTF-8, such as windows-1252', {
    group: 'Reading',
  }),
  lines: defineOption(flag, 'read each line of a text file as a note', { group: 'Reading' }),
  onIgnoredInput: defineOption(
    createCallbackSchema<(input: IgnoredInput) => void>('(input: IgnoredInput) => void').optional(),
    'called for each file or sheet that is not read; if it throws or rejects, the call rejects',
    { libraryOnly: true },
  ),
};

export const selectionOptions = {
  where: defineOption(whereSchema.optional(), 'keep only notes that match column=value or column!=value', {
    placeholder: 'test',
    group: 'Selection',
    repeatable: true,
  }),
  dedupe: defineOption(flag, 'keep only the first of identical notes in a group', { group: 'Selection' }),
  dedupeNear: defineOption(
    booleanSchema.optional(),
    'keep only the first of identical or nearly identical notes in a group',
    {
      group: 'Selection',
    },
  ),
  sample: defineOption(
    createIntegerSchema(1).optional(),
    'keep a uniform sample of this many matching notes',
    { group: 'Selection' },
  ),
  groupBy: defineOption(name.optional(), 'give a result for each value of this column', {
    placeholder: 'column',
    group: 'Selection',
  }),
  seed,
};

export const idColumnOption = defineOption(name.optional(), 'the column that identifies a note', {
  defaultText: 'detected by name',
});

/** Returns the option `keep` of a call whose output has the columns that `reservedColumns` matches. */
export function createKeepOption(
  reservedColumns: RegExp,
  description = 'the input columns to copy to the rows',
): z.ZodDefault<z.ZodArray<typeof name>> {
  const isAllowed = (column: string): boolean => column !== '__proto__' && !reservedColumns.test(column);
  return defineOption(
    z
      .array(name, 'a list of columns')
      .refine(
        (names) => names.every(isAllowed),
        'a list of columns whose names differ from those of the output columns',
      )
      .default([]),
    description,
    { placeholder: 'column' },
  );
}

const SOURCE_EXPECTATION = 'a path, a list of paths, bytes or rows';

/** For an option that is a `Source`. The members after the first are for the JSON Schema. */
export const sourceSchema: z.ZodType<Source, Source> = setTypeName(
  z.union(
    [
      z.custom<Source>((value) => typeof value === 'object' && value !== null, SOURCE_EXPECTATION),
      z.string(),
      z.array(z.string()),
    ],
    SOURCE_EXPECTATION,
  ),
  'Source',
);

export function toSelectionSettings(
  options: Omit<z.output<z.ZodObject<typeof selectionOptions>>, 'dedupe'> & Pick<SelectionSettings, 'dedupe'>,
): SelectionSettings {
  return {
    where: parseConditions(options.where),
    groupBy: options.groupBy === undefined ? null : toSnakeCase(options.groupBy),
    dedupe: options.dedupeNear || options.dedupe,
    // Counts merge only if their settings are equal, and version 1 has no such key.
    ...(options.dedupeNear && { dedupeNear: true }),
    sample: options.sample === undefined ? null : { size: options.sample, seed: options.seed },
  };
}

/** The options of every call that reads notes into a corpus. */
export const corpusOptions = { ...readerOptions, ...selectionOptions, ...taskOptions };
const { groupBy: _, ...ungrouped } = corpusOptions;
/** The same, for a call that has no result by group. */
export const ungroupedOptions = ungrouped;
export type CorpusOptions = z.output<z.ZodObject<typeof corpusOptions>>;
