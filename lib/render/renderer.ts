// Reports and figures are rendered on a worker thread, because loading Plot alone blocks a thread for 250 ms.

import { createWorkerPool, type WorkerPool } from '../runtime/worker-pool.js';
import type { RenderFunctions } from './worker.js';

/** Successive calls share the worker. An idle one does not keep the process alive. */
const IDLE_TIMEOUT_MS = 30_000;

let pool: Promise<WorkerPool<unknown, unknown>> | undefined;
/** Calls wait here, because piscina's own queue stalls when an abort terminates its only worker. */
let previousCall: Promise<unknown> = Promise.resolve();

/** `argument` must be valid, because an error loses its class between threads. */
export function callRenderer<Name extends keyof RenderFunctions>(
  name: Name,
  argument: Parameters<RenderFunctions[Name]>[0],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<RenderFunctions[Name]>>> {
  const call = previousCall.then(async () => {
    pool ??= createWorkerPool(new URL('./worker.cjs', import.meta.url), 1, IDLE_TIMEOUT_MS);
    return (await pool).run({ name, argument }, { signal });
  });
  previousCall = Promise.allSettled([call]).then(() => {});
  return call as never;
}

/** Starts the worker ahead of its use. A failure is reported by the next call. */
export function preloadRenderer(): void {
  callRenderer('loadModules', undefined).catch(() => {});
}
