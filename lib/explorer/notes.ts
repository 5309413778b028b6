import type { AnnotatedBlock } from '../annotate/annotate-notes.js';
import { encodeCorpusWithIds } from '../annotate/encode-with-ids.js';
import { type ConcordanceHandle, loadNative, type Occurrences } from '../embedding/native.js';
import type { CorpusOptions } from '../ingest/options.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { HEBREW_PREFIXES } from '../labelling/grammar.js';
import { LexitailError } from '../runtime/errors.js';
import { getMemoryBudget, requireMemory } from '../runtime/memory.js';
import type { Task } from '../runtime/task.js';
import { tokenizeText } from '../text/pieces.js';
import type { Tokenizer } from '../text/tokenizers/tokenizer.js';

/** Bytes of memory per byte of text, for the text, its word ids and the concordance. */
const MEMORY_PER_BYTE = 2.5;

/** Stores the text and id of every note. Text is kept in buffers, outside the JavaScript heap. */
export class NoteTexts {
  /** Unique: the second and later notes with the same id get a suffix, such as "2056 (2)". */
  readonly ids: string[] = [];
  readonly #indexById = new Map<string, number>();
  readonly #countByDuplicateId = new Map<string, number>();
  readonly #batches: Buffer[] = [];
  /** Three entries per note: its index in `#batches`, and its begin and end offsets in that buffer. */
  readonly #locations: number[] = [];
  #totalBytes = 0;
  readonly #budget = getMemoryBudget();

  addBlock({ notes, bytes, textSpans }: AnnotatedBlock): void {
    for (const [i, { id }] of notes.entries()) {
      const uniqueId = this.#createUniqueId(id);
      this.#indexById.set(uniqueId, this.ids.length);
      this.ids.push(uniqueId);
      this.#locations.push(this.#batches.length, textSpans[2 * i], textSpans[2 * i + 1]);
    }
    this.#totalBytes += bytes.length;
    requireMemory('holding these notes', MEMORY_PER_BYTE * this.#totalBytes, this.#budget);
    this.#batches.push(bytes);
  }

  #createUniqueId(id: string): string {
    let uniqueId = id;
    while (this.#indexById.has(uniqueId)) {
      const count = (this.#countByDuplicateId.get(id) ?? 1) + 1;
      this.#countByDuplicateId.set(id, count);
      uniqueId = `${id} (${count})`;
    }
    return uniqueId;
  }

  findIndex(id: string): number | undefined {
    return this.#indexById.get(id);
  }

  isDuplicateId(id: string): boolean {
    return this.#countByDuplicateId.has(id);
  }

  requireIndex(id: string): number {
    const noteIndex = this.findIndex(id);
    if (noteIndex !== undefined) return noteIndex;
    throw new LexitailError('BAD_VALUE', 'noteId is not the id of a loaded note; reload the page');
  }

  getText(noteIndex: number): string {
    const [batchIndex, begin, end] = this.#locations.slice(3 * noteIndex, 3 * noteIndex + 3);
    return this.#batches[batchIndex].toString('utf8', begin, end);
  }

  *[Symbol.iterator](): Generator<string> {
    for (let noteIndex = 0; noteIndex < this.ids.length; noteIndex++) yield this.getText(noteIndex);
  }
}

export interface IndexedNotes {
  texts: NoteTexts;
  statistics: IngestStatistics;
  tokenizer: Tokenizer;
  /** The caller of `loadNotes` must dispose it. */
  concordance: ConcordanceHandle;
}

export async function loadNotes(
  task: Task,
  source: Source,
  options: CorpusOptions & { idColumn?: string },
  tokenizer: Tokenizer,
): Promise<IndexedNotes> {
  const texts = new NoteTexts();
  const request = { tokenizer, sentences: true, includesText: true };
  const corpus = await encodeCorpusWithIds(task, source, options, request, (block) => texts.addBlock(block));
  using handle = corpus.handle;
  const concordance = await task.runJob(() => loadNative().createConcordance(handle));
  return { texts, statistics: corpus.statistics, tokenizer, concordance };
}

/** The concordance ignores case and signs, which labelling may respect in an acronym and in "HER2+". */
export function isConcordanceExact(phrase: string): boolean {
  return !/\p{Lu}{2}|[-−+]$/u.test(phrase);
}

/**
 * Returns, for each of `phrases`, the occurrences of each of its forms. As in labelling, a Hebrew first word may
 * have a prefix.
 */
export async function findOccurrences(
  task: Task,
  notes: IndexedNotes,
  phrases: string[],
  sampleSize = 0,
): Promise<Occurrences[][]> {
  const formLists = phrases.map((phrase) => {
    const words = tokenizeText(phrase, notes.tokenizer).join('\t');
    return /^\p{sc=Hebrew}/u.test(words) ? ['', ...HEBREW_PREFIXES].map((prefix) => prefix + words) : [words];
  });
  const results = await task.runJob(() =>
    loadNative().findOccurrences(notes.concordance, formLists.flat(), sampleSize),
  );
  return formLists.map((forms) => results.splice(0, forms.length));
}
