import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Corpus, encodeCorpus } from '../corpus/encode.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { writeAtomically } from '../runtime/atomic-file.js';
import { LexitailError, OptionError, wrapFileErrors } from '../runtime/errors.js';
import { iterateRanges, splitLines } from '../runtime/lines.js';
import { requireMemory } from '../runtime/memory.js';
import { formatCount } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { type Progress, Task } from '../runtime/task.js';
import { createVariant } from '../text/variants.js';
import { type LoadedVectors, loadNative, type TermStream } from './native.js';
import {
  type EmbedOptions,
  type EmbedSettings,
  type EmbedTrainingSettings,
  embedSchema,
  trainingSchema,
} from './options.js';
import { getSidecarPath, type Sidecar, serializeSidecar } from './sidecar.js';

export interface EmbedResult {
  out: string;
  notes: IngestStatistics;
  /** The number of words in the notes, before phrases are joined. */
  tokens: number;
  /** The number of words and phrases that have a vector. */
  terms: number;
  /** The number of terms that are phrases. */
  phrases: number;
  settings: EmbedTrainingSettings;
}

/** Checks `out` before training, which can take an hour. */
async function requireWritableFile(out: string): Promise<void> {
  const stats = await stat(out).catch(() => undefined);
  if (stats && !stats.isFile())
    throw new OptionError('out', `must be a file path, but ${out} is not a regular file`);
  await wrapFileErrors('write', out, () => access(`${dirname(out)}/`, constants.W_OK));
}

function createProgressMapper(phase: Progress['phase'], total: number): (done: number) => Progress {
  return (done) => ({ phase, done, total });
}

/** Disposes `corpus.handle`, so that its memory is free before training. */
async function findPhrases(task: Task, corpus: Corpus, settings: EmbedSettings): Promise<TermStream> {
  const { phrases, phraseThreshold: threshold, minCount, threads } = settings;
  const passCount = phrases ? 2 : 0;
  const toProgress = createProgressMapper('phrases', 2 * passCount * corpus.tokens);
  using handle = corpus.handle;
  requireMemory('finding phrases', (phrases ? 14 : 4) * corpus.tokens);
  const stream = await task.runJob(
    () => loadNative().findPhrases(handle, { passes: passCount, threshold, minCount, threads }),
    toProgress,
  );
  if (phrases) task.reportProgress(toProgress(2 * passCount * corpus.tokens));
  return stream;
}

/** Disposes `stream.handle`. */
async function trainVectors(
  task: Task,
  stream: TermStream,
  tokens: number,
  settings: EmbedSettings,
): Promise<LoadedVectors & { counts: Float64Array }> {
  const { minCount, dimensions, epochs } = settings;
  const toProgress = createProgressMapper('train', epochs * tokens);
  using handle = stream.handle;
  const terms = stream.sources.length;
  if (terms < 2) {
    throw new LexitailError(
      'TOO_FEW_VALUES',
      (formatOption) =>
        `training needs at least 2 terms, but the notes have ${formatCount(tokens, 'word')} and ` +
        `${formatCount(terms, 'term')} occurring at least ${formatCount(minCount, 'time')}; ` +
        `use more notes${minCount > 1 ? `, or a lower ${formatOption('minCount')}` : ''}`,
    );
  }
  requireMemory('training', 8 * terms * (dimensions + 16));
  const vectors = await task.runJob(() => loadNative().trainSkipGram(handle, settings), toProgress);
  task.reportProgress(toProgress(epochs * tokens));
  return vectors;
}

async function saveModel(task: Task, path: string, vectors: LoadedVectors, sidecar: Sidecar): Promise<void> {
  const options = { sensitive: true, signal: task.signal };
  async function* iterateFileParts(): AsyncGenerator<Buffer> {
    const total = sidecar.counts.length;
    for (const [begin, end] of iterateRanges(total, 1 << 11)) {
      yield loadNative().serializeVectorRange(vectors.handle, begin, end);
      task.reportProgress({ phase: 'write', done: end, total });
    }
    task.signal?.throwIfAborted();
    // Written before the model's temporary file is renamed, so that a failure to write either file preserves
    // the previous pair.
    await writeAtomically(getSidecarPath(path), serializeSidecar(sidecar), options);
  }
  await writeAtomically(path, iterateFileParts(), options);
}

/**
 * Detects phrases in `source`, trains a vector for each term that occurs at least `minCount` times, and writes
 * the model to `out`.
 */
export async function embed(source: Source, options: EmbedOptions): Promise<EmbedResult> {
  const parsedOptions = parseOptions(embedSchema, options);
  const { out } = parsedOptions;
  const settings = trainingSchema.parse(parsedOptions);
  return Task.run(parsedOptions, async (task) => {
    await requireWritableFile(out);
    const variant = createVariant(parsedOptions);
    const corpus = await encodeCorpus(task, source, parsedOptions, {
      tokenizer: variant,
      sentences: settings.phrases,
    });
    const stream = await findPhrases(task, corpus, parsedOptions);
    const vectors = await trainVectors(task, stream, corpus.tokens, parsedOptions);
    using _vectorsHandle = vectors.handle;
    const joinedPairs = await Promise.all(stream.joined.map((lines) => splitLines(lines, task)));
    await saveModel(task, out, vectors, {
      fingerprint: vectors.fingerprint,
      words: variant.settings,
      settings,
      phrases: joinedPairs,
      counts: Array.from(vectors.counts),
      privacy: {
        hasUnknownPatients: corpus.hasUnknownPatients,
        hasSeveralSources: stream.hasSeveralSources,
        sources: Array.from(stream.sources),
      },
    });
    const terms = await splitLines(vectors.lines, task);
    return {
      out,
      notes: corpus.statistics,
      tokens: corpus.tokens,
      terms: terms.length,
      phrases: settings.phrases ? terms.filter((term) => term.includes('_')).length : 0,
      settings,
    };
  });
}
