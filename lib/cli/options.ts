// The CLI-only options that several commands share.

import * as z from 'zod';
import type { Message } from '../runtime/errors.js';
import { defineOption } from '../runtime/option-metadata.js';
import { flag } from '../runtime/options.js';

export const INPUTS_DESCRIPTION = 'files or directories of notes; - is standard input';

/** The CLI has no URLs to convert. */
export const cliPathSchema = z.string('a path').min(1);

export const json = defineOption(flag, 'print the result as JSON');

export const force = defineOption(flag, 'overwrite a file that is not an earlier output of this command');

export const config = defineOption(
  cliPathSchema.optional(),
  'read options from a JSON file; flags override it',
  { placeholder: 'file' },
);

export function defineOutOption<Schema extends z.ZodType>(
  schema: Schema,
  description: Message,
  placeholder = 'file',
): Schema {
  return defineOption(schema, description, { placeholder, shortName: 'o' });
}

export const reportOut = defineOutOption(
  cliPathSchema.optional(),
  'write a report, with its tables and figures as files',
  'directory',
);

export const streamOut = defineOption(cliPathSchema.optional(), 'write to a file', {
  placeholder: 'file',
  shortName: 'o',
  defaultText: 'standard output',
});
