import type { Corpus } from '../corpus/encode.js';
import type { CountSettings, Counts } from '../counts/counts.js';
import { createCountsPrivacyRule, listPublicGroups } from '../counts/listable.js';
import { listMergeCaveats } from '../counts/merge.js';
import type { PackedCounts } from '../counts/packed.js';
import type { PrivacyRule } from '../counts/privacy.js';
import { countReplicates } from '../fit/options.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { VERSION } from '../runtime/version.js';
import { mapConcurrentFits } from './concurrent-fits.js';
import { analyzeDataset, type DatasetAnalysis } from './dataset.js';
import { listAnalysisFindings } from './findings/findings.js';
import type { Finding } from './findings/types.js';
import { loadCounts } from './load-counts.js';
import { type AnalyzeOptions, type AnalyzeSettings, analyzeSchema } from './options.js';
import { measureStability } from './stability/stability.js';

export interface Analysis {
  /** The lexitail version. */
  version: string;
  settings: CountSettings & {
    minCount: number;
    minSources: number;
    bootstraps: number;
    seed: number;
    continuous: boolean;
    xmin: number | null;
    xmax: number | null;
    xminRange: number[] | null;
  };
  notes: IngestStatistics;
  /**
   * A low estimate of the share of the distinct notes that `dedupeNear` would drop. Absent if none was found, and for
   * counts, which allow no estimate.
   */
  nearDuplicateShare?: number;
  /** The limitations that result from merging the counts from shards. */
  caveats: string[];
  /** Whether only common words are listed, because the patients could not be distinguished. */
  commonWordsOnly: boolean;
  /** The groups that a report may name. It numbers the others. */
  publicGroups: string[];
  /** The claims that the result supports, in reading order. Many data sets are summarized. */
  findings: Finding[];
  datasets: DatasetAnalysis[];
}

function analyzeDatasets(
  task: Task,
  { datasets }: PackedCounts,
  settings: AnalyzeSettings,
  privacyRule: PrivacyRule,
): Promise<DatasetAnalysis[]> {
  const replicatesPerDataset = countReplicates(settings);
  let done = 0;
  return mapConcurrentFits(datasets, settings.threads, async (dataset, threads) => {
    let datasetDone = 0;
    const updateProgress = (completed: number): void => {
      done += completed - datasetDone;
      if (completed > datasetDone)
        task.reportProgress({ phase: 'fit', done, total: replicatesPerDataset * datasets.length });
      datasetDone = completed;
    };
    const subtask = new Task({
      signal: task.signal,
      onProgress: settings.onProgress && ((progress) => updateProgress(progress.done)),
    });
    const result = await analyzeDataset(subtask, dataset, { ...settings, threads }, privacyRule);
    updateProgress(replicatesPerDataset);
    await task.yieldToEventLoop();
    return result;
  });
}

async function addStability(
  task: Task,
  datasets: DatasetAnalysis[],
  corpus: Corpus,
  settings: AnalyzeSettings,
): Promise<void> {
  for (const dataset of datasets) {
    if (dataset.variant !== 'main' || dataset.section !== 'all' || !dataset.fit) continue;
    const group = dataset.group === null ? undefined : corpus.groups.indexOf(dataset.group);
    dataset.stability = await measureStability(task, corpus, settings, group);
  }
}

/** Counts the words of `source`, unless it is already counts, and tests Zipf's law on the whole notes and on each section. */
export async function analyze(source: Source | Counts, options: AnalyzeOptions = {}): Promise<Analysis> {
  const settings = parseOptions(analyzeSchema, options);
  return Task.run(settings, async (task) => {
    const { counts, corpus, nearDuplicateShare } = await loadCounts(task, source, options, settings);
    using _corpusHandle = corpus?.handle;
    if (counts.datasets.length === 0)
      throw new LexitailError(
        'NO_NOTES',
        'the counts contain no data sets; check that the shards contain notes',
      );
    const privacyRule = createCountsPrivacyRule(counts, settings.minSources);
    const datasets = await analyzeDatasets(task, counts, settings, privacyRule);
    if (corpus) await addStability(task, datasets, corpus, settings);
    const {
      minCount,
      minSources,
      bootstraps,
      seed,
      continuous,
      xmin = null,
      xmax = null,
      xminRange = null,
    } = settings;
    const analysis: Analysis = {
      version: VERSION,
      settings: {
        ...counts.settings,
        minCount,
        minSources,
        bootstraps,
        seed,
        continuous,
        xmin,
        xmax,
        xminRange,
      },
      notes: counts.notes,
      ...(nearDuplicateShare ? { nearDuplicateShare } : {}),
      caveats: listMergeCaveats(counts),
      commonWordsOnly: privacyRule.commonWordsOnly,
      publicGroups: listPublicGroups(counts, privacyRule),
      findings: [],
      datasets,
    };
    return { ...analysis, findings: listAnalysisFindings(analysis) };
  });
}
