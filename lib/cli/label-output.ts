// Output handling for `mine label` and `mine predict`.

import type { NoteRow, RowPage } from '../annotate/rows.js';
import type { LabelCounts } from '../render/summaries/labels.js';
import { createLabelCsvLayout, type RowLayout } from '../render/tables/note-rows.js';
import type { OutputKind } from './output-kinds.js';
import { type RowFlags, type RowOutput, writeRows } from './write-rows.js';

/** Writes labelled rows, and returns how many have each label. */
export async function writeLabelRows<Row extends NoteRow>(
  pages: AsyncIterable<RowPage<Row>>,
  layout: RowLayout<Row>,
  { keep = [], ...flags }: RowFlags & { keep?: string[] },
  kind: OutputKind,
  inputs: unknown[],
): Promise<LabelCounts> {
  const counts: LabelCounts = new Map();
  const createCounts = () => Object.fromEntries(layout.labels.map((name) => [name, 0]));
  const output: RowOutput<Row> = {
    layout: createLabelCsvLayout(
      layout,
      keep.map((name) => name.trim()),
    ),
    defaultFormat: 'csv',
    kind,
    inputs,
    onRows(rows) {
      for (const { category, label } of rows) {
        counts.getOrInsertComputed(category, createCounts)[label]++;
      }
    },
    async summarize(statistics, path) {
      const { summarizeLabels } = await import('../render/summaries/labels.js');
      const blocks = summarizeLabels(statistics, counts, layout.labels, path);
      return { blocks, json: { labels: Object.fromEntries(counts) } };
    },
  };
  await writeRows(pages, output, flags);
  return counts;
}
