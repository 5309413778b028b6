// The exports of native/binding/annotate.cc. See native/annotate/annotation_sink.h.

import { type Handle, loadAddon } from '../runtime/addon.js';
import type { NewChunks, ScanOptions } from '../text/native.js';

export interface NativeBlock {
  input: number;
  cells: Buffer;
  cellEnds: Uint32Array;
  numbers: Float64Array;
  sources: Uint8Array;
  /** By annotator. */
  values: Float64Array[];
}

/** The sink restarts its numbering after this many distinct chunks, so that memory stays bounded. */
export const MAX_CHUNK_COUNT = 1 << 19;

interface Exports {
  createAnnotationSink(request: {
    scan: ScanOptions;
    hasAnnotators: boolean;
    scansNotes: boolean;
    includesText: boolean;
    maxChunkCount: number;
    threads: number;
  }): Handle<'sink'>;
  /** Each result must be answered by one `defineChunks`, in order. */
  takeAnnotationChunks(sink: Handle<'sink'>): NewChunks | undefined;
  defineChunks(sink: Handle<'sink'>, annotators: Handle<'annotator'>[]): void;
  takeAnnotations(sink: Handle<'sink'>): NativeBlock[];
  /** Gives each note's token count and sections. `tokenCounts` is indexed by chunk. */
  createStructureAnnotator(tokenCounts: Uint32Array): Handle<'annotator'>;
  /** These two replace a pipeline, for one text at a time. `sequence` counts the texts from 0. */
  consumeText(sink: Handle<'sink'>, text: Buffer, sequence: number): void;
  runDeferredTasks(sink: Handle<'sink'>): void;
}

export const loadNative = loadAddon<Exports>;
