import { createRequire } from 'node:module';
import { escapeControlCharacters } from './escape.js';
import { type DisplayColumn, type DisplayTable, getHeadingSpans } from './table.js';

const COLUMN_GAP = '  ';
const MAX_PARAGRAPH_WIDTH = 100;
/** ASCII, Latin and Greek letters, and the symbols that summaries use: each occupies one terminal column. */
const SINGLE_WIDTH_TEXT = /^[ -~¡-¬®-ɏΑ-ω‐-‧₀-₎−∞≤≥─]*$/;

let stringWidth: typeof import('string-width').default | undefined;

/** Returns the width in terminal columns. string-width is loaded on demand, because it builds an Intl.Segmenter. */
function measureWidth(text: string): number {
  if (SINGLE_WIDTH_TEXT.test(text)) return text.length;
  stringWidth ??= createRequire(import.meta.url)('string-width').default as (text: string) => number;
  return stringWidth(text);
}

function padCell(text: string, width: number, alignRight?: boolean): string {
  const padding = ' '.repeat(width - measureWidth(text));
  return alignRight ? padding + text : text + padding;
}

/** Wraps at spaces; a word wider than `width` is not split. wrap-ansi would load string-width for any text. */
function wrapLine(line: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of line.split(/(?<= )(?! )/)) {
    if (lines.length > 0 && measureWidth(lines.at(-1) + word.trimEnd()) <= width)
      lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((wrapped) => wrapped.trimEnd());
}

/** Wraps each line to `width`, with a hanging indent for list items. Without `width`, as for a pipe, none is wrapped. */
export function renderParagraph(text: string, width?: number): string {
  const lines = text.split('\n').map(escapeControlCharacters);
  if (!width) return lines.join('\n');
  const wrapWidth = Math.max(20, Math.min(width, MAX_PARAGRAPH_WIDTH) - 3);
  const wrapItem = (line: string): string => {
    const [marker] = /^ *- /.exec(line) ?? [''];
    const indent = `\n${' '.repeat(marker.length)}`;
    return marker + wrapLine(line.slice(marker.length), wrapWidth - marker.length).join(indent);
  };
  return lines.map(wrapItem).join('\n');
}

/** Returns the lines of a table: the group headings, if any, the column labels, a rule, and the rows. */
function renderGrid(columns: DisplayColumn[], rows: string[][]): string[] {
  const cells = [columns.map(({ label }) => label), ...rows].map((row) => row.map(escapeControlCharacters));
  const widths = columns.map((_, i) =>
    cells.reduce((width, row) => Math.max(width, measureWidth(row[i])), 0),
  );
  const headings: string[] = [];
  for (const { heading = '', first, size } of getHeadingSpans(columns)) {
    const text = escapeControlCharacters(heading);
    const spanWidth = widths
      .slice(first, first + size)
      .reduce((sum, width) => sum + COLUMN_GAP.length + width);
    // A heading wider than its span widens the span's first column.
    const overflow = Math.max(0, measureWidth(text) - spanWidth);
    widths[first] += overflow;
    headings.push(padCell(text, spanWidth + overflow, true));
  }
  const [labels, ...body] = cells.map((row) =>
    row.map((cell, i) => padCell(cell, widths[i], columns[i].numeric)).join(COLUMN_GAP),
  );
  return [headings.join(COLUMN_GAP), labels, '─'.repeat(measureWidth(labels)), ...body]
    .map((line) => line.trimEnd())
    .filter((line, i) => i > 0 || line !== '');
}

/** Splits a table wider than `width` into stacked tables, each of which repeats the first column. */
function renderWrappedGrid(columns: DisplayColumn[], rows: string[][], width: number): string[] {
  const spans = getHeadingSpans(columns);
  const selectColumns = (predicate: (index: number) => boolean): [DisplayColumn[], string[][]] => [
    columns.filter((_, i) => predicate(i)),
    rows.map((row) => row.filter((_, i) => predicate(i))),
  ];
  for (let end = columns.length; ;) {
    const lines = renderGrid(...selectColumns((i) => i < end));
    if (spans.length > 2 && lines.some((line) => measureWidth(line) > width))
      end = (spans.pop() as { first: number }).first;
    else if (end === columns.length) return lines;
    else return [...lines, '', ...renderWrappedGrid(...selectColumns((i) => i === 0 || i >= end), width)];
  }
}

export function renderTable({ title, columns, rows, note }: DisplayTable, width?: number): string {
  const lines = width ? renderWrappedGrid(columns, rows, width) : renderGrid(columns, rows);
  return [title && escapeControlCharacters(title), ...lines, note && renderParagraph(note, width)]
    .filter((line) => line !== undefined)
    .join('\n');
}
