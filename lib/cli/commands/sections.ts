import { SECTION_COLUMNS, sectionRowsSchema } from '../../analysis/inspect/options.js';
import type { SectionRow } from '../../analysis/inspect/section-rows.js';
import type { CsvCell } from '../../render/tables/csv.js';
import { formatCount } from '../../runtime/number-format.js';
import { defineCommand } from '../command.js';
import { config, INPUTS_DESCRIPTION } from '../options.js';
import { OUTPUT_KINDS } from '../output-kinds.js';
import { createRowOptions, type RowOutput, writeRows } from '../write-rows.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'list the sections of each note, with their offsets',
  options: { ...sectionRowsSchema.shape, ...createRowOptions('csv'), config },
  examples: [
    'notes.csv -o sections.csv',
    'notes.csv --sections "social history" --include-text -o social.jsonl',
  ],
  async runCommand(inputs, { out, force, json, format, ...options }) {
    const { iterateSectionPages } = await import('../../analysis/inspect/section-rows.js');
    const { describeStatistics } = await import('../../render/summaries/statistics.js');
    const keep = options.keep?.map((name) => name.trim()) ?? [];
    const columns = [...SECTION_COLUMNS, ...(options.includeText ? ['text'] : []), ...keep];
    let sectionCount = 0;
    const output: RowOutput<SectionRow> = {
      layout: {
        listColumns: () => columns,
        listLines: (row) => [columns.map((column) => row[column] as CsvCell)],
      },
      defaultFormat: 'csv',
      kind: OUTPUT_KINDS.sections,
      inputs,
      onRows(rows) {
        sectionCount += rows.length;
      },
      summarize: async (statistics, path) => ({
        blocks: [
          `${describeStatistics(statistics, 'Scanned')} Saved ${formatCount(sectionCount, 'section')} to ${path}.`,
        ],
        json: { sections: sectionCount },
      }),
    };
    const flags = { out, force, json, format, signal: options.signal };
    await writeRows(iterateSectionPages(inputs, options), output, flags);
  },
});
