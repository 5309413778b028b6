import { type Corpus, CorpusSink, type EncodeRequest } from '../corpus/encode.js';
import { type CorpusOptions, toSelectionSettings } from '../ingest/options.js';
import { Selection } from '../ingest/selection.js';
import { createEmptyStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import type { Task } from '../runtime/task.js';
import { type AnnotatedBlock, annotateNotes } from './annotate-notes.js';

/** Encodes a corpus and, in the same pass, gives `onBlock` the id of each note, and its text if requested. */
export async function encodeCorpusWithIds(
  task: Task,
  source: Source,
  options: CorpusOptions & { idColumn?: string },
  { includesText, ...request }: EncodeRequest & { includesText?: boolean },
  onBlock: (block: AnnotatedBlock) => void,
): Promise<Corpus> {
  const selection = new Selection(toSelectionSettings(options));
  using sink = new CorpusSink(task, options.threads, request);
  const selectPassthrough = () => ({ idColumn: options.idColumn, columns: [] });
  let statistics = createEmptyStatistics();
  for await (const block of annotateNotes(task, source, options, {
    selection,
    scan: sink.scan,
    sinks: [sink],
    selectPassthrough,
    includesText,
  })) {
    onBlock(block);
    statistics = block.statistics;
  }
  return await sink.buildCorpus(selection, statistics);
}
