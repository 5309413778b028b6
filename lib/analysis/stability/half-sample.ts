// The delete-half jackknife over patients. A half drawn without replacement varies about the whole corpus as much as
// the whole corpus varies about its population, so the spread of the halves needs no scaling.

import type { Corpus } from '../../corpus/encode.js';
import { type FitSettings, toNativeRange } from '../../fit/options.js';
import type { Progress, Task } from '../../runtime/task.js';
import { loadNative } from './native.js';
import type { HalfSampleEstimate } from './types.js';

export const SPLIT_COUNT = 50;
const MIN_PATIENT_COUNT = 10;
const MIN_FITTED_SHARE = 0.9;

/** The 97.5% point of Student's t, by its Cornish–Fisher expansion. The error is below 0.001 from 9 degrees of freedom. */
function computeCriticalT(degreesOfFreedom: number): number {
  return 1.95996 + (2.37227 + (2.8225 + 2.5558 / degreesOfFreedom) / degreesOfFreedom) / degreesOfFreedom;
}

/** `alpha` is the estimate from all of `notes`. */
export async function estimateFromHalfSamples(
  task: Task,
  { corpus, notes, alpha }: { corpus: Corpus; notes: Uint32Array; alpha: number },
  settings: FitSettings,
  toProgress: (splits: number) => Progress,
): Promise<HalfSampleEstimate | null> {
  const { minCount, continuous, seed, threads } = settings;
  const request = {
    corpus: corpus.handle,
    notes,
    minCount,
    discrete: !continuous,
    splits: SPLIT_COUNT,
    seed,
    threads,
  };
  const { patients, fits } = await task.runJob(
    () => loadNative().fitHalfSamples({ ...request, ...toNativeRange(settings, !continuous) }),
    toProgress,
  );
  const halves = fits.alpha.length;
  if (patients < MIN_PATIENT_COUNT || halves < MIN_FITTED_SHARE * 2 * SPLIT_COUNT) return null;
  const mean = fits.alpha.reduce((sum, value) => sum + value, 0) / halves;
  const standardError = Math.sqrt(fits.alpha.reduce((sum, value) => sum + (value - mean) ** 2, 0) / halves);
  const margin = standardError * computeCriticalT(Math.min(patients - 1, SPLIT_COUNT));
  return { patients, halves, standardError, interval: [alpha - margin, alpha + margin] };
}
