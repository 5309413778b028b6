// From whatever `analyze` was given to counts.

import { type Corpus, CorpusSink } from '../corpus/encode.js';
import { CountSink } from '../counts/count.js';
import { type Counts, isCounts } from '../counts/counts.js';
import { mergeInTask } from '../counts/merge.js';
import { assertNoNoteOptions, countingOptions } from '../counts/options.js';
import type { PackedCounts } from '../counts/packed.js';
import { isCountsFile } from '../counts/read-file.js';
import { runPipeline } from '../ingest/pipeline.js';
import { getSourcePaths, type Source } from '../io/source.js';
import { OptionError } from '../runtime/errors.js';
import type { Task } from '../runtime/task.js';
import { createVariant } from '../text/variants.js';
import type { AnalyzeOptions, AnalyzeSettings } from './options.js';

export interface LoadedCounts {
  counts: PackedCounts;
  /** Only for `stability`, which draws whole notes. */
  corpus?: Corpus;
  /** Only if the notes were read. */
  nearDuplicateShare?: number;
}

/** Makes one pass, since `source` may be a stream. */
async function readNotes(task: Task, source: Source, settings: AnalyzeSettings): Promise<LoadedCounts> {
  using countSink = new CountSink(task, settings);
  using corpusSink = settings.stability
    ? new CorpusSink(task, settings.threads, { tokenizer: createVariant(settings) })
    : undefined;
  const { selection, scan } = countSink;
  const result = await runPipeline(task, source, settings, {
    selection,
    scan,
    sinks: corpusSink ? [countSink, corpusSink] : [countSink],
    estimatesNearDuplicates: true,
  });
  return {
    counts: await countSink.buildCounts(result),
    corpus: await corpusSink?.buildCorpus(selection, result.statistics),
    nearDuplicateShare: result.nearDuplicateShare,
  };
}

export async function loadCounts(
  task: Task,
  source: Source | Counts,
  given: AnalyzeOptions,
  settings: AnalyzeSettings,
): Promise<LoadedCounts> {
  const paths = getSourcePaths(source);
  const parts = isCounts(source) ? [source] : paths && (await isCountsFile(paths[0])) ? paths : undefined;
  if (!parts) return readNotes(task, source as Source, settings);

  if (settings.stability)
    throw new OptionError('stability', 'draws whole notes, so it needs the notes and not their counts');
  assertNoNoteOptions(given, countingOptions);
  const counts = await mergeInTask(task, parts, settings.threads);
  return { counts: given.patientColumn === false ? { ...counts, hasUnknownPatients: false } : counts };
}
