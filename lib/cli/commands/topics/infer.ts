import { defineOption } from '../../../runtime/option-metadata.js';
import type { TopicRow } from '../../../topics/infer.js';
import { inferTopicsSchema } from '../../../topics/options.js';
import { defineCommand, UsageError } from '../../command.js';
import { cliPathSchema, config, INPUTS_DESCRIPTION } from '../../options.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { createRowOptions, type RowOutput, writeRows } from '../../write-rows.js';

export const command = defineCommand({
  arguments: {
    '<paths...>': `a model from topics train, unless --model names it; then ${INPUTS_DESCRIPTION}`,
  },
  summary: 'give each note its topic proportions',
  options: {
    ...inferTopicsSchema.shape,
    model: defineOption(cliPathSchema.optional(), 'a model from topics train', {
      placeholder: 'file',
      defaultText: 'the first path',
    }),
    ...createRowOptions('csv'),
    config,
  },
  examples: ['notes.topics new-notes.csv -o proportions.csv'],
  async runCommand(paths, { model: modelFlag, out, force, json, format, ...options }) {
    const [model, ...inputs] = modelFlag === undefined ? paths : [modelFlag, ...paths];
    if (inputs.length === 0)
      throw new UsageError('expected a model and at least one input, but received one path');
    const { iterateTopicPages } = await import('../../../topics/infer.js');
    const keep = (options.keep ?? []).map((name) => name.trim());
    const output: RowOutput<TopicRow> = {
      layout: {
        listColumns: (row) => [
          'id',
          'topic',
          'tokens',
          ...(row?.proportions ?? []).map((_, i) => `topic_${i + 1}`),
          ...keep,
        ],
        listLines: (row) => [
          [row.id, row.topic, row.tokens, ...row.proportions, ...keep.map((column) => row[column] as string)],
        ],
      },
      defaultFormat: 'csv',
      kind: OUTPUT_KINDS.topicProportions,
      inputs: [model, ...inputs],
      async summarize(statistics, path) {
        const { describeStatistics } = await import('../../../render/summaries/statistics.js');
        return { blocks: [`${describeStatistics(statistics, 'Inferred the topics of')}\nSaved ${path}.`] };
      },
    };
    await writeRows(iterateTopicPages(inputs, { ...options, model }), output, {
      out,
      force,
      json,
      format,
      signal: options.signal,
    });
  },
});
