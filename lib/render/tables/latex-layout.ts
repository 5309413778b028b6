// Chooses column widths so that a LaTeX table fits the text width of an A4 page. Widths are in em.

import { type DisplayTable, getHeadingSpans } from './table.js';

/** The narrowest text width of the standard classes on A4, at 10 to 12 pt, in em of each font size. */
const TEXT_WIDTHS = { footnotesize: 38.5, scriptsize: 42.3 };
export const COLUMN_GAP = 0.7;
/** A wide text column is wrapped to no less than this. */
const MIN_TEXT_WIDTH = 6.5;
/** A wider word may break anywhere. */
const MAX_WORD_WIDTH = 8.5;

/** Columns that are set side by side: their indices in the table, and their widths. */
export interface ColumnBlock {
  indices: number[];
  widths: number[];
}

export interface LatexLayout {
  fontSize: keyof typeof TEXT_WIDTHS;
  /** Stacked from top to bottom. Each repeats the first column. */
  blocks: ColumnBlock[];
}

/** Returns an upper bound on the advance of `character` in Computer Modern. */
function estimateCharacterWidth(character: string): number {
  if (/[.,:;!'il]/.test(character)) return 0.28;
  if (/[ ()fjrstI]/.test(character)) return 0.4;
  if (/[\d/acegoz]/.test(character)) return 0.5;
  if (/[bdhknpquvxy]/.test(character)) return 0.56;
  return /[MW—∞]/.test(character) || character >= '\u2e80' ? 1.03 : 0.84;
}

const characterWidths = new Map<string, number>();

export function estimateTextWidth(text: string): number {
  let width = 0;
  for (const character of text)
    width += characterWidths.getOrInsertComputed(character, estimateCharacterWidth);
  return width;
}

function getMaxWidth(texts: string[]): number {
  return texts.reduce((width, text) => Math.max(width, estimateTextWidth(text)), 0);
}

export function sumWidths(widths: number[]): number {
  return widths.reduce((sum, width) => sum + COLUMN_GAP + width, -COLUMN_GAP);
}

/** Returns each column's width without wrapping, and with as much wrapping as is legible. */
function measureColumns({ columns, rows }: DisplayTable): { natural: number; minimum: number }[] {
  const measures = columns.map(({ label, numeric }, i) => {
    const cells = rows.map((row) => row[i]);
    const cellWidth = getMaxWidth(cells);
    const wordWidth = Math.min(getMaxWidth(cells.flatMap((cell) => cell.split(' '))), MAX_WORD_WIDTH);
    const wrappedWidth = Math.max(wordWidth, cellWidth > MIN_TEXT_WIDTH ? MIN_TEXT_WIDTH : 0);
    const [labelWidth, labelWordWidth] = [[label], label.split(' ')].map(getMaxWidth);
    return {
      natural: Math.max(cellWidth, labelWidth),
      minimum: Math.max(numeric ? cellWidth : wrappedWidth, Math.min(labelWordWidth, MIN_TEXT_WIDTH)),
    };
  });
  for (const { heading = '', first, size } of getHeadingSpans(columns)) {
    const wordWidth = Math.min(getMaxWidth(heading.split(' ')), MIN_TEXT_WIDTH);
    const spanWidth = sumWidths(measures.slice(first, first + size).map(({ minimum }) => minimum));
    measures[first].minimum += Math.max(0, wordWidth - spanWidth);
    measures[first].natural = Math.max(measures[first].natural, measures[first].minimum);
  }
  return measures;
}

/** Wraps text columns first, then reduces the font, and then splits the columns into blocks. */
export function layOutTable(table: DisplayTable): LatexLayout {
  const measures = measureColumns(table);
  const getMinimumWidth = (indices: number[]): number => sumWidths(indices.map((i) => measures[i].minimum));
  const totalWidth = getMinimumWidth([...measures.keys()]);
  const fontSize =
    totalWidth > TEXT_WIDTHS.footnotesize && totalWidth <= TEXT_WIDTHS.scriptsize
      ? 'scriptsize'
      : 'footnotesize';
  const textWidth = TEXT_WIDTHS[fontSize];

  const groups = [[0]];
  for (const { first, size } of getHeadingSpans(table.columns)) {
    const span = Array.from({ length: size }, (_, i) => first + i).filter((index) => index > 0);
    // A heading's columns stay together, unless they are wider than the page.
    for (const indices of getMinimumWidth([0, ...span]) <= textWidth
      ? [span]
      : span.map((index) => [index])) {
      const group = groups[groups.length - 1];
      if (group.length > 1 && getMinimumWidth([...group, ...indices]) > textWidth)
        groups.push([0, ...indices]);
      else group.push(...indices);
    }
  }
  const blocks = groups.map((indices) => {
    const minimumWidth = getMinimumWidth(indices);
    const shortfall = sumWidths(indices.map((i) => measures[i].natural)) - minimumWidth;
    const share = shortfall > 0 ? Math.min(1, Math.max(0, textWidth - minimumWidth) / shortfall) : 1;
    return {
      indices,
      widths: indices.map((i) => share * measures[i].natural + (1 - share) * measures[i].minimum),
    };
  });
  return { fontSize, blocks };
}
