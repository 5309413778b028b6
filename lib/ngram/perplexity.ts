import { encodeCorpus } from '../corpus/encode.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { foldCase } from '../runtime/fold-case.js';
import { requireMemory } from '../runtime/memory.js';
import { parseOptions } from '../runtime/options.js';
import type { Path } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { planSections } from '../text/sections.js';
import { type NgramModel, runWithModel } from './model.js';
import { loadNative, SCORE_FIELD_COUNT } from './native.js';
import { type PerplexityOptions, perplexitySchema } from './options.js';
import { resolveVariant } from './tokenizer.js';

export interface PerplexityScore {
  /** Scores each unknown word as `<unk>`. Null if there are unknown words and the model has no `<unk>`. */
  perplexity: number | null;
  /** The perplexity over known tokens only. Null if there are none. */
  perplexityKnown: number | null;
  /** For whole notes, includes one `</s>` per note. */
  tokens: number;
  unknown: number;
}

export interface Perplexity extends PerplexityScore {
  notes: IngestStatistics;
  /** The whole notes of each group, as the section `all`, and each non-empty section of that group. */
  datasets: ({ group: string | null; section: string; notes: number } & PerplexityScore)[];
}

/** One word id of the padded text, and its log probability. */
const BYTES_PER_TOKEN = 8;

function toPerplexityScore(
  [, tokens, unknown, logKnown, logUnknown]: Float64Array,
  isOpenVocabulary: boolean,
): PerplexityScore {
  return {
    perplexity: isOpenVocabulary || unknown === 0 ? 10 ** (-(logKnown + logUnknown) / tokens) : null,
    perplexityKnown: unknown < tokens ? 10 ** (-logKnown / (tokens - unknown)) : null,
    tokens,
    unknown,
  };
}

/** `scores` contains one Score per group and section, in group-major order. The result is sorted by group name. */
async function summarizeScores(
  task: Task,
  scores: Float64Array,
  groups: (string | null)[],
  sectionNames: string[],
  isOpenVocabulary: boolean,
): Promise<{ overall: PerplexityScore; datasets: Perplexity['datasets'] }> {
  const sortKeys = groups.map((group) => foldCase(group ?? ''));
  let overall = new Float64Array(SCORE_FIELD_COUNT);
  const datasets: Perplexity['datasets'] = [];
  for (const groupIndex of [...groups.keys()].sort((a, b) => (sortKeys[a] < sortKeys[b] ? -1 : 1))) {
    for (const [sectionIndex, section] of sectionNames.entries()) {
      const sums = scores
        .subarray((groupIndex * sectionNames.length + sectionIndex) * SCORE_FIELD_COUNT)
        .subarray(0, SCORE_FIELD_COUNT);
      const [notes, tokens] = sums;
      if (tokens > 0)
        datasets.push({
          group: groups[groupIndex],
          section,
          notes,
          ...toPerplexityScore(sums, isOpenVocabulary),
        });
      if (sectionIndex === 0) overall = overall.map((sum, field) => sum + sums[field]);
    }
    await task.yieldToEventLoop();
  }
  return { overall: toPerplexityScore(overall, isOpenVocabulary), datasets };
}

/** Computes the perplexity of `model` on the notes of `source`: overall, and by group and section. */
export async function perplexity(
  model: NgramModel | Path,
  source: Source,
  options?: PerplexityOptions,
): Promise<Perplexity> {
  const settings = parseOptions(perplexitySchema, options);
  const { threads } = settings;
  const sections = planSections(settings.sections, settings.headers);
  const sectionNames = ['all', ...sections.names];
  return Task.run(settings, (task) =>
    runWithModel(task, model, threads, async (state) => {
      const corpus = await encodeCorpus(task, source, settings, {
        tokenizer: resolveVariant(state, settings),
        sections,
      });
      const groups = corpus.groups.length > 0 ? corpus.groups : [null];
      const total = corpus.tokens + 2 * corpus.statistics.counted;
      const toProgress = (done: number) => ({ phase: 'score' as const, done, total });
      let scores: Float64Array;
      {
        using corpusHandle = corpus.handle;
        requireMemory('scoring these notes', BYTES_PER_TOKEN * total);
        const request = { groups: groups.length, sections: sections.names.length, threads };
        scores = await task.runJob(
          () => loadNative().scoreNgrams({ model: state.model.handle, corpus: corpusHandle, ...request }),
          toProgress,
        );
      }
      task.reportProgress(toProgress(total));
      const { overall, datasets } = await summarizeScores(
        task,
        scores,
        groups,
        sectionNames,
        state.model.open,
      );
      return { ...overall, notes: corpus.statistics, datasets };
    }),
  );
}
