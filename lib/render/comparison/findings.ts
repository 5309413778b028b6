// The sentences that state the result of a comparison.

import { formatAlpha, formatNamedP } from '../../analysis/findings/phrases.js';
import { SIGNIFICANCE_LEVEL } from '../../compare/p-values.js';
import type { CorpusComparison, Difference, GroupComparison, PermutationTest } from '../../compare/types.js';
import type { FormatOption } from '../../runtime/errors.js';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import type { Statement } from '../report/outline.js';
import { describeStatistics } from '../summaries/statistics.js';
import { formatBits, formatComparisonName, formatGroupName } from './labels.js';

/** More comparisons than this are summarized together. */
export const MAX_DETAILED_COMPARISONS = 3;
const MAX_LENGTH_RATIO = 1.25;

function isSignificant({ adjustedP }: PermutationTest): boolean {
  return adjustedP !== null && adjustedP <= SIGNIFICANCE_LEVEL;
}

function describePValue({ comparisons, settings }: CorpusComparison, { adjustedP }: PermutationTest): string {
  return formatNamedP(
    comparisons.length > 1 ? 'Holm' : '',
    Number(adjustedP),
    settings.permutations,
  ).trimStart();
}

function describeDivergence(result: CorpusComparison, { divergence }: GroupComparison): string {
  const bits = `${formatBits(divergence.value)} bits`;
  if (!divergence.permuted) return `The Jensen–Shannon divergence is ${bits}.`;
  const verdict = isSignificant(divergence)
    ? 'The word distributions differ: the Jensen–Shannon divergence is'
    : 'The divergence is not significantly above chance: it is';
  return `${verdict} ${bits}, against ${formatBits(divergence.permuted.mean)} by chance (${describePValue(result, divergence)}).`;
}

/** `subject` names the statistic, and `conditions` says how it was measured. */
function describeDifference(
  result: CorpusComparison,
  { groups }: GroupComparison,
  statistic: Difference,
  { subject, conditions, format }: { subject: string; conditions: string; format(value: number): string },
): string | undefined {
  const { values, difference, interval, p } = statistic;
  if (values === null || difference === null) return undefined;
  const estimates = `${format(values[0])} against ${format(values[1])} ${conditions}`;
  if (p === null) return `${capitalizeSubject(subject)} is ${estimates}.`;
  const verdict = isSignificant(statistic)
    ? `${capitalizeSubject(subject)} is ${difference > 0 ? 'higher' : 'lower'} in ${formatGroupName(groups[0])}`
    : `No difference in ${subject} was detected`;
  const bounds = interval ? `, 95% CI ${interval.map(format).join(' to ')}` : '';
  return `${verdict}: ${estimates} (difference ${format(difference)}${bounds}, ${describePValue(result, statistic)}).`;
}

