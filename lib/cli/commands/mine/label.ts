import { caseOptions } from '../../../evaluate/case-options.js';
import { labelSchema } from '../../../labelling/options.js';
import type { LabelCounts } from '../../../render/summaries/labels.js';
import { defineOption, getOptionMetadata } from '../../../runtime/option-metadata.js';
import { flag } from '../../../runtime/options.js';
import { defineCommand, UsageError } from '../../command.js';
import { writeLabelRows } from '../../label-output.js';
import { config, INPUTS_DESCRIPTION } from '../../options.js';
import { printBlocks, printMessage } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { createRowOptions, selectRowFormat } from '../../write-rows.js';

const byMetadata = getOptionMetadata('by', caseOptions.by);

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: "find a lexicon's terms in notes, and label each note by their context",
  options: {
    ...labelSchema.shape,
    ...caseOptions,
    by: defineOption(caseOptions.by.optional(), byMetadata.description, byMetadata),
    ...createRowOptions('csv'),
    mentions: defineOption(flag, 'in CSV, write one line per mention instead of one per note'),
    config,
  },
  examples: [
    'notes.csv --lexicon lexicon.json -o labels.csv',
    'notes.csv --lexicon lexicon.json --category diabetes --keep HADM_ID --format jsonl',
    'notes.csv --lexicon lexicon.json --by SUBJECT_ID --aggregate latest -o patients.csv',
  ],
  async runCommand(inputs, { out, force, json, format, mentions, by, aggregate, dateColumn, ...options }) {
    const { CASE_LAYOUT, MENTION_LAYOUT, NOTE_LAYOUT } = await import(
      '../../../render/tables/row-layouts.js'
    );
    const { describeUnmatchedCategories } = await import('../../../render/summaries/labels.js');
    const output = { ...options, out, force, json, format };
    const paths = [...inputs, options.lexicon];
    let counts: LabelCounts;
    if (by === undefined) {
      if (aggregate ?? dateColumn)
        throw new UsageError('--aggregate and --date-column need --by; name its column');
      const { iterateLabelPages, iterateLabelSummaryPages } = await import('../../../labelling/label.js');
      const destination = [output, OUTPUT_KINDS.labels, paths] as const;
      counts =
        mentions || selectRowFormat(output, 'csv') !== 'csv'
          ? await writeLabelRows(iterateLabelPages(inputs, options), MENTION_LAYOUT, ...destination)
          : await writeLabelRows(iterateLabelSummaryPages(inputs, options), NOTE_LAYOUT, ...destination);
    } else {
      if (mentions) throw new UsageError('--mentions and --by give different rows; specify only one');
      const { iterateCasePages, listCopiedColumns } = await import('../../../evaluate/label-cases.js');
      const pages = iterateCasePages(inputs, { ...options, by, aggregate, dateColumn });
      const keep = listCopiedColumns(options.keep ?? [], by);
      counts = await writeLabelRows(pages, CASE_LAYOUT, { ...output, keep }, OUTPUT_KINDS.labels, paths);
      if (out !== undefined && out !== '-' && !json)
        await printBlocks(`The table counts values of ${by}, not notes.`);
    }
    const warning = describeUnmatchedCategories(counts);
    if (warning) printMessage(warning);
  },
});
