// The bootstraps resample words. Refitting subsamples of whole notes shows how a fit varies between corpora.

import type { Corpus } from '../../corpus/encode.js';
import { fitInTask } from '../../fit/fit.js';
import type { FitSettings } from '../../fit/options.js';
import { MODELS } from '../../fit/types.js';
import { LexitailError } from '../../runtime/errors.js';
import type { Task } from '../../runtime/task.js';
import { mapConcurrentFits } from '../concurrent-fits.js';
import { sumOverWords } from '../vocabulary/describe.js';
import { estimateFromHalfSamples, SPLIT_COUNT } from './half-sample.js';
import { loadNative, type WordSpectrum } from './native.js';
import type { Spread, Stability, StabilityAtSize, SubsampleFit } from './types.js';

/** The subsample sizes, as fractions of the note count. */
const SUBSAMPLE_FRACTIONS = [1 / 16, 1 / 8, 1 / 4, 1 / 2];

export function computeSpread(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { lowest: sorted[0], median, highest: sorted[sorted.length - 1] };
}

/** Returns one fit, or none if `spectrum` has too few values. */
async function fitSubsample(
  task: Task,
  spectrum: WordSpectrum,
  settings: FitSettings,
): Promise<SubsampleFit[]> {
  try {
    const { powerLaw, ranking } = await fitInTask(task, spectrum, settings);
    return [{ alpha: powerLaw.alpha, xmin: powerLaw.xmin, nTail: powerLaw.nTail, best: ranking[0].model }];
  } catch (error) {
    if (error instanceof LexitailError && error.code === 'TOO_FEW_VALUES') return [];
    throw error;
  }
}

function summarizeFits(noteCount: number, spectra: WordSpectrum[], fits: SubsampleFit[]): StabilityAtSize {
  const tokenCount = spectra.reduce((sum, spectrum) => sum + sumOverWords(spectrum, (count) => count), 0);
  return {
    notes: noteCount,
    tokens: Math.round(tokenCount / spectra.length),
    fits,
    alpha: computeSpread(fits.map(({ alpha }) => alpha)),
    xmin: computeSpread(fits.map(({ xmin }) => xmin)),
    best: MODELS.map((model) => ({
      model,
      share: fits.filter(({ best }) => best === model).length / fits.length,
    }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share),
  };
}

/** Fits seeded subsamples of the corpus's notes, or of the notes of `group`, at several sizes. */
export async function measureStability(
  task: Task,
  corpus: Corpus,
  settings: FitSettings & { subsamples: number },
  group?: number,
): Promise<Stability> {
  const { subsamples, seed, threads } = settings;
  const notes = loadNative().listGroupNotes(corpus.handle, group);
  const sizes = Uint32Array.from(SUBSAMPLE_FRACTIONS, (fraction) => notes.length * fraction).filter(
    (size) => size > 0,
  );
  const total = subsamples * (1 + sizes.length) + 1 + SPLIT_COUNT;
  const spectra = await task.runJob(
    () =>
      loadNative().drawSubsampleSpectra({ corpus: corpus.handle, notes, sizes, subsamples, seed, threads }),
    (done) => ({ phase: 'subsample', done, total }),
  );
  const spectraBySize = [
    ...Array.from(sizes, (_, sizeIndex) =>
      spectra.slice(0, -1).filter((_, i) => i % sizes.length === sizeIndex),
    ),
    spectra.slice(-1),
  ];

  const subsampleSettings = {
    ...settings,
    bootstraps: 0,
    ranking: true,
    diagnostics: false,
    model: undefined,
  };
  const results: StabilityAtSize[] = [];
  let done = subsamples;
  for (const [sizeIndex, spectraAtSize] of spectraBySize.entries()) {
    const outcomes = await mapConcurrentFits(spectraAtSize, threads, async (spectrum, threadsPerFit) => {
      const outcome = await fitSubsample(task, spectrum, { ...subsampleSettings, threads: threadsPerFit });
      task.reportProgress({ phase: 'subsample', done: ++done, total });
      return outcome;
    });
    const fits = outcomes.flat();
    if (fits.length > 0) results.push(summarizeFits(sizes[sizeIndex] ?? notes.length, spectraAtSize, fits));
  }
  const wholeFit = results.find((size) => size.notes === notes.length)?.fits[0];
  const halfSample = wholeFit
    ? await estimateFromHalfSamples(task, { corpus, notes, alpha: wholeFit.alpha }, settings, (splits) => ({
        phase: 'subsample',
        done: done + splits,
        total,
      }))
    : null;
  task.reportProgress({ phase: 'subsample', done: total, total });
  return { subsamples, sizes: results, halfSample };
}
