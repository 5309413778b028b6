import { isAscii } from 'node:buffer';
import type { Spans } from '../runtime/addon.js';
import type { NativeBlock } from './native.js';
import type { PassthroughValues } from './stage.js';

export interface DecodedCells {
  notes: PassthroughValues[];
  /** With `includesText`: the notes' texts, by their spans in `bytes`. */
  bytes: Buffer;
  textSpans: Spans;
  getText(note: number): string;
}

const NO_CELLS: string[] = [];

/** Each note has the stages' cells, its passthrough cells, its id, its patient and, optionally, its text. */
export function decodeCells(
  { cells: bytes, cellEnds, numbers }: NativeBlock,
  includesText: boolean,
  stageCellCount: number,
): DecodedCells {
  // Where bytes are characters, slicing one string is far faster than decoding each cell.
  const ascii = bytes.length < 64 * cellEnds.length && isAscii(bytes) ? bytes.toString('latin1') : undefined;
  const decodeRange = (begin: number, end: number): string =>
    ascii?.slice(begin, end) ?? bytes.toString('utf8', begin, end);
  const cellsPerNote = cellEnds.length / numbers.length;
  const idIndex = cellsPerNote - (includesText ? 3 : 2);
  const readCell = (cell: number): string =>
    decodeRange(cell === 0 ? 0 : cellEnds[cell - 1], cellEnds[cell]).trim();
  const readCells = (begin: number, end: number): string[] => {
    if (begin === end) return NO_CELLS;
    const cells: string[] = [];
    for (let cell = begin; cell < end; cell++) cells.push(readCell(cell));
    return cells;
  };
  const textSpans = new Uint32Array(includesText ? 2 * numbers.length : 0);
  const notes: PassthroughValues[] = [];
  for (let note = 0; note < numbers.length; note++) {
    const firstCell = note * cellsPerNote;
    const idCell = firstCell + idIndex;
    const isNumbered = numbers[note] > 0;
    notes.push({
      id: isNumbered ? String(numbers[note]) : readCell(idCell),
      isNumbered,
      patient: readCell(idCell + 1),
      cells: readCells(firstCell + stageCellCount, idCell),
      stageCells: readCells(firstCell, firstCell + stageCellCount),
    });
    if (!includesText) continue;
    textSpans[2 * note] = cellEnds[idCell + 1];
    textSpans[2 * note + 1] = cellEnds[idCell + 2];
  }
  return {
    notes,
    bytes,
    textSpans,
    getText: (note) => decodeRange(textSpans[2 * note], textSpans[2 * note + 1]),
  };
}
