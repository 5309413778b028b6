import * as z from 'zod';
import type { Handle } from '../runtime/addon.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { requireMemory } from '../runtime/memory.js';
import {
  createCorruptionError,
  type ModelFormat,
  readModelFile,
  writeModelFile,
} from '../runtime/model-file.js';
import { type AbortOptions, abortSchema, parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { type VariantSettings, variantSettingsSchema } from '../text/variants.js';
import { loadNative } from './native.js';
import { PRIORS, type Topic, type TopicPrior } from './summary.js';

const FORMAT: ModelFormat = {
  name: 'lexitail-topics',
  version: 1,
  noun: 'topic model',
  command: 'topics train',
};

/** @internal */
export interface ModelState {
  prior: TopicPrior;
  topics: Topic[];
  words: VariantSettings;
  vocabulary: string[];
  /** docs/topics.md specifies the layout. */
  parameters: Uint8Array;
}

const headerSchema = z.object({
  prior: z.enum(PRIORS),
  topics: z.array(
    z.object({
      topic: z.int(),
      words: z.array(z.string()),
      share: z.number(),
      coherence: z.number().nullable(),
      alpha: z.number(),
    }),
  ),
  words: variantSettingsSchema,
  vocabulary: z.array(z.string()),
});

const modelStates = new WeakMap<TopicModel, ModelState>();

/** A trained topic model. It contains the rare words of its training notes, and is equally sensitive. */
export class TopicModel implements Disposable {
  readonly prior: TopicPrior;
  readonly topicCount: number;
  readonly vocabularySize: number;
  /** As training listed them, under the privacy rule. */
  readonly topics: Topic[];

  /** @internal */
  constructor(state: ModelState) {
    this.prior = state.prior;
    this.topicCount = state.topics.length;
    this.vocabularySize = state.vocabulary.length;
    this.topics = structuredClone(state.topics);
    modelStates.set(this, state);
  }

  /** Releases the vocabulary and the counts. A call that already uses the model is not affected. */
  [Symbol.dispose](): void {
    modelStates.delete(this);
  }
}

/** @internal */
export function getModelState(model: TopicModel): ModelState {
  const state = modelStates.get(model);
  if (state) return state;
  throw model instanceof TopicModel
    ? new LexitailError('BAD_OPTION', 'the topic model is disposed; read or train it again')
    : createArgumentError('model', 'a model from trainTopicModel or readTopicModel', model);
}

/**
 * Validates `parameters`, and expands them for inference. The caller must dispose of the result.
 * @internal
 */
export function loadInference(
  task: Task,
  { parameters, topics, vocabulary }: ModelState,
  sourceName = 'the topic model',
): Promise<Handle<'topic inference'>> {
  const bytes = 3 * parameters.length + 4 * vocabulary.length * (topics.length + 16);
  requireMemory(`loading ${sourceName}`, bytes, undefined, 'use a machine with more memory');
  return task
    .runJob(() => loadNative().loadTopicInference(parameters, topics.length, vocabulary.length))
    .catch((error) => {
      if (!(error instanceof LexitailError && error.code === 'BAD_FORMAT')) throw error;
      throw createCorruptionError(sourceName, error.message);
    });
}

/**
 * Leaves the validation of `parameters` to `loadInference`.
 * @internal
 */
export async function readModelState(task: Task, path: string): Promise<ModelState> {
  const { header, body } = await readModelFile(task, path, FORMAT);
  const fields = headerSchema.safeParse(header, { jitless: true }).data;
  if (!fields) throw createCorruptionError(path, 'line 1 is not a valid topic model header');
  return { ...fields, parameters: body };
}

export async function readTopicModel(path: Path, options?: AbortOptions): Promise<TopicModel> {
  const filePath = parsePath('path', path);
  return Task.run(parseOptions(abortSchema, options), async (task) => {
    const state = await readModelState(task, filePath);
    using _validated = await loadInference(task, state, filePath);
    return new TopicModel(state);
  });
}

/** The file is readable only by its owner. */
export async function writeTopicModel(path: Path, model: TopicModel, options?: AbortOptions): Promise<void> {
  const filePath = parsePath('path', path);
  const { parameters, ...header } = getModelState(model);
  await Task.run(parseOptions(abortSchema, options), (task) =>
    writeModelFile(task, filePath, FORMAT, header, [parameters]),
  );
}
