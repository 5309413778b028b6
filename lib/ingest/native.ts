// The exports of native/binding/pipeline.cc. See native/ingest/pipeline.h.

import type { Batch } from '../io/batch.js';
import type { TablePlan } from '../io/formats/reader.js';
import { type Handle, loadAddon } from '../runtime/addon.js';
import type { ScanOptions } from '../text/native.js';
import type { IngestStatistics } from './statistics.js';

export type PipelineHandle = Handle<'pipeline'>;

/** See native/ingest/selection.h. Value maps are referred to by index. */
export interface ColumnLayout {
  input: number;
  hasPatient: boolean;
  passthroughCount: number;
  hasId: boolean;
  tallies: number[];
}

export interface PipelineStatus {
  isFinished: boolean;
  hasCapacity: boolean;
  fileBytesRead: number;
}

export interface NativeResult {
  counts: Omit<IngestStatistics, 'ignoredFiles'>;
  notesByGroup: Float64Array;
  digest: Buffer;
  nearDuplicateShare: number;
  /** By value map and result: the number of cells. */
  cellCounts: Float64Array[];
  /** By JSON input and key: whether any record had it. */
  foundKeys: boolean[][];
}

interface Exports {
  createPipeline(request: {
    threads: number;
    rangeSize: number;
    scan: ScanOptions;
    sinks: Handle<'sink'>[];
    filters: number[];
    groups: number | null;
    /** `DedupeScope` in native/ingest/selection.h. */
    dedupeScope: number;
    /** `NearDuplicateMode` in native/ingest/near_duplicates.h. */
    nearDuplicateMode: number;
    sampleSize: number;
    seed: number;
    keepsBlankNotes: boolean;
    countsDuplicates: boolean;
    needsWholeNotes: boolean;
    /** See native/ingest/markup.h. */
    decodesMarkup: boolean;
    decodesAllNotes: boolean;
  }): PipelineHandle;
  /** Must be followed by one `addFile`, or by `addBytes` for all of the table. */
  beginTable(pipeline: PipelineHandle, plan: TablePlan, layout: ColumnLayout, headerSize: number): void;
  addFile(pipeline: PipelineHandle, file: { path: string; size: number; isGzip: boolean }): void;
  addBytes(pipeline: PipelineHandle, bytes: Uint8Array, isLast: boolean): void;
  addBatch(pipeline: PipelineHandle, batch: Batch, layout: ColumnLayout): void;
  endInput(pipeline: PipelineHandle, isComplete: boolean): void;
  hasCapacity(pipeline: PipelineHandle): boolean;
  wakeWorkers(pipeline: PipelineHandle): void;
  /** First calls `resolveValues` for each thread that is waiting on a value map. */
  pollPipeline(
    pipeline: PipelineHandle,
    resolveValues: (map: number, values: string[]) => Uint32Array,
  ): PipelineStatus;
  /**
   * Returns the notes with markup for which a thread is waiting, until `answerTextRequest` gives their plain text.
   * Unless `sampledInput` is -1, they are a sample of that input, and need an empty answer.
   */
  peekTextRequest(pipeline: PipelineHandle): { texts: string[]; sampledInput: number } | undefined;
  answerTextRequest(pipeline: PipelineHandle, texts: (string | undefined)[]): void;
  /** Resolves once there has been an event since the previous call resolved, or the pipeline is disposed. */
  waitForEvent(pipeline: PipelineHandle): Promise<void>;
  /** Only once it is finished. Throws its first error. */
  getPipelineResult(pipeline: PipelineHandle): NativeResult;
}

export const loadNative = loadAddon<Exports>;
