// The classifier file: a model file whose parts are the features and the parameters.

import * as z from 'zod';
import { assertArgumentShape } from '../runtime/arguments.js';
import { createCorruptionError, readModelFile, writeModelFile } from '../runtime/model-file.js';
import { type AbortOptions, abortSchema, parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import type { Classifier } from './classifier.js';
import { classifierSchema, metadataFields } from './schema.js';

const FORMAT = { name: 'lexitail-classifier', version: 2, noun: 'classifier', command: 'mine train' };

const headerSchema = z.object({ ...metadataFields, featureBytes: z.int().min(0) });

/** The file is readable only by its owner. */
export async function writeClassifier(
  path: Path,
  classifier: Classifier,
  options?: AbortOptions,
): Promise<void> {
  const filePath = parsePath('path', path);
  assertArgumentShape(
    'classifier',
    classifierSchema,
    'a classifier from train or readClassifier',
    classifier,
  );
  const { version = 1, features, parameters, ...metadata } = classifier;
  const { signal } = parseOptions(abortSchema, options);
  const header = { ...metadata, featureBytes: features.length };
  await writeModelFile(new Task({ signal }), filePath, { ...FORMAT, version }, header, [
    features,
    parameters,
  ]);
}

export async function readClassifier(path: Path, options?: AbortOptions): Promise<Classifier> {
  const filePath = parsePath('path', path);
  return Task.run(parseOptions(abortSchema, options), async (task) => {
    const { header, body } = await readModelFile(task, filePath, FORMAT);
    const parsedHeader = headerSchema.safeParse(header, { jitless: true }).data;
    if (!parsedHeader) throw createCorruptionError(filePath, 'line 1 is not a valid classifier header');
    const { featureBytes, ...metadata } = parsedHeader;
    return { ...metadata, features: body.subarray(0, featureBytes), parameters: body.subarray(featureBytes) };
  });
}
