import { evaluateSchema } from '../../../deid/options.js';
import { defineCommand } from '../../command.js';
import { config, json } from '../../options.js';
import { printBlocks, printJson } from '../../output.js';

export const command = defineCommand({
  arguments: { '<inputs...>': 'JSON Lines of { text, spans: [{ start, end, type }] }; - is standard input' },
  summary: 'measure the precision and recall of de-identification on labelled notes',
  options: { ...evaluateSchema.shape, json, config },
  examples: ['labelled.jsonl', 'held-out.jsonl --model site.model --json'],
  async runCommand(inputs, { json, ...options }) {
    const { evaluateDeidentifier } = await import('../../../deid/evaluate.js');
    const evaluation = await evaluateDeidentifier(inputs, options);
    if (json) return printJson(evaluation);
    const { summarizeDeidEvaluation } = await import('../../../render/summaries/deid.js');
    await printBlocks(...summarizeDeidEvaluation(evaluation));
  },
});
