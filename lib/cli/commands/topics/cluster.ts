import type { RowPage } from '../../../annotate/rows.js';
import { iterateRanges } from '../../../runtime/lines.js';
import type { ClusterAssignment } from '../../../topics/cluster.js';
import { clusterNotesSchema } from '../../../topics/options.js';
import { defineCommand, UsageError } from '../../command.js';
import { cliPathSchema, config, defineOutOption, INPUTS_DESCRIPTION, json } from '../../options.js';
import { printBlocks, printWordListJson } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { createRowOptions, type RowOutput, resolveRowsOutput, writeRows } from '../../write-rows.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: "give each note a cluster, and list each cluster's phrases",
  options: {
    ...createRowOptions('csv'),
    out: defineOutOption(cliPathSchema.optional(), "save each note's cluster; - is standard output"),
    json,
    config,
    ...clusterNotesSchema.shape,
  },
  examples: ['pathology.csv --clusters 5 -o clusters.csv'],
  async runCommand(inputs, { out, force, json, format, ...options }) {
    if (format && out === undefined)
      throw new UsageError('--format applies to the rows of -o; specify -o FILE');
    const overwrite = { inputs: [...inputs, options.stopWords], force };
    resolveRowsOutput(out, OUTPUT_KINDS.topicClusters, overwrite);
    const { clusterNotes } = await import('../../../topics/cluster.js');
    const { summarizeClusters } = await import('../../../render/topics/summaries.js');
    const clustering = await clusterNotes(inputs, options);
    if (out === undefined)
      return json ? printWordListJson(clustering) : printBlocks(...summarizeClusters(clustering, undefined));

    const { assignments, ...summary } = clustering;
    async function* iteratePages(): AsyncGenerator<RowPage<ClusterAssignment>> {
      for (const [begin, end] of iterateRanges(assignments.length))
        yield { rows: assignments.slice(begin, end), statistics: summary.notes };
    }
    const output: RowOutput<ClusterAssignment> = {
      layout: {
        listColumns: () => ['id', 'cluster', 'share'],
        listLines: ({ id, cluster, share }) => [[id, cluster, share]],
      },
      defaultFormat: 'csv',
      kind: OUTPUT_KINDS.topicClusters,
      inputs: overwrite.inputs,
      summarize: async (_, path) => ({ blocks: summarizeClusters(clustering, path), json: summary }),
    };
    await writeRows(iteratePages(), output, { out, force, json, format, signal: options.signal });
  },
});
