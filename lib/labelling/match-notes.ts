import { type AnnotatedBlock, annotateNotes } from '../annotate/annotate-notes.js';
import type { NativeStage } from '../annotate/stage.js';
import type { PassthroughColumns } from '../ingest/column-planner.js';
import { type CorpusOptions, toSelectionSettings } from '../ingest/options.js';
import { Selection } from '../ingest/selection.js';
import type { Source } from '../io/source.js';
import type { Handle } from '../runtime/addon.js';
import type { Task } from '../runtime/task.js';
import { LANGUAGE_SAMPLE_SIZE } from '../text/language.js';
import { ChunkTokenizer } from './chunk-tokenizer.js';
import { assertSupportedLanguage } from './languages.js';
import { type ChunkDefinitions, loadNative } from './native.js';
import type { Rules } from './rules.js';

export interface MatchRequest {
  rules: Rules;
  /** Made from `rules`. */
  labeller: Handle<'labeller'>;
  createAnnotator(definitions: ChunkDefinitions): Handle<'annotator'>;
}

export interface MatchedBlock extends AnnotatedBlock {
  /** What the annotator returned. */
  values: Float64Array;
}

/** Returns a function to call before each block's results are used. It throws if the notes' language has no rules. */
export function createLanguageCheck({
  rules,
  labeller,
}: Pick<MatchRequest, 'rules' | 'labeller'>): () => void {
  const sample: string[] = [];
  return () => {
    if (!rules.checksLanguage || sample.length >= LANGUAGE_SAMPLE_SIZE) return;
    sample.push(...loadNative().takeExcerpts(labeller).split('\0').slice(0, -1));
    assertSupportedLanguage(sample);
  };
}

/** Returns a stage whose annotator uses the matcher. */
export function createMatcherStage(
  task: Task,
  threads: number,
  { rules, labeller, createAnnotator }: MatchRequest,
): NativeStage & AsyncDisposable {
  const tokenizer = new ChunkTokenizer(task, rules, threads);
  return {
    scan: rules.scan,
    async createAnnotator({ firstId, lines }) {
      const slices = await tokenizer.tokenizeLines(lines);
      let nextId = firstId;
      // Each annotator knows the chunks of those before it, so only the last is kept.
      for (const pieces of slices.slice(0, -1)) {
        createAnnotator({ labeller, firstId: nextId, pieces })[Symbol.dispose]();
        nextId += pieces.chunkCount;
        await task.yieldToEventLoop();
      }
      return createAnnotator({ labeller, firstId: nextId, pieces: slices[slices.length - 1] });
    },
    [Symbol.asyncDispose]: () => tokenizer[Symbol.asyncDispose](),
  };
}

/** Runs a matcher-based annotator on the selected notes, and yields its results in input order. */
export async function* matchNotes(
  task: Task,
  source: Source,
  options: Omit<CorpusOptions, 'groupBy'>,
  { passthrough, ...request }: MatchRequest & { passthrough: PassthroughColumns },
): AsyncGenerator<MatchedBlock> {
  const selection = new Selection(toSelectionSettings(options));
  await using stage = createMatcherStage(task, options.threads, request);
  const checkLanguage = createLanguageCheck(request);
  for await (const block of annotateNotes(task, source, options, {
    selection,
    selectPassthrough: () => passthrough,
    stages: [stage],
  })) {
    if (block.notes.length === 0) selection.assertHasNotes(block.statistics);
    checkLanguage();
    yield { ...block, values: block.stages[0].values };
  }
}
