import type { Piscina } from 'piscina';

export type WorkerPool<Request, Response> = Pick<Piscina<Request, Response>, 'run'> & AsyncDisposable;

/**
 * Runs the default export of `module` on up to `threads` worker threads, which start as they are needed and stop
 * after `idleTimeout` milliseconds without a task.
 */
export async function createWorkerPool<Request, Response>(
  module: URL,
  threads: number,
  idleTimeout = Number.POSITIVE_INFINITY,
): Promise<WorkerPool<Request, Response>> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<Request, Response>({
    filename: module.href,
    minThreads: 0,
    maxThreads: threads,
    idleTimeout,
    // A worker has its next task already, so it does not wait for the main thread.
    concurrentTasksPerWorker: 2,
    // By default, each worker's garbage grows to tens of megabytes, and it reserves 512 MiB of address space for
    // code, which aborts the process under `ulimit -v`.
    resourceLimits: { maxYoungGenerationSizeMb: 4, codeRangeSizeMb: 32 },
    recordTiming: false,
    // The host's flags, such as --eval, do not apply to `module`.
    execArgv: [],
  });
  return {
    run: (request, options) => pool.run(request, options),
    [Symbol.asyncDispose]: () => pool.destroy(),
  };
}
