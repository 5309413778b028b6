import { addPassthroughColumns, flattenPages, iterateRowPages, type RowPage } from '../annotate/rows.js';
import type { NoteStage } from '../annotate/stage.js';
import type { Source } from '../io/source.js';
import { iterateLineBatches } from '../runtime/lines.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createScanOptions } from '../text/native.js';
import { restoreVariant } from '../text/variants.js';
import { getModelState, loadInference, readModelState } from './model.js';
import { loadNative } from './native.js';
import { type InferTopicsOptions, inferTopicsSchema, type TopicStageSettings } from './options.js';

/** The topics of one note. */
export interface NoteTopics {
  /** The number of the topic with the largest proportion, from 1. Null if `tokens` is 0. */
  topic: number | null;
  /** The number of the note's tokens that are in the model's vocabulary. */
  tokens: number;
  /** Element 0 is topic 1. Rounded to six decimal places. If `tokens` is 0, they are the prior mean. */
  proportions: number[];
}

export interface TopicRow extends NoteTopics {
  id: string;
  /** The columns that `keep` names, as text. */
  [column: string]: unknown;
}

function readNoteTopics(values: Float64Array, offset: number, topicCount: number): NoteTopics {
  const tokens = values[offset];
  const proportions: number[] = [];
  let topic = 1;
  for (let i = 1; i <= topicCount; i++) {
    proportions.push(Math.round(1e6 * values[offset + i]) / 1e6);
    if (values[offset + i] > values[offset + topic]) topic = i;
  }
  return { topic: tokens === 0 ? null : topic, tokens, proportions };
}

/** Returns a stage that infers each note's topic proportions. */
export async function createTopicStage(
  task: Task,
  { model, tokenizer }: TopicStageSettings,
): Promise<NoteStage<NoteTopics>> {
  const state = typeof model === 'string' ? await readModelState(task, model) : getModelState(model);
  const { folding, tokenize } = restoreVariant(state.words, tokenizer);
  const wordIds = new Map(state.vocabulary.map((word, id) => [word, id]));
  const topicCount = state.topics.length;
  const resources = new AsyncDisposableStack();
  const inference = resources.use(
    await loadInference(task, state, typeof model === 'string' ? model : undefined),
  );
  const chunkWords = resources.use(loadNative().createChunkWords());
  return {
    scan: createScanOptions(folding),
    async createAnnotator({ firstId, lines }) {
      const [lengths, words]: number[][] = [[], []];
      for await (const chunks of iterateLineBatches(lines, task)) {
        for (const chunk of chunks) {
          const begin = words.length;
          for (const word of tokenize(chunk)) {
            const id = wordIds.get(word);
            if (id !== undefined) words.push(id);
          }
          lengths.push(words.length - begin);
        }
      }
      const definitions = { firstId, lengths: new Uint32Array(lengths), words: new Uint32Array(words) };
      return loadNative().createTopicAnnotator({ inference, chunkWords, ...definitions });
    },
    createResultReader:
      ({ values }) =>
      (note) =>
        readNoteTopics(values, note * (topicCount + 1), topicCount),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

export async function* iterateTopicPages(
  source: Source,
  options: InferTopicsOptions,
): AsyncGenerator<RowPage<TopicRow>> {
  const settings = parseOptions(inferTopicsSchema, options);
  const task = new Task(settings);
  await using stage = await createTopicStage(task, settings);
  yield* iterateRowPages<[NoteTopics], TopicRow>(task, source, settings, {
    stages: [stage],
    createRows: ([topics], note) => [addPassthroughColumns({ id: note.id, ...topics }, settings.keep, note)],
  });
}

/** Yields each note's topic proportions, in input order, in bounded memory. They do not depend on the other notes. */
export function inferTopics(source: Source, options: InferTopicsOptions): AsyncGenerator<TopicRow> {
  return flattenPages(iterateTopicPages(source, options));
}
