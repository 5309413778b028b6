import { evaluateSchema } from '../../../evaluate/options.js';
import { defineCommand, UsageError } from '../../command.js';
import { cliPathSchema, config, defineOutOption, force, json } from '../../options.js';
import { printBlocks, printJson, writeOutput } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { resolveTextOutput } from '../../overwrite.js';

export const command = defineCommand({
  arguments: { '<labels>': 'the output of mine label or mine predict, or any table; - is standard input' },
  summary: 'compare labels with a gold standard, with another column, or with coded diagnoses',
  options: {
    ...evaluateSchema.shape,
    out: defineOutOption(
      cliPathSchema.optional(),
      'save the id of every disagreement, as CSV; - is standard output',
    ),
    force,
    json,
    config,
  },
  examples: [
    'labels.csv --gold reviewed.csv --gold-column DIABETES',
    'review.csv --gold-column gold',
    'labels.csv --coded DIAGNOSES_ICD.csv --by HADM_ID --code-column ICD9_CODE --codes "250.*,V58.67"',
    'reviewed.csv --column first_reviewer --gold-column second_reviewer',
  ],
  async runCommand([labels], { out, force, json, ...options }) {
    if (out === '-' && json)
      throw new UsageError('-o - and --json both write to standard output; specify only one');
    const path = resolveTextOutput(out, ['.csv'], OUTPUT_KINDS.disagreements, {
      inputs: [labels, options.gold, options.coded],
      force,
    });
    const { evaluate } = await import('../../../evaluate/evaluate.js');
    const { formatDisagreementsCsv, summarizeEvaluation } = await import(
      '../../../render/summaries/evaluation.js'
    );
    const evaluation = await evaluate(labels, options);
    if (out !== undefined)
      await writeOutput(path, formatDisagreementsCsv(evaluation), {
        sensitive: true,
        signal: options.signal,
      });
    if (out === '-') return;
    await (json ? printJson(evaluation) : printBlocks(...summarizeEvaluation(evaluation)));
  },
});