/** A Greek capital would change the symbol. */
function capitalizeSubject(subject: string): string {
  return subject.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

function describeWords({ groups, words, testedWords }: GroupComparison): string | undefined {
  if (testedWords === 0) return undefined;
  const tested = formatCount(testedWords, 'tested word');
  if (words.length === 0) return `None of ${tested} distinguishes the groups at a 5% false discovery rate.`;
  const [first, second] = groups.map((group) =>
    formatInteger(words.filter((word) => word.group === group).length),
  );
  return (
    `${formatInteger(words.length)} of ${tested} ${words.length === 1 ? 'distinguishes' : 'distinguish'} the groups at a 5% ` +
    `false discovery rate: ${first} more frequent in ${formatGroupName(groups[0])}, and ${second} in ${formatGroupName(groups[1])}.`
  );
}

function describeComparison(result: CorpusComparison, comparison: GroupComparison): Statement[] {
  const { alpha, richness, matchedTokens, caveats } = comparison;
  const size = `at ${formatCount(matchedTokens ?? 0, 'token')} each`;
  const alphaWording = {
    subject: 'α',
    conditions: `${size} and xmin ${formatInteger(alpha.xmin ?? 0)}`,
    format: formatAlpha,
  };
  const richnessWording = {
    subject: 'vocabulary richness',
    conditions: `types ${size}`,
    format: formatInteger,
  };
  const sentences: [text: string | undefined, exhibits: string[]][] = [
    [describeDivergence(result, comparison), ['divergence', 'contributions']],
    [describeDifference(result, comparison, alpha, alphaWording), ['alpha', 'forest', 'tails']],
    [describeDifference(result, comparison, richness, richnessWording), ['richness']],
    [describeWords(comparison), ['words', 'volcano']],
    [caveats.join(' '), []],
  ];
  const subject = result.comparisons.length > 1 ? formatComparisonName(comparison) : undefined;
  return sentences.flatMap(([text, exhibits]) => (text ? { subject, text, exhibits } : []));
}

function summarizeComparisons({ comparisons }: CorpusComparison): Statement[] {
  const subjects = {
    divergence: 'The word distributions differ',
    alpha: 'α differs',
    richness: 'Vocabulary richness differs',
  };
  const statements = (['divergence', 'alpha', 'richness'] as const).flatMap((key): Statement[] => {
    const tests = comparisons.map((comparison) => comparison[key]).filter(({ p }) => p !== null);
    if (tests.length === 0) return [];
    const text = `${subjects[key]} in ${tests.filter(isSignificant).length} of ${formatCount(tests.length, 'tested comparison')}, at a Holm p of at most 0.05.`;
    return [{ text, exhibits: key === 'alpha' ? ['alpha', 'forest'] : [key] }];
  });
  const testedCount = comparisons.filter(({ testedWords }) => testedWords > 0).length;
  if (testedCount > 0) {
    const listingCount = comparisons.filter(({ words }) => words.length > 0).length;
    const text = `Distinguishing words were found in ${listingCount} of ${formatCount(testedCount, 'tested comparison')}.`;
    statements.push({ text, exhibits: ['words', 'volcano'] });
  }
  const caveats = Map.groupBy(
    comparisons.flatMap(({ caveats }) => caveats),
    (caveat) => caveat,
  );
  for (const [text, { length }] of caveats)
    statements.push({ subject: formatCount(length, 'comparison'), text });
  return statements;
}

function describeMultiplicity(
  { comparisons, settings }: CorpusComparison,
  formatOption: FormatOption,
): string[] {
  const testCount = comparisons.filter(({ divergence }) => divergence.p !== null).length;
  if (testCount < 2) return [];
  const neededPermutations = Math.ceil(testCount / SIGNIFICANCE_LEVEL);
  return [
    `Holm p adjusts each kind of test for the ${testCount} tested comparisons. Intervals and q-values hold for each comparison separately.`,
    ...(settings.permutations + 1 < neededPermutations
      ? [
          `With ${formatInteger(settings.permutations)} permutations no Holm p can reach 0.05; set ${formatOption('permutations', 2 * neededPermutations)}.`,
        ]
      : []),
  ];
}

/** The permutations give both groups the same mean length, and the divergence of a sample depends on its size. */
function describeUnequalLengths({ comparisons }: CorpusComparison): string[] {
  const { length } = comparisons.filter(({ sizes, divergence }) => {
    const [first, second] = sizes.map(({ tokens, notes }) => tokens / notes);
    return divergence.p !== null && Math.max(first / second, second / first) > MAX_LENGTH_RATIO;
  });
  if (length === 0) return [];
  const scope = comparisons.length > 1 ? `In ${formatCount(length, 'comparison')}, one` : 'One';
  return [
    `${scope} group's notes are over ${MAX_LENGTH_RATIO} times as long as the other's. The divergence test also responds to that; the tests of words allow for it.`,
  ];
}

export function listComparisonFindings(result: CorpusComparison, formatOption: FormatOption): Statement[] {
  const { comparisons, caveats } = result;
  return [
    ...(comparisons.length > MAX_DETAILED_COMPARISONS
      ? summarizeComparisons(result)
      : comparisons.flatMap((comparison) => describeComparison(result, comparison))),
    ...[...describeMultiplicity(result, formatOption), ...describeUnequalLengths(result), ...caveats].map(
      (text) => ({ text }),
    ),
  ];
}

/** Says how many notes were compared, and what the tests permute. */
export function describeComparedNotes({ notes, unit, settings }: CorpusComparison): string {
  const statistics = describeStatistics(notes, unit ? 'Compared' : 'The counts cover');
  return unit
    ? `${statistics} The tests use ${formatInteger(settings.permutations)} permutations of whole ${unit}s.`
    : statistics;
}
