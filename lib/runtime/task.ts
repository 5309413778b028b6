import { addAbortListener } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { convertNativeError, type Job } from './addon.js';

export interface Progress {
  /** `read` counts bytes of input, or notes where the source is rows. `fit` counts bootstrap replicates. */
  phase: 'read' | 'fit' | 'subsample' | 'permute' | 'phrases' | 'train' | 'score' | 'write';
  done: number;
  /** Null if unknown, as for a stream. */
  total: number | null;
}

export interface TaskOptions {
  signal?: AbortSignal;
  /** May return a promise, whose rejection aborts the task. */
  onProgress?: (progress: Progress) => unknown;
}

const SLICE_MS = 8;
const PROGRESS_INTERVAL_MS = 50;

/** The context of one library call: handles aborts, reports progress, and yields to the event loop. */
export class Task {
  readonly signal: AbortSignal | undefined;
  readonly #onProgress: TaskOptions['onProgress'];
  readonly #progressFailure = new AbortController();
  readonly #pendingReports = new Set<Promise<unknown>>();
  #sliceStart = performance.now();
  #lastReportTime = Number.NEGATIVE_INFINITY;

  constructor({ signal, onProgress }: TaskOptions) {
    this.signal = onProgress
      ? AbortSignal.any([this.#progressFailure.signal, ...(signal ? [signal] : [])])
      : signal;
    this.#onProgress = onProgress;
  }

  /** Runs `work`. An abort rejects immediately, even if `work` is waiting for a stalled source. */
  static async run<T>(options: TaskOptions, work: (task: Task) => Promise<T>): Promise<T> {
    const task = new Task(options);
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    using _listener = task.addAbortListener(() => reject(task.signal?.reason));
    work(task).then(resolve, (error) => reject(convertNativeError(error)));
    const result = await promise;
    await task.waitForProgressReports();
    return result;
  }

  /** Waits for the promises that `onProgress` has returned, and throws if one rejects or the task is aborted first. */
  async waitForProgressReports(): Promise<void> {
    this.#progressFailure.signal.throwIfAborted();
    if (this.#pendingReports.size === 0) return;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    using _listener = this.addAbortListener(() => reject(this.signal?.reason));
    Promise.all(this.#pendingReports).then(resolve);
    await promise;
  }

  /** Throws if the task is already aborted. Disposing the result removes `listener`. */
  addAbortListener(listener: () => void): Disposable | undefined {
    this.signal?.throwIfAborted();
    return this.signal && addAbortListener(this.signal, listener);
  }

  /** Must be awaited in every long loop. Yields once per time slice, and throws if the task is aborted. */
  async yieldToEventLoop(): Promise<void> {
    if (performance.now() - this.#sliceStart > SLICE_MS) {
      await setImmediate();
      this.#sliceStart = performance.now();
    }
    this.signal?.throwIfAborted();
  }

  /** Calls `onProgress` at the end of a phase, and otherwise at most once per PROGRESS_INTERVAL_MS. */
  reportProgress(progress: Progress): void {
    if (!this.#onProgress) return;
    if (progress.done !== progress.total && performance.now() - this.#lastReportTime < PROGRESS_INTERVAL_MS)
      return;
    this.#lastReportTime = performance.now();
    const result = this.#onProgress(progress);
    if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return;
    const report: Promise<unknown> = Promise.resolve(result)
      .catch((error) => this.#progressFailure.abort(error))
      .then(() => this.#pendingReports.delete(report));
    this.#pendingReports.add(report);
  }

  /** Starts a native job and returns its result. `toProgress` converts its count of completed steps. */
  async runJob<T>(startJob: () => Job<T>, toProgress?: (steps: number) => Progress): Promise<T> {
    this.signal?.throwIfAborted();
    const job = startJob();
    using resources = new DisposableStack();
    resources.defer(job.stop);
    resources.use(this.addAbortListener(job.stop));
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    job.result.then(resolve, (error) => reject(convertNativeError(error)));
    if (this.#onProgress && toProgress) {
      const pollProgress = (): void => this.reportProgress(toProgress(job.getCompletedSteps()));
      resources.use(setInterval(() => Promise.try(pollProgress).catch(reject), PROGRESS_INTERVAL_MS));
    }
    return await promise;
  }
}
