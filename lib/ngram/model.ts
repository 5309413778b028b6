import { pipeline, type Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { createArgumentError } from '../runtime/arguments.js';
import { writeAtomically } from '../runtime/atomic-file.js';
import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { isPath, type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import type { Variant } from '../text/variants.js';
import { type ArpaModel, readArpaFile, serializeArpa } from './arpa.js';
import { type NgramFileOptions, ngramFileSchema } from './options.js';

/**
 * The native model and its tokenizer settings. `variant` is set only for a model trained in this process.
 * @internal
 */
export interface ModelState extends ArpaModel {
  variant?: Variant;
}

const modelStates = new WeakMap<NgramModel, ModelState>();

function getModelState(model: NgramModel): ModelState {
  const state = modelStates.get(model);
  if (state) return state;
  throw model instanceof NgramModel
    ? new LexitailError('BAD_OPTION', 'the n-gram model is closed; load or train it again')
    : createArgumentError('model', 'an n-gram model or the path of an ARPA file', model);
}

/** Uses the fastest level, because compression takes longer than training even at that level. */
function compressBlocks(blocks: AsyncIterable<Buffer>): Readable {
  async function* copyBlocks(): AsyncGenerator<Buffer> {
    for await (const block of blocks) yield Buffer.from(block);
  }
  // The callback can ignore errors, because they propagate to the consumer of the returned stream.
  return pipeline(copyBlocks(), createGzip({ level: 1, chunkSize: 1 << 20 }), () => {});
}

/** A language model in native memory. It contains the words of its training notes, and is equally sensitive. */
export class NgramModel implements Disposable {
  readonly order: number;
  /** The n-gram count of each order, starting with unigrams. */
  readonly ngrams: number[];

  /** @internal */
  constructor(state: ModelState) {
    this.ngrams = [...state.model.counts];
    this.order = this.ngrams.length;
    modelStates.set(this, state);
  }

  /** Writes an ARPA file that only its owner may read, gzipped if the name ends in `.gz`. */
  async save(path: Path, options?: NgramFileOptions): Promise<void> {
    const settings = parseOptions(ngramFileSchema, options);
    const filePath = parsePath('path', path);
    await Task.run(settings, (task) => {
      const text = serializeArpa(task, getModelState(this), settings.threads);
      const content = /\.gz$/i.test(filePath) ? compressBlocks(text) : text;
      return writeAtomically(filePath, content, { sensitive: true, signal: task.signal });
    });
  }

  /** Frees the native memory without waiting for garbage collection. */
  close(): void {
    modelStates.get(this)?.model.handle[Symbol.dispose]();
    modelStates.delete(this);
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** Loads a plain or gzipped ARPA file written by lexitail or another toolkit. */
export async function loadNgramModel(path: Path, options?: NgramFileOptions): Promise<NgramModel> {
  const settings = parseOptions(ngramFileSchema, options);
  return Task.run(
    settings,
    async (task) => new NgramModel(await readArpaFile(task, parsePath('path', path), settings.threads)),
  );
}

/**
 * Calls `work` with the state of `model`. If `model` is a path, loads it first and frees it afterwards.
 * @internal
 */
export async function runWithModel<T>(
  task: Task,
  model: NgramModel | Path,
  threads: number,
  work: (state: ModelState) => Promise<T>,
): Promise<T> {
  if (!isPath(model)) return work(getModelState(model));
  const state = await readArpaFile(task, parsePath('model', model), threads);
  using _modelHandle = state.model.handle;
  return await work(state);
}
