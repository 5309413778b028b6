import { tokensSchema } from '../../text/options.js';
import { defineCommand } from '../command.js';
import { config, json } from '../options.js';
import { printJson, writeStdout } from '../output.js';

export const command = defineCommand({
  arguments: { '<text...>': 'the text to split' },
  summary: 'show how a piece of text is split into words',
  options: { json, config, ...tokensSchema.shape },
  examples: ['"Pt s/p CABG x3, BP 120/80"', '--tokenizer words "HbA1c>6.5"'],
  async runCommand(text, { json, tokenizer, lemmatize, stopWords }) {
    const { tokens } = await import('../../text/tokens.js');
    const words = tokens(text.join(' '), { tokenizer, lemmatize, stopWords });
    await (json ? printJson(words) : writeStdout(`${words.join(' ')}\n`));
  },
});
