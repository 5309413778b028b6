import { type Corpus, encodeCorpus } from '../corpus/encode.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { requireMemory } from '../runtime/memory.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createVariant } from '../text/variants.js';
import { NgramModel } from './model.js';
import { BYTES_PER_NGRAM, loadNative } from './native.js';
import { type NgramTrainOptions, ngramTrainSchema } from './options.js';

export interface NgramTraining {
  notes: IngestStatistics;
  /** Includes one `</s>` per note. */
  tokens: number;
  orders: {
    order: number;
    ngrams: number;
    /** The discounts for adjusted counts of 1, 2, and 3 or more. */
    discounts: number[];
    /** True if the corpus is too small or repetitive to estimate `discounts`, which are then 0.5, 1 and 1.5. */
    fallback: boolean;
  }[];
}

/** Two copies of the sorted token positions, and the word ids. */
const BYTES_PER_TOKEN = 24;
/** The counts and estimates of the orders being processed. */
const WORKING_BYTES_PER_NGRAM = 24;

/** Returns an upper bound, which assumes the maximum possible number of distinct n-grams. */
function estimateTrainingBytes({ tokens, statistics, counts }: Corpus, order: number): number {
  const positionCount = tokens + 2 * statistics.counted;
  const ngramCounts = Array.from({ length: order }, (_, i) =>
    Math.min(positionCount, (counts.length + 3) ** (i + 1)),
  );
  const modelBytes = BYTES_PER_NGRAM * ngramCounts.reduce((sum, count) => sum + count);
  return BYTES_PER_TOKEN * positionCount + modelBytes + WORKING_BYTES_PER_NGRAM * ngramCounts[order - 1];
}

/** Trains an interpolated modified Kneser–Ney model, with each note as one sequence. */
export async function trainNgramModel(
  source: Source,
  options?: NgramTrainOptions,
): Promise<NgramModel & { training: NgramTraining }> {
  const settings = parseOptions(ngramTrainSchema, options);
  const { order, threads } = settings;
  const variant = createVariant(settings);
  return Task.run(settings, async (task) => {
    const corpus = await encodeCorpus(task, source, settings, { tokenizer: variant });
    using corpusHandle = corpus.handle;
    requireMemory(`a model of order ${order} on these notes`, estimateTrainingBytes(corpus, order));
    const toProgress = (done: number) => ({ phase: 'train' as const, done, total: order });
    const { model, discounts } = await task.runJob(
      () => loadNative().trainNgrams({ corpus: corpusHandle, order, threads }),
      toProgress,
    );
    task.reportProgress(toProgress(order));
    const training = {
      notes: corpus.statistics,
      tokens: corpus.tokens + corpus.statistics.counted,
      orders: discounts.map(({ amounts, estimated }, i) => ({
        order: i + 1,
        ngrams: model.counts[i],
        discounts: [...amounts.subarray(1)],
        fallback: !estimated,
      })),
    };
    return Object.assign(new NgramModel({ model, settings: variant.settings, variant }), { training });
  });
}
