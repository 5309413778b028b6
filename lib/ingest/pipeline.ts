// Drives the native pipeline: adds the source's inputs, and does the work that its threads leave to JavaScript.

import { setTimeout } from 'node:timers/promises';
import type { Batch } from '../io/batch.js';
import type { NativeTable } from '../io/formats/reader.js';
import type { Input } from '../io/input.js';
import { DecodingStage } from '../io/markup/decoding-stage.js';
import { assertNoLateMarkup } from '../io/markup/detector.js';
import { convertReadError, type ErrorContext } from '../io/read-errors.js';
import type { ReadProgress } from '../io/read-progress.js';
import {
  type InternalSource,
  readSource,
  type Source,
  type SourceOptions,
  type SourceResult,
} from '../io/source.js';
import type { ByteWindow } from '../io/window.js';
import { convertNativeError, type Handle } from '../runtime/addon.js';
import type { Task } from '../runtime/task.js';
import type { ScanOptions } from '../text/native.js';
import { ColumnPlanner, type SelectPassthrough, type TableObserver } from './column-planner.js';
import { loadNative, type PipelineHandle, type PipelineStatus } from './native.js';
import { addTable, createNativePipeline } from './native-input.js';
import { ReaderRowFilter } from './row-filter.js';
import type { Selection, ValueMap } from './selection.js';
import { type IngestStatistics, sumStatistics } from './statistics.js';

export type ReaderSettings = Pick<
  SourceOptions,
  | 'inputFormat'
  | 'textFormat'
  | 'textColumn'
  | 'patientColumn'
  | 'delimiter'
  | 'dialect'
  | 'encoding'
  | 'lines'
  | 'threads'
  | 'missingColumnRemedy'
  | 'onIgnoredInput'
>;

export interface Sink {
  readonly handle: Handle<'sink'>;
  /** Does the sink's pending work in JavaScript, such as tokenizing. Resolves to whether threads wait for that. */
  processOutput(): Promise<boolean>;
}

export interface PipelineRequest {
  selection: Selection;
  scan: ScanOptions;
  sinks: Sink[];
  /** If set, the sinks get each note whole, with its id and these columns. */
  selectPassthrough?: SelectPassthrough;
  keepsBlankNotes?: boolean;
  /** If false, and copies are not dropped, memory does not grow with the number of notes. */
  countsDuplicates?: boolean;
  estimatesNearDuplicates?: boolean;
  observer?: TableObserver;
}

export interface IngestResult {
  statistics: IngestStatistics;
  /** The number of notes counted in each group. */
  notesByGroup: Float64Array;
  /** Identifies the matching notes with their patients, in any order and format. */
  digest: string;
  /** With `estimatesNearDuplicates`: the share of the distinct notes that `dedupeNear` would drop. It errs low. */
  nearDuplicateShare: number;
  /** For one of the observer's value maps: the number of cells with each result. */
  getCellCounts(valueMap: ValueMap): Float64Array | undefined;
}

const PROGRESS_INTERVAL_MS = 50;
/** How long a failure waits for the source to be closed, since the source may have stalled. */
const CLOSE_TIMEOUT_MS = 100;

/**
 * Input is added in the background, and advances only while one caller at a time waits in `waitUntil` or
 * `finishInput`. So a pipeline that is abandoned neither runs nor keeps the process alive.
 */
export class Pipeline implements Disposable {
  /** What a reader adds to. */
  readonly sourceOptions: SourceOptions;
  readonly #task: Task;
  readonly #sinks: Sink[];
  readonly #planner: ColumnPlanner;
  readonly #rowFilter: ReaderRowFilter;
  readonly #decodingStage: DecodingStage;
  readonly #handle: PipelineHandle;
  readonly #abortListener: Disposable | undefined;
  /** By input index. */
  readonly #tables = new Map<number, ErrorContext & Pick<NativeTable, 'onKeysFound'>>();
  #inputName = 'the input';
  #progress: ReadProgress | undefined;
  #capacity: PromiseWithResolvers<void> | undefined;
  #isReadingSource = false;
  #reading: Promise<void> | undefined;
  #sourceOutcome: PromiseSettledResult<SourceResult> | undefined;
  #failure: { reason: unknown } | undefined;

