// Output handling for the commands that write rows for each note.

import type * as z from 'zod';
import type { RowPage } from '../annotate/rows.js';
import { createEmptyStatistics, type IngestStatistics } from '../ingest/statistics.js';
import type { CsvLayout, RowFormat } from '../render/tables/row-encoders.js';
import type { Block } from '../render/tables/table.js';
import { LexitailError } from '../runtime/errors.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createEnumSchema } from '../runtime/options.js';
import { UsageError } from './command.js';
import { cliPathSchema, defineOutOption, force, json } from './options.js';
import { printBlocks, printJson, writeOutput } from './output.js';
import type { OutputKind } from './output-kinds.js';
import { type OverwriteOptions, resolveTextOutput } from './overwrite.js';

const formatSchema = createEnumSchema(['csv', 'jsonl']);

/** Returns the flags of a command that calls `writeRows` with the same `defaultFormat`. */
export function createRowOptions(defaultFormat: 'csv' | 'jsonl') {
  return {
    out: defineOutOption(
      cliPathSchema.optional(),
      'write the rows to this file, and print a summary (default: print the rows)',
    ),
    force,
    format: defineOption(formatSchema.optional(), 'the format of the rows', {
      defaultText: `by the file's extension, else ${defaultFormat}`,
    }),
    json: defineOption(json, 'print the rows as a JSON array, or the summary as JSON if the rows are saved'),
  };
}

export type RowFlags = z.input<z.ZodObject<ReturnType<typeof createRowOptions>>> & { signal?: AbortSignal };

export interface RowOutput<Row> {
  layout: CsvLayout<Row>;
  defaultFormat: 'csv' | 'jsonl';
  /** What the output may replace. */
  kind: OutputKind;
  /** The paths that the command reads. */
  inputs: unknown[];
  /** Sees each page before it is written. */
  onRows?(rows: Row[]): void;
  /** Returns what is printed after the rows were saved: `json`, with the statistics as `notes`, or else `blocks`. */
  summarize(statistics: IngestStatistics, path: string): Promise<{ blocks: Block[]; json?: object }>;
}

export function selectRowFormat({ out, json, format }: RowFlags, defaultFormat: RowFormat): RowFormat {
  if (format) return format;
  if (!out || out === '-') return json ? 'json' : defaultFormat;
  if (/\.(jsonl|ndjson)$/i.test(out)) return 'jsonl';
  return (/\.(json|csv)$/i.exec(out)?.[1].toLowerCase() as RowFormat | undefined) ?? defaultFormat;
}

/** Returns the path of the rows, or undefined for standard output. Throws if `writeRows` could not write them. */
export function resolveRowsOutput(
  out: string | undefined,
  kind: OutputKind,
  options: OverwriteOptions,
): string | undefined {
  return resolveTextOutput(out, ['.csv', '.jsonl', '.ndjson', '.json'], kind, options);
}

/** Writes the rows to standard output, or writes them to a private file, atomically, and prints a summary. */
export async function writeRows<Row>(
  pages: AsyncIterable<RowPage<Row>> | RowPage<Row>[],
  { layout, defaultFormat, kind, inputs, onRows, summarize }: RowOutput<Row>,
  { out, force, json, format, signal }: RowFlags,
): Promise<void> {
  const path = resolveRowsOutput(out, kind, { inputs, force });
  if (json && format && !path)
    throw new UsageError('--json and --format both write to standard output; specify only one');
  const { encodeRows } = await import('../render/tables/row-encoders.js');
  let notes = createEmptyStatistics();
  async function* iteratePages(): AsyncGenerator<Row[]> {
    for await (const { rows, statistics } of pages) {
      notes = statistics;
      onRows?.(rows);
      yield rows;
    }
    // In the library, annotating or de-identifying no rows is not an error. Here it would replace a result by nothing.
    if (notes.counted + notes.empty === 0)
      throw new LexitailError(
        'NO_NOTES',
        'there are no notes in the input, or none matches --where; check both',
      );
  }

  const content = encodeRows(iteratePages(), selectRowFormat({ out, json, format }, defaultFormat), layout);
  await writeOutput(path, content, { sensitive: true, signal });
  if (!path) return;
  const summary = await summarize(notes, path);
  await (json ? printJson({ notes, ...summary.json }) : printBlocks(...summary.blocks));
}
