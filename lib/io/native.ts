// The exports of native/binding/io.cc.

import { type Handle, type Job, loadAddon, type Spans } from '../runtime/addon.js';

/** The complete records at the start of some delimited text. */
export interface CsvRecords {
  fields: Spans;
  /** Record i has the fields from `starts[i]` to before `starts[i + 1]`. */
  starts: Uint32Array;
  consumed: number;
  /** The defect of the record after these. */
  error: 'none' | 'open quote' | 'text after quote';
}

/** The complete records at the start of some JSON text. */
interface JsonValues {
  spans: Spans;
  consumed: number;
  /** The parser's state, to be passed with the text that follows. It is 0 at the start. */
  state: number;
  /** Whether the records are the items of an array. */
  isArray: boolean;
  error: 'none' | 'json invalid' | 'json truncated';
}

/** See native/io/json_fields.h. */
export interface JsonFields {
  /** For each key, its cells. */
  columns: Spans[];
  /** The keys that the records have. */
  names: string[];
  /** The number of records before any error. */
  recordCount: number;
  error: 'none' | 'json invalid' | 'json not a record' | 'json nested text';
}

interface Exports {
  /** Decodes doubled quotes and escapes in place. `dialectIndex` is an index in `DIALECTS`. */
  splitCsvRecords(
    bytes: Buffer,
    delimiter: number,
    isLast: boolean,
    maxRecordCount?: number,
    dialectIndex?: number,
  ): CsvRecords;
  findJsonValues(bytes: Buffer, state: number, isLast: boolean): JsonValues;
  readJsonFields(bytes: Buffer, records: Spans, keys: string[], cells: Buffer): JsonFields;

  /** See `GzipStream` in native/io/gzip_stream.h. */
  createGzipStream(simdLimit: string): Handle<'gzip stream'>;
  appendGzipInput(stream: Handle<'gzip stream'>, bytes: Uint8Array): void;
  inflateInto(stream: Handle<'gzip stream'>, target: Buffer): number;
  endGzipInput(stream: Handle<'gzip stream'>): void;

  /** See native/io/small_files.h. */
  measureFiles(paths: string[], threads: number): Job<Float64Array>;
  readSmallFiles(
    paths: string[],
    sizes: Float64Array,
    threads: number,
  ): Job<{ bytes: Buffer; isRead: Uint8Array }>;
}

export const loadNative = loadAddon<Exports>;
