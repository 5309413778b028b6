import { LexitailError } from '../runtime/errors.js';
import { getMemoryBudget } from '../runtime/memory.js';
import { formatCount } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { type Progress, Task } from '../runtime/task.js';
import { decodeFitResult } from './decode-result.js';
import { addDiagnostics, deferDiagnostics } from './diagnostics.js';
import { loadNative } from './native.js';
import {
  countReplicates,
  type FitOptions,
  type FitSettings,
  fitSchema,
  toNativeRange,
  validateOptionCombination,
} from './options.js';
import { toFiniteOrNull } from './parameters.js';
import { buildFitResult } from './result.js';
import { type Data, prepareSample } from './sample.js';
import type { Fit } from './types.js';

/** Up to this sample size, querying the available memory would take longer than the fit. */
const MEMORY_CHECK_THRESHOLD = 100_000;

export async function fitInTask(task: Task, data: Data, settings: FitSettings): Promise<Fit> {
  const { bootstraps, model, ranking, diagnostics, seed, threads } = settings;
  const sample = await prepareSample(data, task, settings.minCount, settings.xmax);
  const { values, counts } = sample;
  const discrete = sample.hasOnlyIntegers && !settings.continuous;
  validateOptionCombination(settings, discrete);
  const droppedCount = sample.dropped.belowMinCount + sample.dropped.aboveXmax;
  if (droppedCount > 0 && values.every((value) => value === values[0])) {
    throw new LexitailError('TOO_FEW_VALUES', (formatOption) => {
      const limits = [
        sample.dropped.belowMinCount > 0 && formatOption('minCount', settings.minCount),
        sample.dropped.aboveXmax > 0 && formatOption('xmax', settings.xmax),
      ]
        .filter(Boolean)
        .join(' and ');
      return `fewer than two distinct values remain after dropping ${formatCount(droppedCount, 'observation')} for ${limits}; widen the range`;
    });
  }
  const range = toNativeRange(settings, discrete);
  const request = {
    values,
    counts,
    discrete,
    ...range,
    model,
    ranking,
    bootstraps,
    seed,
    threads,
    memory: sample.n > MEMORY_CHECK_THRESHOLD ? getMemoryBudget() : Number.POSITIVE_INFINITY,
  };

  const replicateCount = countReplicates(settings);
  const toProgress = (done: number): Progress => ({ phase: 'fit', done, total: replicateCount });
  const encodedResult = await task.runJob(
    () => loadNative().fitModels(request),
    replicateCount > 0 ? toProgress : undefined,
  );
  if (replicateCount > 0) task.reportProgress(toProgress(replicateCount));
  const nativeResult = decodeFitResult(encodedResult);
  const result = buildFitResult(nativeResult, sample, { xmax: toFiniteOrNull(range.xmax), discrete });
  deferDiagnostics(result, nativeResult);
  return diagnostics ? addDiagnostics(result) : result;
}

/**
 * Fits a power law by the method of Clauset, Shalizi and Newman, tests it, compares it with four rivals on its
 * tail, ranks every model on all the data, and tests the best.
 */
export async function fit(data: Data, options?: FitOptions): Promise<Fit> {
  const settings = parseOptions(fitSchema, options);
  return Task.run(settings, (task) => fitInTask(task, data, settings));
}
