import { countSchema } from '../../counts/options.js';
import { parseOptions } from '../../runtime/options.js';
import { Task } from '../../runtime/task.js';
import { defineCommand } from '../command.js';
import { countsOutputOptions, prepareCountsOutput } from '../counts-output.js';
import { config, INPUTS_DESCRIPTION } from '../options.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'count the words of the whole notes and of each section',
  options: { ...countsOutputOptions, config, ...countSchema.shape },
  examples: [
    'NOTEEVENTS.csv.gz --where "category=Discharge summary" -o discharge.counts',
    'notes.jsonl --format csv > words.csv',
    'notes/ --format spectrum --section allergies',
  ],
  async runCommand(inputs, commandOptions) {
    const [options, outputCounts] = prepareCountsOutput(commandOptions, [
      ...inputs,
      commandOptions.stopWords,
    ]);
    const { countInTask } = await import('../../counts/count.js');
    const parsed = parseOptions(countSchema, options);
    await outputCounts(await Task.run(parsed, (task) => countInTask(task, inputs, parsed)));
  },
});
