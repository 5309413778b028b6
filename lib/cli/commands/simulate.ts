import * as z from 'zod';
import { drawSchema, modelNameSchema, streamedDrawCountSchema, supportSchema } from '../../fit/options.js';
import { MODELS, type ModelName } from '../../fit/types.js';
import { formatFlag } from '../../runtime/errors.js';
import { defineOption } from '../../runtime/option-metadata.js';
import { defineCommand, UsageError } from '../command.js';
import { cliPathSchema, force, json, streamOut } from '../options.js';
import { writeOutput } from '../output.js';
import { OUTPUT_KINDS } from '../output-kinds.js';
import { resolveTextOutput } from '../overwrite.js';

const DEFAULT_MODEL = 'power-law';

const drawCountOption = defineOption(streamedDrawCountSchema.default(1000), 'the number of values', {
  shortName: 'n',
});

function defineParameter(description: string): z.ZodOptional<z.ZodNumber> {
  return defineOption(z.number('a finite number').optional(), description, { group: 'Parameters' });
}

const parameterOptions = {
  alpha: defineParameter('the exponent of power-law, truncated-power-law, zipf-mandelbrot and yule-simon'),
  lambda: defineParameter('the rate of exponential, truncated-power-law and stretched-exponential'),
  mu: defineParameter('the mean of ln x in lognormal; requires --sigma'),
  sigma: defineParameter('the standard deviation of ln x in lognormal'),
  a: defineParameter('with --b, an alternative to --mu and --sigma, as fit reports it'),
  b: defineParameter('with --a, an alternative to --mu and --sigma'),
  beta: defineParameter('the exponent of stretched-exponential'),
  c: defineParameter('an alternative to --lambda in stretched-exponential, as fit reports it'),
  alpha1: defineParameter('the exponent of two-regime up to the breakpoint'),
  alpha2: defineParameter('the exponent of two-regime above the breakpoint'),
  breakpoint: defineParameter('the value at which the exponent of two-regime changes'),
  q: defineParameter('the shift of zipf-mandelbrot'),
};

export const command = defineCommand({
  arguments: { '[model]': `${MODELS.join(', ')} (default: ${DEFAULT_MODEL})` },
  summary: 'draw random values from a distribution, or write synthetic notes',
  options: {
    n: drawCountOption,
    model: defineOption(modelNameSchema.optional(), 'the model, as an alternative to the argument'),
    from: defineOption(
      cliPathSchema.optional(),
      'read the law from the output of fit --json: the named model, or else the best',
      { placeholder: 'file' },
    ),
    ...supportSchema.shape,
    out: streamOut,
    force,
    json: defineOption(json, 'write a JSON array, not one value per line'),
    ...drawSchema.shape,
    ...parameterOptions,
  },
  examples: [
    'power-law --alpha 2 --xmin 5 -n 10000',
    'two-regime --alpha1 1.4 --alpha2 2.05 --breakpoint 150 -n 50000 | lexitail fit -',
    '--from fit.json -n 1000000 -o draws.txt',
  ],
  async runCommand(
    [modelArgument],
    { model: modelFlag, from, n, out, force, json, seed, threads, signal, onProgress, ...modelOptions },
  ) {
    const model = (modelArgument as ModelName | undefined) ?? modelFlag;
    if (modelArgument && modelFlag && modelArgument !== modelFlag)
      throw new UsageError(
        `the model argument (${modelArgument}) conflicts with --model ${modelFlag}; omit one of them`,
      );
    const [firstModelOption] = Object.keys(modelOptions);
    if (from && firstModelOption)
      throw new UsageError(
        `--from cannot be combined with ${formatFlag(firstModelOption)}; omit one of them`,
      );
    const path = resolveTextOutput(out, ['.csv', '.tsv', '.json', '.jsonl'], OUTPUT_KINDS.draws, {
      inputs: [from],
      force,
    });
    const { distribution } = await import('../../fit/distribution.js');
    const { readLaw } = await import('../../fit/read-law.js');
    const { encodeValues } = await import('../../render/tables/simulation.js');
    const { xmin, xmax, continuous, ...parameters } = modelOptions;
    const sampler = from
      ? distribution(await readLaw(from, model))
      : distribution(model ?? DEFAULT_MODEL, parameters, { xmin, xmax, continuous });
    const text = encodeValues(
      sampler.drawBatches(drawCountOption.parse(n), {
        seed,
        threads,
        signal,
        onProgress: path ? onProgress : undefined,
      }),
      json ? 'json' : 'lines',
    );
    await writeOutput(path, text, { signal });
  },
});
