import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { type ExampleSource, readExamples } from './examples.js';
import { resolveModel } from './file.js';
import { findWithModel } from './find.js';
import { type EvaluateDeidentifierOptions, evaluateSchema } from './options.js';
import type { Identifier, LabelledText } from './types.js';

/** A ratio is null if its denominator is 0. */
export interface DeidScores {
  precision: number | null;
  recall: number | null;
  f1: number | null;
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

export interface DeidEvaluation {
  notes: number;
  /** Of spans, which must have the same start, end and type. */
  strict: DeidScores;
  /** Of runs of letters and digits, whatever their type. A token is found only if none of its span is left. */
  token: DeidScores;
  /** By the type in the examples: the number of spans, and the two kinds of recall. */
  recallByType: Record<string, { spans: number; strict: number; token: number | null }>;
  /** The notes without spans, and the number of them in which something was found. */
  cleanNotes: { count: number; altered: number };
}

const TOKEN_PATTERN = /[\p{L}\p{N}\p{M}]+/gu;

function divideCounts(numerator: number, denominator: number): number | null {
  return denominator === 0 ? null : numerator / denominator;
}

function computeScores(truePositives: number, foundCount: number, expectedCount: number): DeidScores {
  return {
    precision: divideCounts(truePositives, foundCount),
    recall: divideCounts(truePositives, expectedCount),
    f1: divideCounts(2 * truePositives, foundCount + expectedCount),
    truePositives,
    falsePositives: foundCount - truePositives,
    falseNegatives: expectedCount - truePositives,
  };
}

/** Returns, for each offset of a text, 1 + the index of the span that contains it, or 0. */
function mapOffsetsToSpans(length: number, spans: Identifier[]): Uint32Array {
  const indices = new Uint32Array(length);
  for (const [i, { start, end }] of spans.entries()) indices.fill(i + 1, start, end);
  return indices;
}

type TypeCounts = Record<'spans' | 'matchedSpans' | 'tokens' | 'matchedTokens', number>;

class Tally {
  readonly #countsByType = new Map<string, TypeCounts>();
  readonly #cleanNotes = { count: 0, altered: 0 };
  #noteCount = 0;
  #foundSpanCount = 0;
  #wrongTokenCount = 0;

  addNote({ text, spans }: LabelledText, found: Identifier[]): void {
    this.#noteCount++;
    this.#foundSpanCount += found.length;
    if (spans.length === 0) {
      this.#cleanNotes.count++;
      if (found.length > 0) this.#cleanNotes.altered++;
    }
    const [expectedAt, foundAt] = [spans, found].map((list) => mapOffsetsToSpans(text.length, list));
    for (const { type, start, end } of spans) {
      const match = found[foundAt[start] - 1];
      const counts = this.#getCounts(type);
      counts.spans++;
      if (match?.start === start && match.end === end && match.type === type) counts.matchedSpans++;
    }
    for (const { 0: token, index } of text.matchAll(TOKEN_PATTERN)) {
      let [spanNumber, isTouched, isMissed] = [0, false, false];
      for (let offset = index; offset < index + token.length; offset++) {
        spanNumber ||= expectedAt[offset];
        isTouched ||= foundAt[offset] > 0;
        isMissed ||= expectedAt[offset] > 0 && foundAt[offset] === 0;
      }
      if (spanNumber > 0) {
        const counts = this.#getCounts(spans[spanNumber - 1].type);
        counts.tokens++;
        if (!isMissed) counts.matchedTokens++;
      } else if (isTouched) {
        this.#wrongTokenCount++;
      }
    }
  }

  summarizeCounts(): DeidEvaluation {
    const sumCounts = (key: keyof TypeCounts): number =>
      this.#countsByType.values().reduce((sum, counts) => sum + counts[key], 0);
    const matchedTokens = sumCounts('matchedTokens');
    const recalls = [...this.#countsByType]
      .sort(([, a], [, b]) => b.spans - a.spans)
      .map(([type, counts]) => [
        type,
        {
          spans: counts.spans,
          strict: counts.matchedSpans / counts.spans,
          token: divideCounts(counts.matchedTokens, counts.tokens),
        },
      ]);
    return {
      notes: this.#noteCount,
      strict: computeScores(sumCounts('matchedSpans'), this.#foundSpanCount, sumCounts('spans')),
      token: computeScores(matchedTokens, matchedTokens + this.#wrongTokenCount, sumCounts('tokens')),
      recallByType: Object.fromEntries(recalls),
      cleanNotes: this.#cleanNotes,
    };
  }

  #getCounts(type: string): TypeCounts {
    return this.#countsByType.getOrInsertComputed(type, () => ({
      spans: 0,
      matchedSpans: 0,
      tokens: 0,
      matchedTokens: 0,
    }));
  }
}

/** Compares what a model finds with the spans of labelled texts. */
export async function evaluateDeidentifier(
  source: ExampleSource,
  options?: EvaluateDeidentifierOptions,
): Promise<DeidEvaluation> {
  const settings = parseOptions(evaluateSchema, options);
  return Task.run(settings, async (task) => {
    using resources = new DisposableStack();
    const model = resolveModel(settings.model, resources);
    const tally = new Tally();
    let done = 0;
    for await (const example of readExamples(task, source)) {
      tally.addNote(example, findWithModel(model, example.text, settings, `example ${++done}`));
      task.reportProgress({ phase: 'score', done, total: null });
    }
    return tally.summarizeCounts();
  });
}
