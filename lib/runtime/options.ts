import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { createArgumentError, createOptionError, PARSE_CONTEXT } from './arguments.js';
import { LexitailError } from './errors.js';
import { defineOption, setTypeName } from './option-metadata.js';
import type { Progress } from './task.js';

export function createIntegerSchema(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodInt {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return z.int(`an integer ${range}`).min(min).max(max);
}

export function createEnumSchema<const T extends readonly string[]>(
  values: T,
): z.ZodEnum<{ [K in T[number]]: K }> {
  return z.enum(values, `one of ${values.join(', ')}`);
}

/** `typeName` is the source text of `T`. */
export function createCallbackSchema<T>(typeName: string): z.ZodCustom<T, T> {
  return setTypeName(
    z.custom<T>((value) => typeof value === 'function', 'a function'),
    typeName,
  );
}

export const booleanSchema = z.boolean('true or false');
export const flag = booleanSchema.default(false);
export const name = z.string('a name').trim().min(1);
export const positiveNumber = z.number('a positive number').positive();
export const proportion = z.number('a number from 0 to 1').min(0).max(1);

export const seed = defineOption(createIntegerSchema(0).default(1), 'the seed of every random choice');

/** `availableParallelism` reads cgroup files, which is slow next to a small call. */
const CORE_COUNT = availableParallelism();

/** The options of every long-running call. */
export const taskOptions = {
  threads: defineOption(createIntegerSchema(1, 1024).default(CORE_COUNT), 'the number of threads', {
    defaultText: 'the available cores',
  }),
  signal: defineOption(
    setTypeName(
      z.custom<AbortSignal>((value) => value instanceof AbortSignal, 'an AbortSignal'),
      'AbortSignal',
    ).optional(),
    "aborts the call, which then rejects with the signal's reason",
    { libraryOnly: true },
  ),
  onProgress: defineOption(
    createCallbackSchema<(progress: Progress) => void>('(progress: Progress) => void').optional(),
    'called periodically during each phase, and at its end; if it throws or rejects, the call rejects',
    { libraryOnly: true },
  ),
};

/** Not strict, so that a caller can pass on the options of an enclosing call. */
export const abortSchema = z.object({ signal: taskOptions.signal });
export type AbortOptions = z.input<typeof abortSchema>;

/** Validates `options`, and returns a copy with defaults applied. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options ?? {}, PARSE_CONTEXT);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.path.length > 0) throw createOptionError(String(issue.path[0]), issue.message, issue.input);
  if (issue.code !== 'unrecognized_keys') throw createArgumentError('options', 'an object', options);
  const knownOptions = Object.keys(schema.shape).sort().join(', ');
  throw new LexitailError(
    'BAD_OPTION',
    `there is no option ${issue.keys[0]}; the options are ${knownOptions}`,
  );
}
