// Output handling for `count` and `merge`.

import type * as z from 'zod';
import { datasetOptions } from '../counts/options.js';
import { type PackedCounts, unpackCounts } from '../counts/packed.js';
import { describeStatistics } from '../render/summaries/statistics.js';
import { defineOption } from '../runtime/option-metadata.js';
import { createEnumSchema } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { UsageError } from './command.js';
import { cliPathSchema, defineOutOption, force, json } from './options.js';
import { printBlocks, printJson, printMessage, writeStdout } from './output.js';
import { OUTPUT_KINDS } from './output-kinds.js';
import { assertReplaceable } from './overwrite.js';

export const countsOutputOptions = {
  out: defineOutOption(
    cliPathSchema.optional(),
    'save a counts file, for merge, analyze and fit; - is standard output',
  ),
  force,
  json,
  format: defineOption(
    createEnumSchema(['csv', 'spectrum', 'values']).optional(),
    'print every word and count, or the spectrum or the counts of one data set',
  ),
  ...datasetOptions,
};
type CountsOutputOptions = z.input<z.ZodObject<typeof countsOutputOptions>>;

/**
 * Validates the output flags before counting starts. Returns the remaining options and a function that outputs the
 * counts.
 */
export function prepareCountsOutput<Options extends CountsOutputOptions & { signal: AbortSignal }>(
  { out, force, json, format, section, group, variant, ...options }: Options,
  inputs: unknown[],
): [Omit<Options, keyof CountsOutputOptions>, (counts: PackedCounts) => Promise<void>] {
  const selector = { section, group, variant };
  if ([out === '-', json, format].filter(Boolean).length > 1) {
    throw new UsageError('-o -, --json and --format all write to standard output; specify only one');
  }
  if (!format && (section ?? group ?? variant) !== undefined) {
    throw new UsageError(
      '--section, --group and --variant select the data set that --format prints; specify --format too',
    );
  }
  if (out !== '-') assertReplaceable(out, OUTPUT_KINDS.counts, { inputs, force });

  const outputCounts = async (counts: PackedCounts): Promise<void> => {
    const { encodeCounts, writePackedCounts } = await import('../counts/write-file.js');
    const listing =
      format && (await import('../render/tables/counts-listing.js')).listCounts(counts, format, selector);
    if (out === '-') return writeStdout(encodeCounts(counts));
    if (out !== undefined) await writePackedCounts(out, counts, options.signal);
    if (listing) return writeStdout(listing);
    if (json) return printJson(await unpackCounts(new Task({ signal: options.signal }), counts));
    if (out !== undefined) return printMessage(`${describeStatistics(counts.notes)} Saved ${out}.`);
    const { summarizeCounts } = await import('../render/summaries/counts.js');
    await printBlocks(...summarizeCounts(counts));
  };
  return [options, outputCounts];
}
