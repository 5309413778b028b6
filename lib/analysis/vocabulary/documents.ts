// Per-note statistics: document frequency, idf and tf-idf. Like counts, they are as sensitive as the notes.

import { encodeCorpusWithIds } from '../../annotate/encode-with-ids.js';
import { type Corpus, encodeCorpus } from '../../corpus/encode.js';
import { loadNative } from '../../corpus/native.js';
import type { IngestStatistics } from '../../ingest/statistics.js';
import type { Source } from '../../io/source.js';
import { iterateRanges } from '../../runtime/lines.js';
import { requireHeap } from '../../runtime/memory.js';
import { parseOptions } from '../../runtime/options.js';
import { Task } from '../../runtime/task.js';
import { createVariant } from '../../text/variants.js';
import {
  type DocumentFrequenciesOptions,
  type FrequencySettings,
  frequenciesSchema,
  type TfIdfOptions,
  tfIdfSchema,
} from './options.js';

export interface WordFrequency {
  word: string;
  count: number;
  /** The number of notes that contain the word. */
  documentFrequency: number;
  /** ln(notes / documentFrequency) */
  idf: number;
}

export interface DocumentFrequencies {
  notes: IngestStatistics;
  /** The words that occur in at least `minShare` of the notes, in descending order of count. */
  words: WordFrequency[];
}

export interface TfIdf extends DocumentFrequencies {
  /** One sparse row per note: indices into the top-level `words`, each weighted by its count in the note × idf. */
  rows: { id: string; words: number[]; weights: number[] }[];
}

/** Two 8-byte numbers. */
const BYTES_PER_ENTRY = 16;

/** Returns the words that occur in at least `minShare` of the notes, and their ids. */
async function computeWordFrequencies(
  task: Task,
  corpus: Corpus,
  { minShare, threads }: FrequencySettings,
): Promise<[WordFrequency[], number[]]> {
  const frequencies = await task.runJob(() => loadNative().countDocumentFrequencies(corpus.handle, threads));
  const vocabulary = await corpus.listVocabulary();
  const noteCount = corpus.statistics.counted;
  const words: WordFrequency[] = [];
  const ids: number[] = [];
  for (const [begin, end] of iterateRanges(vocabulary.length)) {
    for (let id = begin; id < end; id++) {
      const documentFrequency = frequencies[id];
      if (documentFrequency / noteCount < minShare) continue;
      words.push({
        word: vocabulary[id],
        count: corpus.counts[id],
        documentFrequency,
        idf: Math.log(noteCount / documentFrequency),
      });
      ids.push(id);
    }
    await task.yieldToEventLoop();
  }
  return [words, ids];
}

/** Computes each word's count, document frequency and idf. */
export async function documentFrequencies(
  source: Source,
  options?: DocumentFrequenciesOptions,
): Promise<DocumentFrequencies> {
  const settings = parseOptions(frequenciesSchema, options);
  return Task.run(settings, async (task) => {
    const corpus = await encodeCorpus(task, source, settings, { tokenizer: createVariant(settings) });
    using _corpusHandle = corpus.handle;
    const [words] = await computeWordFrequencies(task, corpus, settings);
    return { notes: corpus.statistics, words };
  });
}

/** Computes one row of tf-idf weights per note. */
export async function tfIdf(source: Source, options?: TfIdfOptions): Promise<TfIdf> {
  const settings = parseOptions(tfIdfSchema, options);
  const rows: TfIdf['rows'] = [];
  return Task.run(settings, async (task) => {
    const corpus = await encodeCorpusWithIds(
      task,
      source,
      settings,
      { tokenizer: createVariant(settings) },
      ({ notes }) => {
        for (const { id } of notes) rows.push({ id, words: [], weights: [] });
      },
    );
    using _corpusHandle = corpus.handle;
    const [words, ids] = await computeWordFrequencies(task, corpus, settings);
    const entryCount = words.reduce((sum, { documentFrequency }) => sum + documentFrequency, 0);
    requireHeap('this tf-idf matrix', entryCount * BYTES_PER_ENTRY);
    const isIncluded = new Uint8Array(corpus.counts.length);
    const wordIndexById = new Uint32Array(isIncluded.length);
    for (let wordIndex = 0; wordIndex < ids.length; wordIndex++) {
      isIncluded[ids[wordIndex]] = 1;
      wordIndexById[ids[wordIndex]] = wordIndex;
    }
    const matrix = await task.runJob(() =>
      loadNative().buildNoteWords(corpus.handle, isIncluded, settings.threads),
    );
    for (const [noteIndex, row] of rows.entries()) {
      const [begin, end] = [matrix.starts[noteIndex], matrix.starts[noteIndex + 1]];
      [row.words, row.weights] = [new Array(end - begin), new Array(end - begin)];
      for (let entry = begin; entry < end; entry++) {
        const wordIndex = wordIndexById[matrix.words[entry]];
        row.words[entry - begin] = wordIndex;
        row.weights[entry - begin] = matrix.counts[entry] * words[wordIndex].idf;
      }
      if (noteIndex % 64 === 0) await task.yieldToEventLoop();
    }
    return { notes: corpus.statistics, words, rows };
  });
}
