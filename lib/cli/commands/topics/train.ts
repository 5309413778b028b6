import { png } from '../../../render/report/options.js';
import { RESULT_FILE_NAME } from '../../../render/topics/paths.js';
import { defineOption } from '../../../runtime/option-metadata.js';
import { trainTopicModelSchema } from '../../../topics/options.js';
import { defineCommand } from '../../command.js';
import { cliPathSchema, config, defineOutOption, force, INPUTS_DESCRIPTION, json } from '../../options.js';
import { printBlocks, printWordListJson } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { assertReplaceable } from '../../overwrite.js';
import { prepareReportOutput, printReportPath } from '../../report-output.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'train a topic model, and list its topics',
  options: {
    model: defineOutOption(cliPathSchema.optional(), 'the model file to write, for topics infer'),
    out: defineOption(
      cliPathSchema.optional(),
      'write a report, with its tables and figures as files, but not the model',
      {
        placeholder: 'directory',
      },
    ),
    png,
    force,
    json,
    config,
    ...trainTopicModelSchema.shape,
  },
  examples: [
    'notes.csv --topics 75 -o notes.topics',
    'notes.csv --topics 25,50,100 --holdout 0.1 --prior pitman-yor --group-by category --out report',
  ],
  async runCommand(inputs, { model: modelPath, out, png, force, json, ...options }) {
    const overwrite = { inputs: [...inputs, options.stopWords], force };
    assertReplaceable(modelPath, OUTPUT_KINDS.topicModel, overwrite);
    const saveReport = prepareReportOutput(out, {
      ...overwrite,
      png,
      resultFileName: RESULT_FILE_NAME,
      signal: options.signal,
    });
    const { trainTopicModel } = await import('../../../topics/train.js');
    const { writeTopicModel } = await import('../../../topics/model.js');
    using model = await trainTopicModel(inputs, options);
    if (modelPath !== undefined) await writeTopicModel(modelPath, model, options);
    const { summary } = model;
    const reportPath = await saveReport?.(
      (await import('../../../render/topics/report.js')).buildTopicDocument(summary),
    );
    if (json) await printWordListJson(summary);
    else
      await printBlocks(
        ...(await import('../../../render/topics/summaries.js')).summarizeTopics(summary, modelPath),
      );
    printReportPath(reportPath);
  },
});
