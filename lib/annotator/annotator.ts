import { addAbortListener } from 'node:events';
import { type Readable, Transform, type TransformCallback } from 'node:stream';
import { createEmptyStatistics, type IngestStatistics } from '../ingest/statistics.js';
import type { Row } from '../io/formats/rows.js';
import { watchPipedSources } from '../io/piped-source.js';
import { CustomSource, takeBufferedItems } from '../io/source.js';
import type { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { type Annotation, iterateAnnotationPages } from './annotations.js';
import { Consumers } from './consumers.js';
import { type AnnotatorOptions, type AnnotatorSettings, annotatorSchema } from './options.js';
import { RowQueue } from './row-queue.js';

export interface AnnotatedRow<Input = Row> extends Annotation {
  /** The value that was written, not a copy. */
  row: Input;
  /** Only if markup was removed from the note: the text to which the offsets refer. */
  text?: string;
  error?: undefined;
}

/** With `onError: 'skip'`, the result of an invalid row. */
export interface FailedRow<Input = Row> {
  row: Input;
  error: LexitailError;
}

/** A stream that takes rows, and gives one result for each, in order. */
export type Annotator<Result = AnnotatedRow> = {
  /** Of the results so far. `counted` includes blank notes, and `skipped` is the number of invalid rows. */
  readonly statistics: IngestStatistics;
  // An intersection keeps Transform's own signature too, which `pipeline` requires.
  [Symbol.asyncIterator](): NodeJS.AsyncIterator<Result>;
} & Transform;

class AnnotatorStream extends Transform {
  readonly #statistics = createEmptyStatistics();
  readonly #settings: AnnotatorSettings;
  readonly #controller = new AbortController();
  readonly #queue: RowQueue;
  readonly #consumers = new Consumers(this);
  readonly #abortListener: Disposable | undefined;
  /** The callback of a write that waits for capacity. */
  #resumeWriter: TransformCallback | undefined;
  #resumeAnnotation: (() => void) | undefined;
  #endOutput: TransformCallback | undefined;
  #acceptsResults = true;
  #isAdvancing = false;
  #isAnnotationFinished = false;
  /** Is emitted once the results before it have been delivered. */
  #failure: Error | undefined;
  #isOutputClosed = false;

  constructor(settings: AnnotatorSettings) {
    super({ objectMode: true });
    this.#settings = settings;
    this.#queue = new RowQueue(settings.textFormat, () => this.#advanceQueue());
    this.on('pipe', (source) => this.#takeRowsOnFailure(source));
    watchPipedSources(this, 'an annotator', 'parse the file into rows first');
    const { signal } = settings;
    this.#abortListener = signal && addAbortListener(signal, () => this.#destroyNow(signal.reason));
    this.#annotateRows().then(
      () => this.#finishAnnotation(undefined),
      (error) => this.#finishAnnotation(error),
    );
  }

  get statistics(): IngestStatistics {
    return { ...this.#statistics };
  }

  override _transform(row: unknown, _encoding: string, done: TransformCallback): void {
    if (!this.#isOutputClosed) this.#queue.addRow(row);
    this.#resumeWriter = done;
    this.#advanceQueue();
  }

  override _flush(done: TransformCallback): void {
    this.#endOutput = done;
    this.#queue.endInput();
    this.#advanceQueue();
  }

  override _read(size: number): void {
    this.#acceptsResults = true;
    this.#advanceQueue();
    super._read(size);
  }

  override pipe<T extends NodeJS.WritableStream>(destination: T, options?: { end?: boolean }): T {
    this.#consumers.addDestination(destination);
    return super.pipe(destination, options);
  }

  /** `pipeline` reports a failure of the source by this call. The rows that were written are delivered first. */
  override destroy(error?: Error): this {
    if (error && error === this.#failure) return this;
    if (!error || error.name === 'AbortError' || this.#failure || !this.#consumers.isReading)
      return this.#destroyNow(error);
    this.#failure = error;
    this.#consumers.postponeDestroy(error, () => this.#destroyNow(error));
    if (!this.writableEnded) this.end();
    return this;
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#abortListener?.[Symbol.dispose]();
    this.#controller.abort();
    this.#queue.endInput();
    this.#resumeAnnotation?.();
    done(error);
    this.#consumers.releaseDestinations();
  }

  #destroyNow(error: Error | undefined): this {
    return super.destroy(this.#failure ?? error);
  }

  /** `pipe` drops the rows that a source has buffered when it fails. */
  #takeRowsOnFailure(source: Readable): void {
    source.prependOnceListener('error', () => {
      if (!this.writable) return;
      for (const row of takeBufferedItems(source)) this.write(row);
    });
  }

  async #annotateRows(): Promise<void> {
    const { textFormat, onProgress } = this.#settings;
    const task = new Task({ signal: this.#controller.signal, onProgress });
    const source = new CustomSource((options) => this.#queue.readInto(options));
    // The queue removes markup. Without `textFormat`, the pipeline still refuses undeclared markup.
    const settings = {
      ...this.#settings,
      textFormat: textFormat && ('plain' as const),
      dedupe: false,
      lines: false,
      seed: 0,
    };
    for await (const _ of iterateAnnotationPages(task, source, settings, () => this.#queue.claimResult())) {
      this.#advanceQueue();
      if (this.#acceptsResults || this.destroyed) continue;
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#resumeAnnotation = resolve;
      await promise;
    }
  }

  #finishAnnotation(error: Error | undefined): void {
    this.#isAnnotationFinished = true;
    this.#failure ??= error;
    this.#advanceQueue();
  }

  /** Pushes the complete results, and resumes whatever waited for that. */
  #advanceQueue(): void {
    if (this.#isAdvancing || this.#isOutputClosed || this.destroyed) return;
    this.#isAdvancing = true;
    const isDrained = this.#pushResults();
    this.#isAdvancing = false;
    if (isDrained) this.#resumeAnnotation?.();
    if (this.#isOutputClosed || (isDrained && this.#isAnnotationFinished)) {
      this.#closeOutput();
    } else if (this.#resumeWriter && this.#queue.hasCapacity) {
      const resumeWriter = this.#resumeWriter;
      this.#resumeWriter = undefined;
      resumeWriter();
    }
  }

  /** Returns whether no complete result remains. */
  #pushResults(): boolean {
    while (this.#acceptsResults) {
      const result = this.#queue.takeResult();
      if (!result) return true;
      if (result.error && this.#settings.onError === 'fail') {
        this.#failure = result.error;
        this.#isOutputClosed = true;
        return true;
      }
      this.#statistics.read++;
      this.#statistics[result.error ? 'skipped' : 'counted']++;
      // `push` can call `_read`.
      this.#acceptsResults = false;
      if (this.push(result)) this.#acceptsResults = true;
    }
    return this.#queue.isEmpty;
  }

  #closeOutput(): void {
    this.#isOutputClosed = true;
    if (this.#failure) this.#consumers.waitForDelivery().then(() => this.#destroyNow(this.#failure));
    else this.#endOutput?.();
  }
}

/**
 * Returns an object-mode Transform that gives each row its sections, token count, labels and probabilities.
 * Results keep the order of the rows, and flow while the source is slow. If the source fails or a row is invalid,
 * the results of the rows before it are delivered first.
 */
export function createAnnotator<Input = Row>(
  options?: AnnotatorOptions & { onError?: 'fail' },
): Annotator<AnnotatedRow<Input>>;
export function createAnnotator<Input = Row>(
  options: AnnotatorOptions,
): Annotator<AnnotatedRow<Input> | FailedRow<Input>>;
export function createAnnotator(options?: AnnotatorOptions): Annotator<AnnotatedRow | FailedRow> {
  return new AnnotatorStream(parseOptions(annotatorSchema, options));
}
