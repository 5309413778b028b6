import { createWorkerPool, type WorkerPool } from '../../../runtime/worker-pool.js';
import { type DecodedPage, decodePages, type PageTask } from './pages.js';

/** A message to a worker costs more than decoding this much. */
const MIN_WORKER_TASK_BYTES = 1 << 16;
/** Starting a worker costs more than decoding this much. */
const MIN_WORKER_JOB_BYTES = 1 << 22;
/** Decoding is about half of the work; the pipeline's threads do the rest. */
const WORKERS_PER_THREAD = 0.6;
/** Each worker takes about 25 MB, and this many decode more than the main thread can pass on. */
const MAX_WORKER_COUNT = 16;

/** Decodes pages, the large ones on worker threads. */
export class PageDecoder implements AsyncDisposable {
  readonly workerCount: number;
  #pool: Promise<WorkerPool<PageTask, DecodedPage[]>> | undefined;
  #totalBytes = 0;

  constructor(threads: number) {
    this.workerCount = Math.min(Math.ceil(WORKERS_PER_THREAD * threads), MAX_WORKER_COUNT);
  }

  /** `size` is that of the task's pages, uncompressed. */
  async decodePages(task: PageTask, size: number): Promise<DecodedPage[]> {
    this.#totalBytes += size;
    if (size < MIN_WORKER_TASK_BYTES || this.#totalBytes < MIN_WORKER_JOB_BYTES) return decodePages(task);
    this.#pool ??= createWorkerPool(new URL('./page-worker.js', import.meta.url), this.workerCount);
    return (await this.#pool).run(task);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#pool)?.[Symbol.asyncDispose]();
  }
}
