import { exploreSchema } from '../../../explorer/options.js';
import { defineCommand } from '../../command.js';
import { config, json } from '../../options.js';
import { printJson, writeStdout } from '../../output.js';

export const command = defineCommand({
  arguments: { '<model>': 'a model from mine embed' },
  summary: 'build a lexicon and review its labels, on a local web page',
  options: { ...exploreSchema.shape, json, config },
  examples: [
    'model.bin --lexicon lexicon.json --notes notes.csv',
    'model.bin --lexicon lexicon.json --notes NOTEEVENTS.csv.gz --sample 50000 --port 8040',
  ],
  async runCommand([model], { json, ...options }) {
    const { explore } = await import('../../../explorer/explore.js');
    const { url, notes } = await explore(model, options);
    if (json) return printJson({ url, notes });
    const { describeExplorer } = await import('../../../render/summaries/lexicon.js');
    await writeStdout(`${describeExplorer(url, notes, options.lexicon)}\n`);
  },
});
