// Translates a request and its tables into calls of the native pipeline.

import type { NativeTable } from '../io/formats/reader.js';
import type { Input } from '../io/input.js';
import { convertReadError } from '../io/read-errors.js';
import type { ByteWindow } from '../io/window.js';
import { iterateRanges } from '../runtime/lines.js';
import { type ColumnLayout, loadNative, type PipelineHandle } from './native.js';
import type { PipelineRequest, ReaderSettings } from './pipeline.js';

const RANGE_BYTES = 1 << 19;

function getRangeSize(): number {
  return Number(process.env.LEXITAIL_RANGE_BYTES) || RANGE_BYTES;
}

export function createNativePipeline(
  { textFormat, threads }: ReaderSettings,
  request: PipelineRequest,
): PipelineHandle {
  const { selection, scan, sinks, selectPassthrough, keepsBlankNotes = false } = request;
  const { where, groupBy, dedupe, dedupeNear, sample } = selection.settings;
  return loadNative().createPipeline({
    threads,
    rangeSize: getRangeSize(),
    scan,
    sinks: sinks.map(({ handle }) => handle),
    filters: where.map((_, index) => index),
    groups: groupBy === null ? null : where.length,
    dedupeScope: [false, 'patient', true].indexOf(dedupe),
    nearDuplicateMode: dedupeNear ? 2 : Number(request.estimatesNearDuplicates === true),
    sampleSize: sample?.size ?? 0,
    seed: sample?.seed ?? 0,
    keepsBlankNotes,
    countsDuplicates: request.countsDuplicates ?? true,
    needsWholeNotes: selectPassthrough !== undefined,
    decodesMarkup: textFormat !== 'plain',
    decodesAllNotes: textFormat !== undefined,
  });
}

interface TableTarget {
  handle: PipelineHandle;
  layout: ColumnLayout;
  waitForCapacity(): Promise<void>;
}

/** Adds the rest of an input from `window`. Resolves to whether the addon reads the file by itself. */
export async function addTable(
  { handle, layout, waitForCapacity }: TableTarget,
  { plan, start }: NativeTable,
  { name, file }: Input,
  window: ByteWindow,
): Promise<boolean> {
  const { beginTable, addFile, addBytes } = loadNative();
  const rangeSize = getRangeSize();
  const isInMemory = window.isLast && window.bytes.length <= rangeSize;
  if (file && window.derivation !== 'other' && !isInMemory) {
    beginTable(handle, plan, layout, window.offset + start);
    try {
      addFile(handle, { ...file, isGzip: window.derivation === 'gzip' });
    } catch (error) {
      throw convertReadError(error, () => ({ name }));
    }
    await waitForCapacity();
    return true;
  }
  beginTable(handle, plan, layout, start);
  // The addon joins the parts of a record.
  if (window.canStopAtPause) window.canStopAtPause = () => true;
  for (let hasMore = true; hasMore;) {
    const { bytes, isLast: last } = window;
    for (const [begin, end] of iterateRanges(bytes.length || 1, rangeSize)) {
      addBytes(handle, bytes.subarray(begin, end), last && end >= bytes.length);
      await waitForCapacity();
    }
    hasMore = !last && (await window.advance(bytes.length));
  }
  return false;
}
