import { access, constants, stat } from 'node:fs/promises';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError, wrapFileErrors } from '../runtime/errors.js';
import { splitLines } from '../runtime/lines.js';
import { getMemoryBudget } from '../runtime/memory.js';
import { parseOptions } from '../runtime/options.js';
import { type Path, parsePath } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { tokenizeText } from '../text/pieces.js';
import type { Tokenize } from '../text/tokenizers/tokenizer.js';
import { createVariant, restoreVariant, type Variant } from '../text/variants.js';
import { type LoadedVectors, loadNative, type VectorsHandle } from './native.js';
import { type ReadEmbeddingOptions, readEmbeddingSchema } from './options.js';
import { readSidecar, type Sidecar } from './sidecar.js';

const MAX_PHRASE_WORDS = 4;

/** A loaded model. Terms are spelt as in the model file, with `_` between the words of a phrase. */
export class Embedding implements Disposable {
  /** Indexed by term id. A model from `embed` lists them in descending order of count. */
  readonly terms: readonly string[];
  /**
   * The occurrences of each term in the training notes, excluding those inside longer phrases. Null if the
   * model has no sidecar file.
   */
  readonly counts: readonly number[] | null;
  readonly dimensions: number;
  /**
   * The tokenizer that the model was trained with.
   * @internal
   */
  readonly variant: Variant;
  /** @internal */
  readonly handle: VectorsHandle;
  /** @internal */
  readonly privacy: Sidecar['privacy'];

  /** @internal */
  constructor(vectors: LoadedVectors, terms: string[], sidecar: Sidecar | undefined, variant: Variant) {
    this.terms = terms;
    this.counts = sidecar?.counts ?? null;
    this.privacy = sidecar?.privacy;
    this.dimensions = vectors.dimensions;
    this.variant = variant;
    this.handle = vectors.handle;
  }

  /** Returns a copy of the vector of `term`, or undefined if it is not in `terms`. */
  vector(term: string): Float32Array | undefined {
    if (typeof term !== 'string') throw createArgumentError('term', 'a string', term, 'BAD_VALUE');
    return loadNative().getVector(this.handle, term);
  }

  /**
   * Splits `text`, which is user input or a term with `_` separators, into the model's words.
   * @internal
   */
  tokenizeTerm(text: string): string[] {
    return tokenizeText(text.replaceAll('_', ' '), this.variant);
  }

  /**
   * Returns the id of the term `text`, or else the ids of its longest known subphrases. Returns an empty array
   * if one of its words is not in the model.
   * @internal
   */
  resolveTermIds(text: string): number[] {
    const findTermId = (term: string): number | undefined => loadNative().findTerm(this.handle, term);
    const exactId = findTermId(text.trim().replace(/\s+/g, '_'));
    if (exactId !== undefined) return [exactId];
    const words = this.tokenizeTerm(text);
    const ids: number[] = [];
    for (let begin = 0; begin < words.length;) {
      const findPhraseId = (end: number): number | undefined => findTermId(words.slice(begin, end).join('_'));
      let end = Math.min(words.length, begin + MAX_PHRASE_WORDS);
      while (end > begin && findPhraseId(end) === undefined) end--;
      if (end === begin) return [];
      ids.push(findPhraseId(end) as number);
      begin = end;
    }
    return ids;
  }

  /** Frees the vectors without waiting for garbage collection. */
  close(): void {
    this.handle[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

async function readVectors(task: Task, path: string): Promise<LoadedVectors> {
  await wrapFileErrors('read', path, () => access(path, constants.R_OK));
  if (!(await stat(path)).isFile())
    throw new LexitailError(
      'CANNOT_READ',
      `${path} is not a regular file; pass a model file written by \`mine embed\``,
    );
  try {
    return await task.runJob(() => loadNative().readVectors(path, getMemoryBudget()));
  } catch (error) {
    if (!(error instanceof LexitailError)) throw error;
    throw new LexitailError(error.code, (formatOption) => `${path} ${error.formatMessage(formatOption)}`);
  }
}

export async function openEmbedding(task: Task, model: Path, tokenizer?: Tokenize): Promise<Embedding> {
  const path = parsePath('model', model);
  const vectors = await readVectors(task, path);
  using resources = new DisposableStack();
  resources.use(vectors.handle);
  const sidecar = await readSidecar(path, vectors.fingerprint);
  const variant = sidecar
    ? restoreVariant(sidecar.words, tokenizer)
    : createVariant({ tokenizer: tokenizer ?? 'words', lemmatize: false });
  const terms = await splitLines(vectors.lines, task);
  // Ownership of the handle passes to the Embedding.
  resources.move();
  return new Embedding(vectors, terms, sidecar, variant);
}

/** Loads a model in word2vec's binary or text format, for repeated queries. */
export async function readEmbedding(model: Path, options?: ReadEmbeddingOptions): Promise<Embedding> {
  const settings = parseOptions(readEmbeddingSchema, options);
  return Task.run(settings, (task) => openEmbedding(task, model, settings.tokenizer));
}
