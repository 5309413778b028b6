import { mkdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { planSchema, type RateOptions, rateSchema } from '../../plan/options.js';
import type { Plan } from '../../plan/types.js';
import { createOptionError } from '../../runtime/arguments.js';
import { wrapFileErrors } from '../../runtime/errors.js';
import { defineOption } from '../../runtime/option-metadata.js';
import { type CommandOptions, defineCommand, UsageError } from '../command.js';
import { cliPathSchema, config, defineOutOption, force, INPUTS_DESCRIPTION, json } from '../options.js';
import { printBlocks, printJson, printMessage, printWordListJson, writeStdout } from '../output.js';
import { OUTPUT_KINDS } from '../output-kinds.js';
import { assertReplaceable } from '../overwrite.js';

const planCommandOptions = {
  rate: defineOption(
    rateSchema.shape.rate.optional(),
    "plan without notes, from a term's occurrences per note",
    { placeholder: 'r' },
  ),
  ...planSchema.shape,
  out: defineOutOption(
    cliPathSchema.optional(),
    'plot capture probability against notes, to an SVG file or in a directory',
    'path',
  ),
  force,
  json,
  config,
};
type PlanCommandOptions = CommandOptions<typeof planCommandOptions>;

function getFigurePath(out: string): string {
  return extname(out) === '' ? join(out, 'capture.svg') : out;
}

async function saveFigure(
  planOrRate: Plan | RateOptions,
  { out, signal }: PlanCommandOptions,
): Promise<void> {
  if (out === undefined) return;
  const { drawPlan } = await import('../../render/figures/draw-plan.js');
  const { writeAtomically } = await import('../../runtime/atomic-file.js');
  const path = getFigurePath(out);
  if (path !== out) await wrapFileErrors('write', out, () => mkdir(out, { recursive: true }));
  await writeAtomically(path, await drawPlan(planOrRate), { signal });
  printMessage(`Saved ${path}.`);
}

async function runRatePlan(rate: number, commandOptions: PlanCommandOptions): Promise<void> {
  const options = { rate, probability: commandOptions.probability, atLeast: commandOptions.atLeast };
  const result = (await import('../../plan/rate.js')).planFromRate(options);
  await saveFigure(options, commandOptions);
  await (commandOptions.json
    ? printJson(result)
    : writeStdout(`${(await import('../../render/summaries/plan.js')).describeRate(options)}\n`));
}

async function runCorpusPlan(inputs: string[], commandOptions: PlanCommandOptions): Promise<void> {
  const { out, force, json, ...options } = commandOptions;
  const result = await (await import('../../plan/plan.js')).plan(inputs, options);
  await saveFigure(result, commandOptions);
  await (json
    ? printWordListJson(result)
    : printBlocks(...(await import('../../render/summaries/plan.js')).summarizePlan(result)));
}

export const command = defineCommand({
  arguments: { '[inputs...]': INPUTS_DESCRIPTION },
  summary: "compute how many notes must be read to capture a lexicon's terms",
  options: planCommandOptions,
  examples: [
    '--rate 0.1 --probability 0.95',
    'notes.csv --terms lexicon.txt --at-least 5 --out capture.svg',
    'notes.csv --method juckett --min-length 4 --stop-words spacy',
  ],
  async runCommand(inputs, commandOptions) {
    const { rate, terms, stopWords, out, force } = commandOptions;
    if (out !== undefined && !/\.svg$/i.test(out) && extname(out) !== '')
      throw createOptionError('out', 'a .svg file or a directory', out);
    assertReplaceable(out && getFigurePath(out), OUTPUT_KINDS.planFigure, {
      inputs: [...inputs, terms, stopWords],
      force,
      createdDirectory: out && getFigurePath(out) !== out ? out : undefined,
    });
    if (rate === undefined) {
      if (inputs.length === 0) throw new UsageError('no input specified; pass input files or --rate');
      return runCorpusPlan(inputs, commandOptions);
    }
    if (inputs.length > 0 || terms !== undefined)
      throw new UsageError('--rate cannot be combined with input files or --terms; omit one of them');
    return runRatePlan(rate, commandOptions);
  },
});
