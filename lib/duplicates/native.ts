// The exports of native/binding/duplicates.cc. See native/duplicates/duplicate_sink.h.

import { type Handle, loadAddon } from '../runtime/addon.js';
import type { ScanOptions } from '../text/native.js';

interface Exports {
  createDuplicateSink(request: { similarity: number; scan: ScanOptions; threads: number }): Handle<'sink'>;
  /** Must follow the end of the pipeline. `roots` has, for each note, the index of the first note of its cluster. */
  getDuplicates(sink: Handle<'sink'>): { roots: Uint32Array; copiedShare: number };
}

export const loadNative = loadAddon<Exports>;
