import { trainSchema } from '../../../deid/options.js';
import { formatCount } from '../../../runtime/number-format.js';
import { defineCommand } from '../../command.js';
import { cliPathSchema, config, defineOutOption, force, json } from '../../options.js';
import { printBlocks, printJson } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { assertReplaceable } from '../../overwrite.js';

export const command = defineCommand({
  arguments: { '<inputs...>': 'JSON Lines of { text, spans: [{ start, end, type }] }; - is standard input' },
  summary: 'train a model for a site or a language on labelled notes',
  options: {
    out: defineOutOption(cliPathSchema, 'the model file to write'),
    ...trainSchema.shape,
    force,
    json,
    config,
  },
  examples: ['labelled.jsonl -o site.model'],
  async runCommand(inputs, { out, force, json, ...options }) {
    assertReplaceable(out, OUTPUT_KINDS.deidentifier, { inputs, force });
    const { trainDeidentifier, writeDeidentifier } = await import('../../../deid/index.js');
    using model = await trainDeidentifier(inputs, options);
    await writeDeidentifier(out, model, options);
    const { language, types } = model;
    if (json) return printJson({ language, types });
    const { formatLanguageName } = await import('../../../text/language.js');
    const languageName = language ? formatLanguageName(language) : 'an unidentified language';
    await printBlocks(
      `Trained a model for ${languageName} with ${formatCount(types.length, 'type')}. Saved ${out}.`,
    );
  },
});
