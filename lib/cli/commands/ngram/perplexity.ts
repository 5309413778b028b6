import { perplexitySchema } from '../../../ngram/options.js';
import { defineCommand } from '../../command.js';
import { config, INPUTS_DESCRIPTION, json } from '../../options.js';
import { printBlocks, printJson } from '../../output.js';

export const command = defineCommand({
  arguments: { '<model>': 'an ARPA file, gzipped or not', '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'measure how well a model predicts notes, and each of their sections',
  options: { json, config, ...perplexitySchema.shape },
  examples: ['notes.arpa held-out.csv', 'notes.arpa held-out.csv --group-by category --sections none'],
  async runCommand([model, ...inputs], { json, ...options }) {
    const { perplexity } = await import('../../../ngram/perplexity.js');
    const result = await perplexity(model, inputs, options);
    if (json) return printJson(result);
    await printBlocks(...(await import('../../../render/summaries/ngram.js')).summarizePerplexity(result));
  },
});