  constructor(task: Task, settings: ReaderSettings, request: PipelineRequest) {
    const { selection, sinks, selectPassthrough, observer } = request;
    const { textFormat, lines = false } = settings;
    const planner = new ColumnPlanner(selection, lines, selectPassthrough, observer);
    this.#task = task;
    this.#sinks = sinks;
    this.#planner = planner;
    this.#rowFilter = new ReaderRowFilter(selection);
    this.#decodingStage = new DecodingStage(task, textFormat, (batch) => this.#submitBatch(batch));
    task.signal?.throwIfAborted();
    this.#handle = createNativePipeline(settings, request);
    this.#abortListener = task.addAbortListener(() => this.#abandonWork(task.signal?.reason));
    this.sourceOptions = {
      ...settings,
      lines,
      task,
      followsStreams: selectPassthrough !== undefined,
      rowFilter: this.#rowFilter,
      selectOtherColumns: (names) => planner.listOtherColumns(names),
      onColumns: (names, selected) => {
        if (!selected.hasPatient && settings.patientColumn !== false) selection.hasUnknownPatients = true;
        planner.confirmColumns(names, selected);
      },
      onInput: (name, format) => {
        this.#inputName = name;
        this.#decodingStage.beginInput(name);
        observer?.onInput(format);
      },
      onProgressStart: (progress) => {
        this.#progress = progress;
      },
      addBatch: (batch) => this.#decodingStage.addBatch(batch),
      addTable: (table, input, window) => this.#addTable(table, input, window),
    };
  }

