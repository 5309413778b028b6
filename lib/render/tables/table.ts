/** A table of formatted results, independent of the output format. */
export interface DisplayTable {
  title?: string;
  columns: DisplayColumn[];
  /** Unescaped text. Each output format applies its own escaping. */
  rows: string[][];
  /** A footnote that explains the columns. */
  note?: string;
}

/** One element of a terminal summary: a paragraph or a table. Undefined and empty strings are skipped. */
export type Block = string | DisplayTable | undefined;

export function dropEmptyBlocks(blocks: Block[]): Block[] {
  return blocks.filter((block) => (typeof block === 'object' ? block.rows.length > 0 : block));
}

export interface DisplayColumn {
  label: string;
  /** Numeric columns are right-aligned. */
  numeric?: boolean;
  /** A group heading, which spans the adjacent columns with the same value. */
  heading?: string;
}

export function createTextColumns(...labels: string[]): DisplayColumn[] {
  return labels.map((label) => ({ label }));
}

export function createNumberColumns(...labels: string[]): DisplayColumn[] {
  return labels.map((label) => ({ label, numeric: true }));
}

export function groupColumns(heading: string, columns: DisplayColumn[]): DisplayColumn[] {
  return columns.map((column) => ({ ...column, heading }));
}

/** Returns the runs of columns that share a heading. A column without a heading is a run of size 1. */
export function getHeadingSpans(
  columns: DisplayColumn[],
): { heading?: string; first: number; size: number }[] {
  const spans: ReturnType<typeof getHeadingSpans> = [];
  for (const [first, { heading }] of columns.entries()) {
    if (heading !== undefined && heading === columns[first - 1]?.heading) spans[spans.length - 1].size++;
    else spans.push({ heading, first, size: 1 });
  }
  return spans;
}

/** Prefixes `label` with `heading`, for formats that have only one header row. */
export function formatFullLabel({ heading, label }: DisplayColumn): string {
  return heading === undefined ? label : `${heading}: ${label}`;
}
