import { suggestSchema } from '../../../embedding/suggest-options.js';
import { defineCommand } from '../../command.js';
import { config, json } from '../../options.js';
import { printBlocks, printJson } from '../../output.js';

export const command = defineCommand({
  arguments: {
    '<articles...>': 'public articles about the term: text files, directories, or rows of a table',
  },
  summary: 'suggest terms for a lexicon from public articles about a condition',
  options: { ...suggestSchema.shape, json, config },
  examples: ['articles/ --term diabetes --model model.bin --lexicon lexicon.json'],
  async runCommand(articles, { json, ...options }) {
    const { suggestTerms } = await import('../../../embedding/suggest.js');
    const result = await suggestTerms(articles, options);
    if (json) return printJson(result);
    const { buildSuggestedTermsTable } = await import('../../../render/summaries/embedding.js');
    await printBlocks(buildSuggestedTermsTable(result, options.lexicon));
  },
});
