import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { loadNative } from './native.js';
import { type PitmanYorOptions, pitmanYorSchema } from './options.js';
import { type Data, prepareSample } from './sample.js';
import type { PitmanYor } from './types.js';

/** Returns null if there is only one word, or if every count is 1. */
export async function fitPitmanYorInTask(task: Task, wordCounts: Data): Promise<PitmanYor | null> {
  const { values, counts, hasOnlyIntegers } = await prepareSample(wordCounts, task);
  if (!hasOnlyIntegers) {
    const received = values.find((value) => !Number.isInteger(value));
    throw createArgumentError('the word counts for Pitman–Yor', 'integers', received, 'BAD_VALUE');
  }
  const fit = await task.runJob(() =>
    loadNative().fitPitmanYor({ values, counts, discrete: true, xmax: Number.POSITIVE_INFINITY }),
  );
  if (!fit) return null;
  const { discount, concentration, logLikelihood, discountInterval, concentrationInterval } = fit;
  return {
    discount,
    concentration,
    logLikelihood,
    intervals: {
      discount: [discountInterval[0], discountInterval[1]],
      concentration: [concentrationInterval[0], concentrationInterval[1]],
    },
  };
}

/** Fits the Pitman–Yor process to `wordCounts`, which must include the words with a count of 1. */
export async function pitmanYor(wordCounts: Data, options?: PitmanYorOptions): Promise<PitmanYor> {
  const fit = await Task.run(parseOptions(pitmanYorSchema, options), (task) =>
    fitPitmanYorInTask(task, wordCounts),
  );
  if (fit) return fit;
  throw new LexitailError(
    'TOO_FEW_VALUES',
    'Pitman–Yor requires at least 2 word counts, and at least one greater than 1; use a larger corpus',
  );
}
