import { mergeSchema } from '../../counts/options.js';
import { parseOptions } from '../../runtime/options.js';
import { Task } from '../../runtime/task.js';
import { defineCommand } from '../command.js';
import { countsOutputOptions, prepareCountsOutput } from '../counts-output.js';
import { config } from '../options.js';
import { printMessage } from '../output.js';

export const command = defineCommand({
  arguments: { '<files...>': 'counts files made with the same options; - is standard input' },
  summary: 'merge counts files, by summing the counts of each word',
  options: { ...countsOutputOptions, config, ...mergeSchema.shape },
  examples: [
    'shards/*.counts -o all.counts',
    'shards/*.counts --replace-with mon-rerun.counts -o all.counts',
    'all.counts --format csv > words.csv',
  ],
  async runCommand(files, commandOptions) {
    const [options, outputCounts] = prepareCountsOutput(commandOptions, [
      ...files,
      ...(commandOptions.replaceWith ?? []),
    ]);
    const { mergeInTask, listMergeCaveats } = await import('../../counts/merge.js');
    const parsed = parseOptions(mergeSchema, options);
    const counts = await Task.run(parsed, (task) =>
      mergeInTask(task, files, parsed.threads, parsed.replaceWith),
    );
    await outputCounts(counts);
    for (const caveat of listMergeCaveats(counts)) printMessage(caveat);
  },
});
