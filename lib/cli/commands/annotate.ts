import { annotateSchema } from '../../annotator/options.js';
import type { AnnotationRow } from '../../render/tables/annotation-rows.js';
import { parseOptions } from '../../runtime/options.js';
import { Task } from '../../runtime/task.js';
import { defineCommand } from '../command.js';
import { config, INPUTS_DESCRIPTION } from '../options.js';
import { OUTPUT_KINDS } from '../output-kinds.js';
import { createRowOptions, type RowOutput, selectRowFormat, writeRows } from '../write-rows.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'give each note its sections, token count, labels, probabilities and topics, in one pass',
  options: { ...annotateSchema.shape, ...createRowOptions('jsonl'), config },
  examples: [
    'notes.csv -o annotations.jsonl',
    'notes.csv --lexicon lexicon.json --model diabetes.classifier --keep HADM_ID -o annotations.csv',
  ],
  async runCommand(inputs, { out, force, json, format, ...options }) {
    const { iterateAnnotationPages } = await import('../../annotator/annotations.js');
    const { ANNOTATION_LAYOUT } = await import('../../render/tables/annotation-rows.js');
    const { describeStatistics } = await import('../../render/summaries/statistics.js');
    const settings = parseOptions(annotateSchema, options);
    const { keep, deid } = settings;
    // An id identifies a patient too.
    const idColumn = settings.idColumn ?? (deid ? false : undefined);
    const pages = iterateAnnotationPages(
      new Task(settings),
      inputs,
      { ...settings, idColumn, omitsMentions: selectRowFormat({ out, json, format }, 'jsonl') === 'csv' },
      ({ id, cells }) =>
        keep.length === 0 ? { id } : { id, row: Object.fromEntries(keep.map((name, i) => [name, cells[i]])) },
    );
    const output: RowOutput<AnnotationRow & { error?: Error }> = {
      layout: ANNOTATION_LAYOUT,
      defaultFormat: 'jsonl',
      kind: OUTPUT_KINDS.annotations,
      inputs: [...inputs, options.lexicon, options.topicModel, ...settings.model],
      onRows(rows) {
        for (const { error, sections } of rows) {
          if (error) throw error;
          // An unknown header can be a name.
          if (deid) for (const section of sections) if (section.section === null) section.header = '';
        }
      },
      summarize: async (statistics, path) => ({
        blocks: [`${describeStatistics(statistics, 'Annotated')} Saved ${path}.`],
      }),
    };
    await writeRows(pages, output, { out, force, json, format, signal: options.signal });
  },
});
