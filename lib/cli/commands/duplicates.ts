import { duplicatesSchema } from '../../duplicates/options.js';
import type { ClusterRow } from '../../render/summaries/duplicates.js';
import { defineCommand } from '../command.js';
import { cliPathSchema, config, defineOutOption, force, INPUTS_DESCRIPTION, json } from '../options.js';
import { printBlocks, printJson } from '../output.js';
import { OUTPUT_KINDS } from '../output-kinds.js';
import { type RowOutput, resolveRowsOutput, writeRows } from '../write-rows.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'find near-duplicate notes, and the share of text that was copied forward',
  options: {
    ...duplicatesSchema.shape,
    out: defineOutOption(
      cliPathSchema.optional(),
      'write the id and the cluster of each near-duplicate, as CSV or JSON Lines; - is standard output',
    ),
    force,
    json,
    config,
  },
  examples: ['notes.csv', 'notes.csv --similarity 0.9 -o clusters.csv'],
  async runCommand(inputs, { out, force, json, ...options }) {
    const kind = OUTPUT_KINDS.clusters;
    resolveRowsOutput(out, kind, { inputs, force });
    const { findDuplicates } = await import('../../duplicates/find-duplicates.js');
    const { CLUSTER_LAYOUT, summarizeDuplicates } = await import('../../render/summaries/duplicates.js');
    const result = await findDuplicates(inputs, options);
    const blocks = summarizeDuplicates(result);
    if (out === undefined) return json ? printJson(result) : printBlocks(...blocks);
    const rows = result.clusters.flatMap((ids, i) => ids.map((id) => ({ cluster: i + 1, id })));
    const output: RowOutput<ClusterRow> = {
      layout: CLUSTER_LAYOUT,
      defaultFormat: 'csv',
      kind,
      inputs,
      summarize: async (_, path) => ({ blocks: [...blocks, `Saved ${path}.`], json: result }),
    };
    await writeRows([{ rows, statistics: result.notes }], output, {
      out,
      force,
      json,
      signal: options.signal,
    });
  },
});