  /** Starts to add all of `source`. If it fails, the notes before the failure still reach the sinks. */
  startReading(source: InternalSource): void {
    this.#isReadingSource = true;
    this.#reading = Promise.allSettled([readSource(source, this.sourceOptions)]).then(([outcome]) => {
      this.#sourceOutcome = outcome;
      if (!this.#failure) loadNative().endInput(this.#handle, outcome.status === 'fulfilled');
    });
  }

  /** In place of `startReading`: adds `batch`, and runs the pipeline until it has capacity for another. */
  async writeBatch(batch: Batch): Promise<void> {
    await this.#decodingStage.addBatch(batch);
    // It finishes before the end of the input only if it has failed.
    if (await this.waitUntil(({ hasCapacity }) => hasCapacity)) await this.finishInput();
    await this.#task.yieldToEventLoop();
  }

  /** Must follow the last `writeBatch`. */
  endInput(): void {
    loadNative().endInput(this.#handle, true);
  }

  /** To be called after results were taken from a sink. */
  wakeWorkers(): void {
    loadNative().wakeWorkers(this.#handle);
  }

  /** Runs the pipeline until `isReady` returns true or it has finished. Returns whether it has finished. */
  async waitUntil(isReady: (status: PipelineStatus) => boolean): Promise<boolean> {
    const pollInBackground = (): unknown =>
      Promise.try(() => this.#pollStatus()).catch((error) => this.#abandonWork(error));
    using _progressTimer = setInterval(pollInBackground, PROGRESS_INTERVAL_MS);
    try {
      while (true) {
        this.#pollStatus();
        const hadRequest = await this.#answerTextRequest();
        for (const sink of this.#sinks) if (await sink.processOutput()) this.wakeWorkers();
        const status = this.#pollStatus();
        if (isReady(status) || status.isFinished) return status.isFinished;
        // Another request may be queued behind the one that was answered.
        if (!hadRequest) await loadNative().waitForEvent(this.#handle);
      }
    } catch (error) {
      this.#abandonWork(convertNativeError(error));
      await this.#waitForSourceClose();
      throw this.#failure?.reason;
    }
  }

  /** Runs the pipeline to its end. Throws the first error in the order of the input. */
  async finishInput(): Promise<IngestResult> {
    await this.waitUntil(() => false);
    try {
      const { counts, notesByGroup, digest, nearDuplicateShare, cellCounts, foundKeys } =
        loadNative().getPipelineResult(this.#handle);
      if (this.#sourceOutcome?.status === 'rejected') throw this.#sourceOutcome.reason;
      for (const [input, { onKeysFound }] of this.#tables) onKeysFound?.(foundKeys[input]);
      const source = this.#sourceOutcome?.value;
      source?.validateResult();
      this.#decodingStage.endInput();
      return {
        statistics: sumStatistics([
          { ...counts, ignoredFiles: source?.ignoredFiles ?? 0 },
          this.#rowFilter.statistics,
        ]),
        notesByGroup,
        digest: digest.toString('hex'),
        nearDuplicateShare,
        getCellCounts: (valueMap) => cellCounts[this.#planner.valueMaps.indexOf(valueMap)],
      };
    } catch (error) {
      this.#abandonWork(this.#convertError(error));
      await this.#waitForSourceClose();
      throw this.#failure?.reason;
    }
  }

  [Symbol.dispose](): void {
    this.#abandonWork(new Error('the pipeline is disposed'));
  }

  #abandonWork(reason: unknown): void {
    this.#failure ??= { reason };
    this.#abortListener?.[Symbol.dispose]();
    this.#handle[Symbol.dispose]();
    this.#capacity?.resolve();
  }

  async #waitForSourceClose(): Promise<void> {
    await Promise.race([this.#reading, setTimeout(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  }

  #convertError(error: unknown): unknown {
    return convertNativeError(
      convertReadError(error, (input) => this.#tables.get(input) ?? { name: this.#inputName }),
    );
  }

  /** Resolves to whether a thread was waiting. */
  async #answerTextRequest(): Promise<boolean> {
    const request = loadNative().peekTextRequest(this.#handle);
    if (!request) return false;
    const sampledTable = this.#tables.get(request.sampledInput);
    if (sampledTable) assertNoLateMarkup(sampledTable.name, request.texts);
    loadNative().answerTextRequest(
      this.#handle,
      sampledTable ? [] : await this.#decodingStage.decodeTexts(request.texts),
    );
    return true;
  }

  #pollStatus(): PipelineStatus {
    if (this.#failure) throw this.#failure.reason;
    const status = loadNative().pollPipeline(this.#handle, (map, values) =>
      Uint32Array.from(values, (value) => this.#planner.valueMaps[map](value.trim())),
    );
    this.#progress?.setNativeBytes(status.fileBytesRead);
    if (status.hasCapacity) this.#capacity?.resolve();
    return status;
  }

  async #submitBatch(batch: Batch): Promise<void> {
    loadNative().addBatch(this.#handle, batch, this.#planner.layout);
    // `writeBatch` runs the pipeline itself, and nothing else would signal capacity.
    if (this.#isReadingSource) await this.#waitForCapacity();
  }

  async #waitForCapacity(): Promise<void> {
    await this.#task.yieldToEventLoop();
    while (!loadNative().hasCapacity(this.#handle)) {
      this.#capacity = Promise.withResolvers();
      await this.#capacity.promise;
    }
  }

  async #addTable(table: NativeTable, input: Input, window: ByteWindow): Promise<boolean> {
    await this.#decodingStage.sampleTable(table, window);
    const { plan, onKeysFound } = table;
    const { layout } = this.#planner;
    const recordNoun = plan.format === 'lines' ? 'line' : 'record';
    this.#tables.set(layout.input, {
      name: input.name,
      recordNoun,
      csvPlan: plan.format === 'csv' ? plan : undefined,
      onKeysFound,
    });
    return await addTable(
      { handle: this.#handle, layout, waitForCapacity: () => this.#waitForCapacity() },
      table,
      input,
      window,
    );
  }
}

/** Reads all of `source` into the sinks of `request`. */
export async function runPipeline(
  task: Task,
  source: Source,
  settings: ReaderSettings,
  request: PipelineRequest,
): Promise<IngestResult> {
  using pipeline = new Pipeline(task, settings, request);
  pipeline.startReading(source);
  return await pipeline.finishInput();
}
