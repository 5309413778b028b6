// Reads and decodes the pages of a flat column. This is the only module that uses hyparquet below its public API.

import { isUtf8 } from 'node:buffer';
import { readSync } from 'node:fs';
import type { CompressionCodec, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { BatchBuilder, type BatchColumn } from '../../batch.js';
import { formatCell } from '../rows.js';
import { decompressPage } from './codecs.js';
import { findValueFormatter, formatTimestamp, type PhysicalValue } from './values.js';

export type PageHeader = ReturnType<typeof parquetHeader>;

/** A file descriptor, which every thread of the process can read, or the whole file in memory. */
export type ParquetSource = number | Uint8Array;

/** Consecutive pages of one column chunk. */
export interface PageTask {
  source: ParquetSource;
  pages: { header: PageHeader; offset: number }[];
  codec: CompressionCodec;
  schemaPath: SchemaTree[];
  dictionarySize: number;
}

export interface DecodedCells extends BatchColumn {
  /** The indices of the cells that are not UTF-8. */
  invalidCells: number[];
  /** Nothing else uses the buffer of `bytes`. */
  ownsBuffer?: boolean;
}

export type DecodedPage =
  | ({ kind: 'values' | 'dictionary' } & DecodedCells)
  /** Each row's index in the dictionary, or -1 for null. */
  | { kind: 'indices'; indices: Int32Array };

/** Strings stay bytes, since that is how they are scanned. Timestamps keep their precision. */
const PARSERS = {
  ...DEFAULT_PARSERS,
  timestampFromMicroseconds: (microseconds: bigint) => formatTimestamp(1000n * microseconds),
  timestampFromNanoseconds: formatTimestamp,
  stringFromBytes: (bytes: Uint8Array) => bytes,
  jsonFromBytes: (bytes: Uint8Array) => bytes,
};

/** Returns the bytes in a buffer of their own. */
export function readSlice(source: ParquetSource, begin: number, end: number): Uint8Array<ArrayBuffer> {
  if (typeof source !== 'number') return new Uint8Array(source.subarray(begin, end));
  const bytes = Buffer.allocUnsafeSlow(end - begin);
  for (let size = 0; size < bytes.length;) {
    const count = readSync(source, bytes, size, Math.min(bytes.length - size, 1 << 30), begin + size);
    if (count === 0) throw new RangeError('the file has shrunk');
    size += count;
  }
  return bytes;
}

/** Returns the header at `begin` and its end offset. It does not state its length, and may hold two notes as statistics. */
export function readPageHeader(source: ParquetSource, begin: number, end: number): [PageHeader, number] {
  for (let size = 1 << 12; ; size *= 16) {
    const reader = {
      view: new DataView(readSlice(source, begin, Math.min(begin + size, end)).buffer),
      offset: 0,
    };
    try {
      const header = parquetHeader(reader);
      if (reader.offset < size) return [header, begin + reader.offset];
    } catch (error) {
      if (!(begin + size < end)) throw error;
    }
  }
}

export function countPageRows(header: PageHeader): number {
  return (header.data_page_header ?? header.data_page_header_v2)?.num_values ?? 0;
}

/** Formats `values` as text. Where they are all views of `page`, as plain strings are, nothing is copied. */
export function packCells(values: ArrayLike<unknown>, page?: Uint8Array): DecodedCells {
  const invalidCells: number[] = [];
  const spans = new Uint32Array(2 * values.length);
  let isInPage = true;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value instanceof Uint8Array)) {
      isInPage &&= value === null || value === undefined;
      continue;
    }
    if (!isUtf8(value)) invalidCells.push(i);
    isInPage &&= value.buffer === page?.buffer;
    spans[2 * i] = value.byteOffset;
    spans[2 * i + 1] = value.byteOffset + value.length;
  }
  if (page && isInPage) return { bytes: new Uint8Array(page.buffer), spans, invalidCells };
  const builder = new BatchBuilder(1, values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    builder.setCell(0, value instanceof Uint8Array ? value : formatCell(value));
    builder.endRow();
  }
  return { ...builder.takeBatch().columns[0], invalidCells };
}

export function decodePages({ source, pages, codec, schemaPath, dictionarySize }: PageTask): DecodedPage[] {
  const { element, path } = schemaPath[1];
  const formatValue = findValueFormatter(element);
  const packValues = (values: ArrayLike<PhysicalValue | null | undefined>, page: Uint8Array): DecodedCells =>
    formatValue
      ? packCells(
          Array.from(values, (value) => (value === null || value === undefined ? '' : formatValue(value))),
        )
      : packCells(values, page);
  const decoder = {
    pathInSchema: path,
    type: element.type,
    // Without its annotations, the column is decoded to physical values.
    element: formatValue ? { ...element, converted_type: undefined, logical_type: undefined } : element,
    schemaPath,
    codec: 'UNCOMPRESSED',
    parsers: PARSERS,
  } as unknown as Parameters<typeof convert>[1];
  let identity: Int32Array | undefined;
  return pages.map(({ header, offset }): DecodedPage => {
    const { data_page_header: v1, data_page_header_v2: v2 } = header;
    const stored = readSlice(source, offset, offset + header.compressed_page_size);
    const bytes = decompressPage(
      stored,
      v2?.is_compressed === false ? 'UNCOMPRESSED' : codec,
      v2 ? v2.repetition_levels_byte_length + v2.definition_levels_byte_length : 0,
      header.uncompressed_page_size,
    );
    if (stored.buffer !== bytes.buffer) stored.buffer.transfer(0);
    // Another thread may have the dictionary, so such a page is decoded with one that maps each index to itself.
    const usesDictionary = (v1 ?? v2)?.encoding.endsWith('_DICTIONARY') === true;
    if (usesDictionary) identity ??= new Int32Array(dictionarySize).map((_, i) => i);
    const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
    const { data = [] } = readPage(
      reader,
      { ...header, compressed_page_size: bytes.length },
      decoder,
      identity,
      0,
    );
    if (header.type === 'DICTIONARY_PAGE')
      return { kind: 'dictionary', ...packValues(convert(data, decoder), bytes) };
    if (data.length !== countPageRows(header))
      throw new RangeError('a page has fewer values than its header states');
    if (!usesDictionary) return { kind: 'values', ...packValues(data, bytes) };
    return { kind: 'indices', indices: new Int32Array(data.length).map((_, row) => data[row] ?? -1) };
  });
}
