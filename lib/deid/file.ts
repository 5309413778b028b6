// The model file, whose binary parts are the word list and the weights. It is read synchronously, because
// `findIdentifiers` is synchronous.

import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import {
  createCorruptionError,
  type ModelFormat,
  readModelFileSync,
  writeModelFile,
} from '../runtime/model-file.js';
import { type AbortOptions, abortSchema, parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { Deidentifier } from './deidentifier.js';
import { typeSchema } from './options.js';

const FORMAT: ModelFormat = {
  name: 'lexitail-deidentifier',
  version: 1,
  noun: 'de-identification model',
  command: 'deid train',
};

const headerSchema = z
  .object({
    language: z
      .string()
      .regex(/^[a-z]{2,3}$/)
      .nullable(),
    types: z.array(typeSchema),
    patterns: z.record(z.string(), z.string()),
    knownTypes: z.tuple([z.string(), z.string()]),
    wordBytes: z.int().min(0),
  })
  .refine(({ types, patterns }) => Object.values(patterns).every((type) => types.includes(type)));

/** The file is readable only by its owner, because its hashes are of words from the examples. */
export async function writeDeidentifier(
  path: Path,
  model: Deidentifier,
  options?: AbortOptions,
): Promise<void> {
  const filePath = parsePath('path', path);
  if (!(model instanceof Deidentifier))
    throw createArgumentError('model', 'a model from trainDeidentifier or readDeidentifier', model);
  const task = new Task(parseOptions(abortSchema, options));
  const { words, weights, ...metadata } = model.data;
  await writeModelFile(task, filePath, FORMAT, { ...metadata, wordBytes: words.length }, [words, weights]);
}

function readModelSync(path: string): Deidentifier {
  const { header: json, body } = readModelFileSync(path, FORMAT);
  const header = headerSchema.safeParse(json, { jitless: true }).data;
  if (!header) throw createCorruptionError(path, 'line 1 is not a valid header');
  const { wordBytes, ...metadata } = header;
  try {
    return new Deidentifier({
      ...metadata,
      words: body.subarray(0, wordBytes),
      weights: body.subarray(wordBytes),
    });
  } catch (error) {
    if (!(error instanceof LexitailError && error.code === 'BAD_FORMAT')) throw error;
    throw createCorruptionError(path, error.message);
  }
}

export async function readDeidentifier(path: Path, options?: AbortOptions): Promise<Deidentifier> {
  const filePath = parsePath('path', path);
  parseOptions(abortSchema, options).signal?.throwIfAborted();
  return readModelSync(filePath);
}

let englishModel: Deidentifier | undefined;

/** Returns the model that the option `model` selects. One that is read for this call is added to `resources`. */
export function resolveModel(
  model: Deidentifier | string | undefined,
  resources: DisposableStack,
): Deidentifier {
  if (model !== undefined) return typeof model === 'string' ? resources.use(readModelSync(model)) : model;
  return loadEnglishModel();
}

export function loadEnglishModel(): Deidentifier {
  englishModel ??= readModelSync(fileURLToPath(new URL('../../data/deid/english.model', import.meta.url)));
  return englishModel;
}
