// From the addon's statistics for two groups to their comparison.

import type { PrivacyRule } from '../counts/privacy.js';
import type { Curve } from '../fit/types.js';
import type { Task } from '../runtime/task.js';
import { listDistinguishingWords } from './distinguishing-words.js';
import type { NativeComparison, NativeSide } from './native.js';
import { testDifference, testUpperTail } from './p-values.js';
import type { AlphaDifference, Difference, Divergence, GroupComparison, Pair } from './types.js';
import { measureDivergence, type WordTable } from './word-shifts.js';

/** With fewer assignments of units to groups, no two-sided test can reach 0.05. */
const MIN_ASSIGNMENT_COUNT = 40;
/** Subsamples are made of whole notes, so their token count can miss its target by this fraction. */
const MAX_TOKEN_MISMATCH = 0.1;
const MIN_TAIL_SIZE = 10;
const CURVE_POINTS_PER_DECADE = 30;

export function createEmptyDifference(): Difference {
  return { values: null, difference: null, interval: null, p: null, adjustedP: null };
}

export function createEmptyAlpha(): AlphaDifference {
  return { ...createEmptyDifference(), xmin: null, tailSizes: null };
}

export function mapPair<T, U>([first, second]: Pair<T>, mapValue: (value: T) => U): Pair<U> {
  return [mapValue(first), mapValue(second)];
}

function describeDifference([first, second]: Pair<Float64Array>, isTestable: boolean): Difference {
  return {
    ...createEmptyDifference(),
    values: [first[0], second[0]],
    difference: first[0] - second[0],
    ...(isTestable && testDifference(first, second)),
  };
}

function describeAlpha({ sides, xmin }: NativeComparison, isTestable: boolean): AlphaDifference {
  const tailSizes = mapPair(sides, (side) => Math.round(side.tailSizes[0]));
  if (sides.some((side, i) => Number.isNaN(side.alphas[0]) || tailSizes[i] < MIN_TAIL_SIZE))
    return createEmptyAlpha();
  return {
    ...describeDifference(
      mapPair(sides, (side) => side.alphas),
      isTestable,
    ),
    xmin,
    tailSizes,
  };
}

function testDivergence(divergences: Float64Array): Pick<Divergence, 'p' | 'permuted'> {
  const { p, criticalValue } = testUpperTail(divergences);
  const mean = divergences.subarray(1).reduce((sum, value) => sum + value, 0) / (divergences.length - 1);
  // Single precision can leave a divergence of 0 slightly negative.
  return { p, permuted: { mean: Math.max(mean, 0), percentile95: Math.max(criticalValue, 0) } };
}

function buildSurvivalCurve({ spectrum: { values, counts } }: NativeSide): Curve {
  const typeCount = counts.reduce((sum, count) => sum + count, 0);
  const curve: Curve = { x: [], y: [] };
  const minRatio = 10 ** (1 / CURVE_POINTS_PER_DECADE);
  for (let i = 0, remaining = typeCount; i < values.length; remaining -= counts[i++]) {
    if (i < values.length - 1 && values[i] < minRatio * (curve.x.at(-1) ?? 0)) continue;
    curve.x.push(values[i]);
    curve.y.push(remaining / typeCount);
  }
  return curve;
}

export interface ResultContext {
  groups: Pair<string>;
  section: string;
  unit: 'patient' | 'note';
  vocabulary: string[];
  privacyRule: PrivacyRule;
  diagnostics: boolean;
}

/** Both sides of `native` must have tokens. */
export async function buildGroupComparison(
  task: Task,
  native: NativeComparison,
  { groups, section, unit, vocabulary, privacyRule, diagnostics }: ResultContext,
): Promise<GroupComparison> {
  const { sides } = native;
  const { sourceCounts, noteCounts } = native.words;
  const table: WordTable = {
    groups,
    vocabulary,
    counts: mapPair(sides, (side) => side.wordCounts),
    tokenCounts: mapPair(sides, (side) => side.tokenCount),
    isListable: (wordId) =>
      privacyRule.isListable(vocabulary[wordId], sourceCounts[wordId], noteCounts[wordId]),
  };
  const matchedTokens = Math.min(...table.tokenCounts);
  const isTestable = Math.round(Math.exp(native.logAssignmentCount)) >= MIN_ASSIGNMENT_COUNT;
  const isMatched = sides.every(
    ({ sampleTokenCounts }) => Math.abs(sampleTokenCounts[0] / matchedTokens - 1) <= MAX_TOKEN_MISMATCH,
  );
  const alpha = isMatched ? describeAlpha(native, isTestable) : createEmptyAlpha();
  const { value, words: divergentWords } = await measureDivergence(task, table);
  const { testedWords, words, points } = isTestable
    ? await listDistinguishingWords(task, table, native.words)
    : { testedWords: 0, words: [], points: [] };
  const caveats = [
    !isTestable && `There are too few ${unit}s for any test to reach the 0.05 level, so none was run.`,
    !isMatched && 'The notes are too few to match the token counts, so α and richness are not compared.',
    isMatched && alpha.values === null && 'The tails have too few words to compare α.',
  ];
  return {
    groups,
    section,
    sizes: mapPair(sides, (side) => ({
      notes: side.noteCount,
      patients: side.unitCount,
      tokens: side.tokenCount,
    })),
    sharedPatients: native.sharedUnitCount,
    matchedTokens: isMatched ? matchedTokens : null,
    alpha,
    richness: isMatched
      ? describeDifference(
          mapPair(sides, (side) => side.typeCounts),
          isTestable,
        )
      : createEmptyDifference(),
    divergence: {
      value,
      p: null,
      adjustedP: null,
      permuted: null,
      ...(isTestable && testDivergence(native.divergences)),
      words: divergentWords,
    },
    testedWords,
    words,
    caveats: caveats.filter((caveat) => caveat !== false),
    ...(diagnostics && {
      diagnostics: { tails: isMatched ? mapPair(sides, buildSurvivalCurve) : null, points },
    }),
  };
}
