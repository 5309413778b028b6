// The encoded corpus: the selected notes as word ids, in native memory, for the work that needs word order.

import { type CorpusOptions, toSelectionSettings } from '../ingest/options.js';
import { runPipeline, type Sink } from '../ingest/pipeline.js';
import { Selection, type SelectionSettings } from '../ingest/selection.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import type { Handle } from '../runtime/addon.js';
import { splitLines } from '../runtime/lines.js';
import { getMemoryBudget, requireMemory } from '../runtime/memory.js';
import type { Task } from '../runtime/task.js';
import { createScanOptions, type ScanOptions } from '../text/native.js';
import { splitChunkIntoPieces } from '../text/pieces.js';
import type { SectionPlan } from '../text/sections.js';
import { PLAIN_WORD, type Tokenize, type Tokenizer } from '../text/tokenizers/tokenizer.js';
import { tokenizeLines } from '../text/variants.js';
import { type CorpusHandle, loadNative, SENTENCE_END } from './native.js';

export interface EncodeRequest {
  tokenizer: Tokenizer;
  /** The sections whose passages are marked. */
  sections?: SectionPlan;
  /** Mark where sentences begin: after a stop, a blank line or a header. */
  sentences?: boolean;
}

export interface Corpus {
  /** The caller must dispose of it. */
  handle: CorpusHandle;
  statistics: IngestStatistics;
  /** Whether any table had no patient column, so that several sources may be one patient. */
  hasUnknownPatients: boolean;
  tokens: number;
  /** By word id: the most frequent first, and ties in code point order. */
  counts: Float64Array;
  /** The words, by id. */
  listVocabulary(): Promise<string[]>;
  /** The names of the groups, by index. Empty without `groupBy`. */
  groups: string[];
}

function addSentenceEnds(tokenizer: Tokenizer): Tokenize {
  return (chunk) => {
    if (PLAIN_WORD.test(chunk)) return tokenizer.tokenize(chunk);
    const pieces = splitChunkIntoPieces(chunk, tokenizer).filter(({ kind }) => kind !== 'punctuation');
    return pieces.map(({ kind, text }) => (kind === 'stop' ? SENTENCE_END : text));
  };
}

export class CorpusSink implements Sink, Disposable {
  readonly handle: Handle<'sink'>;
  readonly scan: ScanOptions;
  readonly #task: Task;
  readonly #threads: number;
  readonly #tokenizer: Tokenizer;
  readonly #memoryBudget = getMemoryBudget();
  /** A line for each chunk so far. */
  readonly #words: Buffer[] = [];

  constructor(task: Task, threads: number, { tokenizer, sections, sentences = false }: EncodeRequest) {
    this.#task = task;
    this.#threads = threads;
    this.#tokenizer = sentences
      ? { folding: tokenizer.folding, tokenize: addSentenceEnds(tokenizer) }
      : tokenizer;
    this.scan = createScanOptions(tokenizer.folding, sections?.spellings);
    this.handle = loadNative().createCorpusSink({
      scan: this.scan,
      markedSections: sections?.counted ?? Uint8Array.of(),
      marksSentences: sentences,
      memoryBudget: this.#memoryBudget,
      threads,
    });
  }

  async processOutput(): Promise<boolean> {
    const { lines } = loadNative().takeCorpusChunks(this.handle);
    this.#words.push(...(await tokenizeLines(lines, this.#tokenizer, this.#task)));
    return false;
  }

  /** Must follow the end of the pipeline. */
  async buildCorpus(selection: Selection, statistics: IngestStatistics): Promise<Corpus> {
    const task = this.#task;
    selection.assertHasNotes(statistics);
    requireMemory('this corpus', loadNative().getCorpusMemory(this.handle), this.#memoryBudget);
    await this.processOutput();
    const request = { sink: this.handle, words: this.#words.splice(0), threads: this.#threads };
    const { vocabulary, ...built } = await task.runJob(() => loadNative().buildCorpus(request));
    return {
      ...built,
      statistics,
      hasUnknownPatients: selection.hasUnknownPatients,
      listVocabulary: () => splitLines(vocabulary, task),
      groups: selection.groups.names,
    };
  }

  [Symbol.dispose](): void {
    this.handle[Symbol.dispose]();
  }
}

export async function encodeCorpus(
  task: Task,
  source: Source,
  options: Omit<CorpusOptions, 'dedupe'> & Pick<SelectionSettings, 'dedupe'>,
  request: EncodeRequest,
): Promise<Corpus> {
  const selection = new Selection(toSelectionSettings(options));
  using sink = new CorpusSink(task, options.threads, request);
  const result = await runPipeline(task, source, options, { selection, scan: sink.scan, sinks: [sink] });
  return await sink.buildCorpus(selection, result.statistics);
}
