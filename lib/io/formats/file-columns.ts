import { basename, dirname, resolve } from 'node:path';
import { selectColumns } from '../columns.js';
import type { ReaderOptions } from './reader.js';

/** Selects the columns of a text file. Returns the values of those after the text: its name, or its directory's. */
export function selectFileColumns(name: string, options: ReaderOptions): string[] {
  return selectColumns(name, ['text', 'file', 'folder'], { ...options, textColumn: undefined })
    .names.slice(1)
    .map((column) => basename(column === 'file' ? name : dirname(resolve(name))));
}
