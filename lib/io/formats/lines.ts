import { WINDOW_BYTES } from '../window.js';
import { selectFileColumns } from './file-columns.js';
import type { CreateReader } from './reader.js';

/** Each line of a file is a note. */
export const createReader: CreateReader = (options) => ({
  async readInput({ name }, window) {
    if (!window.bytes.includes('\n')) await window.extendTo(WINDOW_BYTES);
    const lineEnd = window.bytes.includes('\n') || !window.bytes.includes('\r') ? '\n' : '\r';
    return {
      start: 0,
      plan: { format: 'lines', columns: [0, ...selectFileColumns(name, options)], lineEnd },
    };
  },
});
