import { predictSchema } from '../../../classify/options.js';
import { defineCommand } from '../../command.js';
import { writeLabelRows } from '../../label-output.js';
import { config, INPUTS_DESCRIPTION } from '../../options.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { createRowOptions } from '../../write-rows.js';

export const command = defineCommand({
  arguments: { '<model>': 'a classifier from mine train', '<inputs...>': INPUTS_DESCRIPTION },
  summary: "give each note a classifier's probability",
  options: { ...predictSchema.shape, ...createRowOptions('csv'), config },
  examples: ['diabetes.classifier notes.csv -o predictions.csv'],
  async runCommand([model, ...inputs], { out, force, json, format, ...options }) {
    const { iteratePredictionPages } = await import('../../../classify/predict.js');
    const { PREDICTION_LAYOUT } = await import('../../../render/tables/row-layouts.js');
    await writeLabelRows(
      iteratePredictionPages(inputs, { ...options, model }),
      PREDICTION_LAYOUT,
      { ...options, out, force, json, format },
      OUTPUT_KINDS.predictions,
      [model, ...inputs],
    );
  },
});
