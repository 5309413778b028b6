import { generateSchema } from '../../../ngram/options.js';
import { defineCommand } from '../../command.js';
import { config, json } from '../../options.js';
import { printJson, writeStdout } from '../../output.js';

export const command = defineCommand({
  arguments: { '<model>': 'an ARPA file, gzipped or not' },
  summary: 'generate text from a model, one note per line; it can repeat passages of the real notes',
  options: { ...generateSchema.shape, json, config },
  examples: ['notes.arpa', 'notes.arpa --prompt "the patient" --notes 3 --max-words 20 --seed 7'],
  async runCommand([model], { json, ...options }) {
    const { generateNotes } = await import('../../../ngram/generate.js');
    const notes = await generateNotes(model, options);
    await (json ? printJson(notes) : writeStdout(`${notes.join('\n')}\n`));
  },
});
