import { similarSchema } from '../../../embedding/options.js';
import { defineCommand } from '../../command.js';
import { json } from '../../options.js';
import { printBlocks, printJson, printMessage } from '../../output.js';

export const command = defineCommand({
  arguments: {
    '<model>': "a model from mine embed, or any in word2vec's binary or text format",
    '<terms...>': 'words, or phrases in quotes; several are averaged',
  },
  summary: 'list the terms that the notes use like a given one, and its spelling variants',
  options: { json, ...similarSchema.shape },
  examples: ['model.bin diabetes', 'model.bin "heart failure" chf --top 20'],
  async runCommand([model, ...terms], { json, ...options }) {
    const { similar } = await import('../../../embedding/similar.js');
    const result = await similar(model, terms, options);
    const { buildSimilarTermsTable, describeHiddenTerms } = await import(
      '../../../render/summaries/embedding.js'
    );
    await (json ? printJson(result) : printBlocks(buildSimilarTermsTable(result)));
    const hint = describeHiddenTerms(result);
    if (hint) printMessage(hint);
  },
});
