// Surrogates take about as long to generate as identifiers take to find, so many threads need workers for them.

import type { Task } from '../runtime/task.js';
import { createWorkerPool, type WorkerPool } from '../runtime/worker-pool.js';
import { packIdentifiers, unpackIdentifiers } from './packed-identifiers.js';
import {
  createReplacer,
  type DeidentifiedText,
  type FoundText,
  type Replacer,
  type SurrogateSettings,
} from './replace.js';
import type { SurrogateRequest, SurrogateResponse } from './surrogate-worker.js';

/** These take about as long as starting the workers does. */
const MIN_WORKER_IDENTIFIER_COUNT = 10_000;
/** Beyond this many, the main thread cannot supply the workers. */
const MAX_WORKER_COUNT = 12;
const IDENTIFIERS_PER_YIELD = 100;

/** Replaces the identifiers of a page of notes at a time. */
export class PageReplacer implements AsyncDisposable {
  /** The number of calls of `replacePage` that can usefully overlap. */
  readonly concurrency: number;
  readonly #task: Task;
  readonly #types: readonly string[];
  readonly #settings: SurrogateSettings | undefined;
  readonly #replaceIdentifiers: Replacer;
  readonly #workerCount: number;
  #pool: Promise<WorkerPool<SurrogateRequest, SurrogateResponse>> | undefined;
  #identifierCount = 0;

  constructor(
    task: Task,
    types: readonly string[],
    settings: SurrogateSettings | undefined,
    threads: number,
  ) {
    this.#task = task;
    this.#types = types;
    this.#settings = settings;
    this.#replaceIdentifiers = createReplacer(settings);
    this.#workerCount = settings && threads >= 4 ? Math.min(threads >> 1, MAX_WORKER_COUNT) : 0;
    this.concurrency = 1 + 2 * this.#workerCount;
  }

  async replacePage(notes: FoundText[]): Promise<DeidentifiedText[]> {
    for (const { identifiers } of notes) this.#identifierCount += identifiers.length;
    if (this.#settings && this.#workerCount > 0 && this.#identifierCount > MIN_WORKER_IDENTIFIER_COUNT)
      return await this.#replaceOnWorker(notes, this.#settings);
    const results: DeidentifiedText[] = [];
    let countSinceYield = 0;
    for (const note of notes) {
      results.push(this.#replaceIdentifiers(note));
      countSinceYield += note.identifiers.length;
      if (countSinceYield < IDENTIFIERS_PER_YIELD) continue;
      countSinceYield = 0;
      await this.#task.yieldToEventLoop();
    }
    return results;
  }

  async #replaceOnWorker(notes: FoundText[], settings: SurrogateSettings): Promise<DeidentifiedText[]> {
    const types = this.#types;
    this.#pool ??= createWorkerPool(new URL('./surrogate-worker.js', import.meta.url), this.#workerCount);
    const results = await (await this.#pool).run({
      settings,
      types,
      notes: notes.map(({ text, patient, identifiers }) => ({
        text,
        patient,
        spans: packIdentifiers(identifiers, types),
      })),
    });
    return results.map(({ text, spans }) => ({ text, identifiers: unpackIdentifiers(spans, types) }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#pool)?.[Symbol.asyncDispose]();
  }
}
