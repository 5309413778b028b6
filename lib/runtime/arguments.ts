// The wording of argument errors. The error message of each schema states what it expects.

import type * as z from 'zod';
import { LexitailError, type Message, OptionError, renderMessage } from './errors.js';

const MAX_QUOTED_LENGTH = 60;
const MAX_QUOTED_NUMBERS = 4;
export const PARSE_CONTEXT = { reportInput: true, jitless: true };

/** Omits the contents of objects and of non-numeric arrays, which may be notes. */
function formatReceivedValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_QUOTED_LENGTH));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value).slice(0, MAX_QUOTED_LENGTH);
  if (value instanceof URL) return value.protocol === 'file:' ? value.href : `a ${value.protocol} URL`;
  if (!Array.isArray(value)) return 'an object';
  return value.length <= MAX_QUOTED_NUMBERS && value.every((element) => typeof element === 'number')
    ? `[${value.join(', ')}]`
    : `an array of length ${value.length}`;
}

/** Returns the predicate of every argument error. Its subject is the name of the argument or option. */
function describeMismatch(expectation: Message, received: unknown): Message {
  return (formatOption) =>
    received === undefined
      ? `is required, and must be ${renderMessage(expectation, formatOption)}`
      : `must be ${renderMessage(expectation, formatOption)}, not ${formatReceivedValue(received)}`;
}

/** Creates the error for a positional argument, whose `name` is the same in the library and the CLI. */
export function createArgumentError(
  name: string,
  expectation: Message,
  received: unknown,
  code: 'BAD_OPTION' | 'BAD_VALUE' = 'BAD_OPTION',
): LexitailError {
  const problem = describeMismatch(expectation, received);
  return new LexitailError(code, (formatOption) => `${name} ${renderMessage(problem, formatOption)}`);
}

/** Creates the error for an option, which the CLI names by its flag. */
export function createOptionError(option: string, expectation: Message, received: unknown): OptionError {
  return new OptionError(option, describeMismatch(expectation, received));
}

export function parseArgument<Schema extends z.ZodType>(
  name: string,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value, PARSE_CONTEXT);
  if (result.success) return result.data;
  const [{ message, input }] = result.error.issues;
  throw createArgumentError(name, message, input);
}

/** Checks the shape of a result that is passed back as an argument. `expectation` describes the whole value. */
export function assertArgumentShape(
  name: string,
  schema: z.ZodType,
  expectation: string,
  value: unknown,
): void {
  if (!schema.safeParse(value, PARSE_CONTEXT).success) throw createArgumentError(name, expectation, value);
}
