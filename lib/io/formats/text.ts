import { createConstantColumn } from '../batch.js';
import { assertValidUtf8 } from '../encoding.js';
import { WINDOW_BYTES } from '../window.js';
import { selectFileColumns } from './file-columns.js';
import type { CreateReader } from './reader.js';

/** Returns the offset of the last character of `bytes`, which may be incomplete. */
function findLastCharacter(bytes: Buffer): number {
  let offset = bytes.length - 1;
  while (offset > bytes.length - 4 && (bytes[offset] & 0xc0) === 0x80) offset--;
  return offset;
}

/** A file is one note, of any size. A long note's fingerprint depends on its parts, so their sizes must not change. */
export const createReader: CreateReader = (options) => ({
  async readInput({ name }, window) {
    const constants = selectFileColumns(name, options).map((value) => createConstantColumn(value, 1));
    await window.extendTo(WINDOW_BYTES);
    for (const start = window.offset; ;) {
      const end = window.isLast ? window.bytes.length : findLastCharacter(window.bytes);
      const bytes = window.bytes.subarray(0, end);
      assertValidUtf8(bytes, (offset) => `${name}, at byte ${window.offset - start + offset + 1},`);
      await options.addBatch({
        columns: [{ bytes, spans: Uint32Array.of(0, end) }, ...constants],
        isPartial: !window.isLast,
      });
      if (window.isLast) return undefined;
      await window.advance(end);
    }
  },
});
