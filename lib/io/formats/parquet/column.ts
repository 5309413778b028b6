// One column of a Parquet file, a page at a time. A row group may have a million notes, too many to hold at once.

import {
  type AsyncBuffer,
  type ColumnMetaData,
  type FileMetaData,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import { LexitailError } from '../../../runtime/errors.js';
import { requireMemory } from '../../../runtime/memory.js';
import { CODECS, isSupportedCodec } from './codecs.js';
import type { PageDecoder } from './page-decoder.js';
import {
  countPageRows,
  type DecodedCells,
  type DecodedPage,
  type PageTask,
  type ParquetSource,
  packCells,
  readPageHeader,
} from './pages.js';

export interface ParquetFile {
  name: string;
  source: ParquetSource;
  file: AsyncBuffer;
  metadata: FileMetaData;
  decoder: PageDecoder;
}

/** Pages are grouped into tasks of at least this size. */
const TASK_BYTES = 1 << 21;
/** Pages are decoded ahead of their use, up to this size for each worker. */
const READ_AHEAD_BYTES = 3 * TASK_BYTES;
/** Memory is checked for a page that needs more than this. */
const LARGE_PAGE_BYTES = 1 << 26;
/** The memory that a decoded value takes, beyond its bytes. */
const VALUE_BYTES = 128;

type SizedTask = [task: PageTask, uncompressedSize: number];

function* iterateChunkTasks(
  { name, source, file }: ParquetFile,
  chunk: ColumnMetaData,
  rowCount: number,
  schemaPath: SchemaTree[],
): Generator<SizedTask> {
  const { codec } = chunk;
  if (!isSupportedCodec(codec))
    throw new LexitailError(
      'BAD_FORMAT',
      `${name} is compressed with ${codec}; write it with Snappy or Zstandard`,
    );
  let next = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = Math.min(next + Number(chunk.total_compressed_size), file.byteLength);
  let [pages, size, dictionarySize] = [[] as PageTask['pages'], 0, 0];
  for (let rowsLeft = rowCount; rowsLeft > 0;) {
    if (!(next >= 0 && next < end)) throw new RangeError('a page is outside its column');
    const [header, offset] = readPageHeader(source, next, end);
    const pageRowCount = countPageRows(header);
    next = offset + header.compressed_page_size;
    rowsLeft -= pageRowCount;
    if (!(next >= offset && next <= end && pageRowCount >= 0 && rowsLeft >= 0))
      throw new RangeError('a page is outside its column');
    dictionarySize = header.dictionary_page_header?.num_values ?? dictionarySize;
    const memory = 3 * header.uncompressed_page_size + VALUE_BYTES * (pageRowCount || dictionarySize);
    if (memory > LARGE_PAGE_BYTES) requireMemory(`a page of ${name}`, memory);
    pages.push({ header, offset });
    // A run of dictionary indices can be far smaller than its rows.
    size += header.uncompressed_page_size + 8 * pageRowCount;
    if (size < TASK_BYTES && rowsLeft > 0) continue;
    yield [{ source, pages, codec, schemaPath, dictionarySize }, size];
    [pages, size] = [[], 0];
  }
}

/** Yields the pages of all the row groups in order, while the following ones are decoded. */
async function* decodeColumnPages(
  parquet: ParquetFile,
  column: SchemaTree,
  readAheadCount: number,
): AsyncGenerator<DecodedPage[]> {
  const { metadata, decoder } = parquet;
  const schemaPath = [parquetSchema(metadata), column];
  const queue: { pages: Promise<DecodedPage[]>; size: number }[] = [];
  let queuedBytes = 0;
  for (const { columns, num_rows } of metadata.row_groups) {
    const chunk = columns.find(
      ({ meta_data }) => meta_data?.path_in_schema[0] === column.element.name,
    )?.meta_data;
    if (!chunk) throw new RangeError('a row group lacks a column');
    for (const [task, size] of iterateChunkTasks(parquet, chunk, Number(num_rows), schemaPath)) {
      const pages = decoder.decodePages(task, size);
      // It is awaited in its turn, unless the consumer stops first.
      pages.catch(() => {});
      queue.push({ pages, size });
      for (
        queuedBytes += size;
        queuedBytes > readAheadCount * READ_AHEAD_BYTES || queue.length > 3 * readAheadCount;
      ) {
        const [first] = queue.splice(0, 1);
        queuedBytes -= first.size;
        yield first.pages;
      }
    }
  }
  for (const { pages } of queue) yield pages;
}

function lookUpIndices(dictionary: DecodedCells | undefined, indices: Int32Array): DecodedCells {
  if (!dictionary) throw new RangeError('a page refers to a dictionary that is absent');
  const spans = new Uint32Array(2 * indices.length);
  for (let row = 0; row < indices.length; row++) {
    if (indices[row] < 0) continue;
    spans[2 * row] = dictionary.spans[2 * indices[row]];
    spans[2 * row + 1] = dictionary.spans[2 * indices[row] + 1];
  }
  const invalidIndices = new Set(dictionary.invalidCells);
  const invalidRow = invalidIndices.size > 0 ? indices.findIndex((index) => invalidIndices.has(index)) : -1;
  return { bytes: dictionary.bytes, spans, invalidCells: invalidRow < 0 ? [] : [invalidRow] };
}

async function* readFlatColumn(
  parquet: ParquetFile,
  column: SchemaTree,
  readAheadCount: number,
): AsyncGenerator<DecodedCells> {
  let dictionary: DecodedCells | undefined;
  for await (const pages of decodeColumnPages(parquet, column, readAheadCount)) {
    for (const page of pages) {
      if (page.kind === 'dictionary') dictionary = page;
      else
        yield page.kind === 'indices'
          ? lookUpIndices(dictionary, page.indices)
          : { ...page, ownsBuffer: true };
    }
  }
}

/** Lists and structures are assembled from several columns, a row group at a time. */
async function* readNestedColumn(
  { file, metadata }: ParquetFile,
  column: string,
): AsyncGenerator<DecodedCells> {
  let rowStart = 0;
  for (const { num_rows } of metadata.row_groups) {
    const rowEnd = rowStart + Number(num_rows);
    const rows = await parquetReadObjects({
      file,
      metadata,
      compressors: CODECS,
      columns: [column],
      rowStart,
      rowEnd,
    });
    yield packCells(rows.map((row) => row[column]));
    rowStart = rowEnd;
  }
}

export function isNested({ children, element }: SchemaTree): boolean {
  return children.length > 0 || element.repetition_type === 'REPEATED';
}

/** Yields the cells of a top-level column as text. */
export function readColumn(
  parquet: ParquetFile,
  column: SchemaTree,
  isText: boolean,
): AsyncGenerator<DecodedCells> {
  if (isNested(column)) return readNestedColumn(parquet, column.element.name);
  return readFlatColumn(parquet, column, isText ? parquet.decoder.workerCount : 1);
}
