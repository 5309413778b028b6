import { trainSchema } from '../../../classify/options.js';
import { defineCommand } from '../../command.js';
import { cliPathSchema, config, defineOutOption, force, INPUTS_DESCRIPTION, json } from '../../options.js';
import { printBlocks, printWordListJson } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { assertReplaceable } from '../../overwrite.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: "train a classifier on a lexicon's labels, or on a column of labels",
  options: {
    out: defineOutOption(cliPathSchema, 'the classifier file to write'),
    ...trainSchema.shape,
    force,
    json,
    config,
  },
  examples: [
    'notes.csv --lexicon lexicon.json --category diabetes -o diabetes.classifier',
    'reviewed.csv --label-column DIABETES -o diabetes.classifier',
    'notes.csv --label-column READMITTED --learner svm --features words,topics --covariate AGE -o readmission.classifier',
  ],
  async runCommand(inputs, { out, force, json, ...options }) {
    assertReplaceable(out, OUTPUT_KINDS.classifier, { inputs: [...inputs, options.lexicon], force });
    const { train, writeClassifier } = await import('../../../classify/index.js');
    const { classifier, training } = await train(inputs, options);
    await writeClassifier(out, classifier, options);
    if (json) return printWordListJson(training);
    const { summarizeClassifierTraining } = await import('../../../render/summaries/classifier.js');
    await printBlocks(...summarizeClassifierTraining(training, out));
  },
});
