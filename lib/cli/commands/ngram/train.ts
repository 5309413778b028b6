import * as z from 'zod';
import { ngramTrainSchema } from '../../../ngram/options.js';
import { defineCommand } from '../../command.js';
import { config, defineOutOption, force, INPUTS_DESCRIPTION, json } from '../../options.js';
import { printBlocks, printJson, printMessage } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { assertReplaceable } from '../../overwrite.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'train a Kneser–Ney language model, and save it as an ARPA file',
  options: {
    out: defineOutOption(
      z.string('a file path, such as model.arpa').min(1),
      'the ARPA file to write, gzipped if its name ends in .gz',
    ),
    force,
    json,
    config,
    ...ngramTrainSchema.shape,
  },
  examples: [
    'notes.csv --order 5 -o notes.arpa',
    'sentences.txt --lines --tokenizer whitespace -o sentences.arpa.gz',
  ],
  async runCommand(inputs, { out, force, json, ...options }) {
    assertReplaceable(out, OUTPUT_KINDS.ngramModel, { inputs: [...inputs, options.stopWords], force });
    const { trainNgramModel } = await import('../../../ngram/train.js');
    const { threads, signal, onProgress } = options;
    const model = await trainNgramModel(inputs, options);
    await model.save(out, { threads, signal, onProgress });

    const { training } = model;
    const { describeDiscountFallback, summarizeNgramTraining } = await import(
      '../../../render/summaries/ngram.js'
    );
    await (json ? printJson(training) : printBlocks(...summarizeNgramTraining(training, out)));
    const fallback = describeDiscountFallback(training);
    if (fallback) printMessage(fallback);
  },
});
