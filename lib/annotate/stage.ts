import type { Handle } from '../runtime/addon.js';
import type { NewChunks, ScanOptions } from '../text/native.js';

export interface PassthroughValues {
  id: string;
  /** Whether `id` is the note's number, because its table has no id column. */
  isNumbered: boolean;
  /** Trimmed, and empty if unknown. */
  patient: string;
  /** Of the passthrough columns, trimmed. */
  cells: string[];
  /** Of the `columns` of all the stages, trimmed. */
  stageCells: string[];
}

/** What a stage computed for consecutive notes. */
export interface StageBlock {
  notes: PassthroughValues[];
  /** What the stage's native annotator returned. */
  values: Float64Array;
  /** The index in `stageCells` of the first of the stage's `columns`. */
  firstColumn: number;
  /** Only for a stage with `includesText`. */
  getText(note: number): string;
}

/** One native computation for each note. The stages of a pass share a scan if their `scan` options are equal. */
export interface NativeStage {
  /** Undefined for a stage that reads only the text and the cells of a note. */
  readonly scan?: ScanOptions;
  /** The input columns that the stage reads. */
  readonly columns?: string[];
  readonly includesText?: boolean;
  /**
   * Returns an `AnnotationSink::Annotator` that knows `chunks`, and all those since the last call whose `firstId`
   * was 0. `firstColumn` is the index of the first of `columns` in `ScannedNote::cells`.
   */
  createAnnotator(chunks: NewChunks, firstColumn: number): Promise<Handle<'annotator'>>;
}

/** A stage whose result is a JavaScript value for each note. Its creator must dispose of it. */
export interface NoteStage<Result> extends NativeStage, AsyncDisposable {
  /**
   * Is called for each block in input order. The function that it returns is then called with the index of each
   * of the block's notes, in order.
   */
  createResultReader(block: StageBlock): (note: number) => Result;
}
