import { embedSchema } from '../../../embedding/options.js';
import { defineCommand } from '../../command.js';
import { config, force, INPUTS_DESCRIPTION, json } from '../../options.js';
import { printBlocks, printJson, printMessage } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { assertReplaceable } from '../../overwrite.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'find the phrases of notes, and train a vector for each word and phrase',
  options: { ...embedSchema.shape, force, json, config },
  examples: ['notes.csv -o model.bin', 'notes.csv -o model.bin --threads 1 --seed 7 --min-count 3'],
  async runCommand(inputs, { force, json, ...options }) {
    const { embed } = await import('../../../embedding/embed.js');
    const { getSidecarPath } = await import('../../../embedding/sidecar.js');
    const overwriteOptions = { inputs: [...inputs, options.stopWords], force };
    const sidecarPath = getSidecarPath(options.out);
    const { vectors, sidecar } = OUTPUT_KINDS;
    // Only the sidecar distinguishes a model from another program's, which has the same format.
    const matchesFile = (path: string) => vectors.matchesFile(path) && sidecar.matchesFile(sidecarPath);
    assertReplaceable(options.out, { ...vectors, matchesFile }, overwriteOptions);
    assertReplaceable(sidecarPath, sidecar, overwriteOptions);
    const result = await embed(inputs, options);
    if (json) return printJson(result);
    const { describeEmbedding, describeSmallCorpus } = await import('../../../render/summaries/embedding.js');
    await printBlocks(describeEmbedding(result, sidecarPath));
    const warning = describeSmallCorpus(result);
    if (warning) printMessage(warning);
  },
});
