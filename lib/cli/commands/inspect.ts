import { inspectSchema } from '../../analysis/inspect/options.js';
import { formatFlag } from '../../runtime/errors.js';
import { defineCommand } from '../command.js';
import { config, INPUTS_DESCRIPTION, json } from '../options.js';
import { printBlocks, printJson } from '../output.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'show the format, columns, categories, sections and unknown headers of notes',
  options: { json, config, ...inspectSchema.shape },
  examples: ['NOTEEVENTS.csv.gz', 'export/ --where "type=Discharge summary"'],
  async runCommand(inputs, { json, ...options }) {
    const { inspect } = await import('../../analysis/inspect/inspect.js');
    const inspection = await inspect(inputs, options);
    if (json) return printJson(inspection);
    await printBlocks(
      ...(await import('../../render/summaries/inspection.js')).summarizeInspection(inspection, formatFlag),
    );
  },
});
