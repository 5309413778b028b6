import { sliceAtLines } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import { createWorkerPool, type WorkerPool } from '../runtime/worker-pool.js';
import { tokenizeChunks } from './chunk-pieces.js';
import type { TokenizeRequest } from './chunk-worker.js';
import type { Pieces } from './native.js';
import type { Rules } from './rules.js';

/** Tokenizing is a few percent of the work, so one JavaScript thread keeps up with this many native ones. */
const THREADS_PER_WORKER = 8;
/** Starting a worker costs more than tokenizing this much. */
const MIN_WORKER_JOB_BYTES = 1 << 22;
const MIN_SLICE_BYTES = 1 << 11;
const MAX_SLICE_BYTES = 1 << 14;

/** Tokenizes the distinct chunks of a job, on worker threads if the job is large and has many threads. */
export class ChunkTokenizer implements AsyncDisposable {
  readonly #task: Task;
  readonly #tokenizer: Rules['tokenizer'];
  readonly #workerCount: number;
  #pool: Promise<WorkerPool<TokenizeRequest, Pieces>> | undefined;
  #totalBytes = 0;

  constructor(task: Task, { tokenizer }: Rules, threads: number) {
    this.#task = task;
    this.#tokenizer = tokenizer;
    this.#workerCount = Math.ceil(threads / THREADS_PER_WORKER);
  }

  /** `lines` has one chunk per line. Returns at least one slice. */
  async tokenizeLines(lines: Buffer): Promise<Pieces[]> {
    this.#totalBytes += lines.length;
    if (lines.length === 0) return [tokenizeChunks(lines, this.#tokenizer)];
    if (this.#workerCount > 1 && this.#totalBytes > MIN_WORKER_JOB_BYTES)
      return this.#tokenizeOnWorkers(lines);
    const pieces: Pieces[] = [];
    for (const slice of sliceAtLines(lines, MAX_SLICE_BYTES)) {
      pieces.push(tokenizeChunks(slice, this.#tokenizer));
      await this.#task.yieldToEventLoop();
    }
    return pieces;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#pool)?.[Symbol.asyncDispose]();
  }

  async #tokenizeOnWorkers(lines: Buffer): Promise<Pieces[]> {
    this.#pool ??= createWorkerPool(new URL('./chunk-worker.js', import.meta.url), this.#workerCount);
    const pool = await this.#pool;
    const sliceSize = Math.min(
      Math.max(Math.ceil(lines.length / this.#workerCount), MIN_SLICE_BYTES),
      MAX_SLICE_BYTES,
    );
    const { settings } = this.#tokenizer;
    // A view would be cloned with all of its buffer.
    return Promise.all(
      sliceAtLines(lines, sliceSize).map((slice) => pool.run({ settings, lines: new Uint8Array(slice) })),
    );
  }
}
