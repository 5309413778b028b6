import { type DatasetKey, spectrumOf } from '../counts/counts.js';
import { listTopWords, type WordCount } from '../counts/listable.js';
import type { PackedDataset } from '../counts/packed.js';
import type { PrivacyRule } from '../counts/privacy.js';
import { addDiagnostics } from '../fit/diagnostics.js';
import { fitInTask } from '../fit/fit.js';
import { fitPitmanYorInTask } from '../fit/pitman-yor.js';
import type { Fit, PitmanYor, Spectrum } from '../fit/types.js';
import { LexitailError } from '../runtime/errors.js';
import type { Task } from '../runtime/task.js';
import type { AnalyzeSettings } from './options.js';
import type { Stability } from './stability/types.js';
import { computeVocabularyCurves, type VocabularyCurves } from './vocabulary/curves.js';
import { describeVocabulary, sumOverWords, type Vocabulary } from './vocabulary/describe.js';

const TOP_WORD_COUNT = 20;
/** Equal to the minimum tail size of the xmin scan. */
const MIN_WORDS_TO_FIT = 10;

export interface DatasetAnalysis extends DatasetKey {
  notes: number;
  /** `tokens` and `types` include the words seen once. */
  tokens: number;
  types: number;
  /** Only words that occur in at least `minSources` sources and, if `commonWordsOnly`, are common. */
  topWords: WordCount[];
  /** Null if there are no words. */
  vocabulary: Vocabulary | null;
  /** Null, with a `reason`, if there are too few words or distinct counts to fit. */
  fit: Fit | null;
  reason?: string;
  pitmanYor: PitmanYor | null;
  /** Only with the option `diagnostics`. */
  curves?: VocabularyCurves;
  /** Only with the option `stability`, for the whole notes of the main variant. */
  stability?: Stability;
}

/** Keeps the input of each data set's `curves` out of its JSON, but available to a report. */
const spectra = new WeakMap<DatasetAnalysis, Spectrum>();

async function tryFitSpectrum(
  task: Task,
  spectrum: Spectrum,
  settings: AnalyzeSettings,
): Promise<Pick<DatasetAnalysis, 'fit' | 'reason'>> {
  const { minCount, xmin, xmax, xminRange } = settings;
  if (sumOverWords(spectrum, (count) => Number(count >= minCount)) < MIN_WORDS_TO_FIT) {
    return { fit: null, reason: `fewer than ${MIN_WORDS_TO_FIT} words have a count of ${minCount} or more` };
  }
  try {
    return { fit: await fitInTask(task, spectrum, settings) };
  } catch (error) {
    if (!(error instanceof LexitailError && error.code === 'TOO_FEW_VALUES')) throw error;
    const range = (xmin ?? xmax ?? xminRange) ? ' in the chosen range' : '';
    return { fit: null, reason: `the words${range} have too few distinct counts` };
  }
}

export async function analyzeDataset(
  task: Task,
  dataset: PackedDataset,
  settings: AnalyzeSettings,
  privacyRule: PrivacyRule,
): Promise<DatasetAnalysis> {
  const { variant, group, section, notes, counts } = dataset;
  const spectrum = spectrumOf(dataset);
  const hasWords = counts.length > 0;
  const [fitOutcome, pitmanYor] = await Promise.all([
    tryFitSpectrum(task, spectrum, settings),
    hasWords ? fitPitmanYorInTask(task, spectrum) : null,
  ]);
  const result: DatasetAnalysis = {
    variant,
    group,
    section,
    notes,
    tokens: sumOverWords(spectrum, (count) => count),
    types: counts.length,
    topWords: listTopWords(dataset, TOP_WORD_COUNT, privacyRule),
    vocabulary: hasWords ? describeVocabulary(spectrum, fitOutcome.fit?.powerLaw.alpha) : null,
    ...fitOutcome,
    pitmanYor: fitOutcome.fit && pitmanYor,
  };
  if (hasWords) spectra.set(result, spectrum);
  return settings.diagnostics ? addDatasetDiagnostics(result) : result;
}

/** Returns a copy of `dataset` with the points of its figures, if they can still be computed. */
export function addDatasetDiagnostics(dataset: DatasetAnalysis): DatasetAnalysis {
  const spectrum = spectra.get(dataset);
  return {
    ...dataset,
    fit: dataset.fit && addDiagnostics(dataset.fit),
    ...(spectrum && { curves: computeVocabularyCurves(spectrum) }),
  };
}
