import { importSchema } from '../../../lexicon/options.js';
import { defineCommand } from '../../command.js';
import { json } from '../../options.js';
import { printBlocks, printJson } from '../../output.js';

export const command = defineCommand({
  arguments: { '<list>': 'a file with a term on each line, or a table with a column headed "term"' },
  summary: 'add a plain list of terms to a lexicon',
  options: { ...importSchema.shape, json },
  examples: [
    'diabetes.txt --lexicon lexicon.json',
    'decoys.txt --lexicon lexicon.json --category diabetes --irrelevant',
  ],
  async runCommand([termListPath], { json, lexicon, category, irrelevant }) {
    const { importTerms } = await import('../../../lexicon/import.js');
    const result = await importTerms(termListPath, { lexicon, category, irrelevant });
    if (json) return printJson(result);
    const { summarizeImport } = await import('../../../render/summaries/lexicon.js');
    await printBlocks(...summarizeImport(result, { lexicon, irrelevant }));
  },
});
