import { formatAlpha } from '../../analysis/findings/phrases.js';
import type {
  CorpusComparison,
  Difference,
  GroupComparison,
  PermutationTest,
  WordShift,
} from '../../compare/types.js';
import { formatFixed, formatInteger, formatPercent, formatPValue } from '../../runtime/number-format.js';
import { capitalizeFirstLetter } from '../../runtime/text-format.js';
import { EMPTY_CELL, formatInterval } from '../report/tables/fits.js';
import {
  createNumberColumns,
  createTextColumns,
  type DisplayColumn,
  type DisplayTable,
  groupColumns,
} from '../tables/table.js';
import {
  formatBits,
  formatComparisonName,
  formatGroupName,
  formatSmallProbability,
  listSideLabels,
} from './labels.js';

type FormatNumber = (value: number) => string;

const formatLogRatio: FormatNumber = (logRatio) => formatFixed(logRatio, 2);

function formatOptional(value: number | null | undefined, format: FormatNumber): string {
  return value === null || value === undefined ? EMPTY_CELL : format(value);
}

/** Adds a first column that names the comparison of each row, unless there is only one. */
function buildTable(
  { comparisons }: CorpusComparison,
  { columns, ...text }: Omit<DisplayTable, 'rows'>,
  listRows: (comparison: GroupComparison) => string[][],
): DisplayTable {
  const hasNames = comparisons.length > 1;
  return {
    ...text,
    columns: hasNames ? [{ label: 'Comparison' }, ...columns] : columns,
    rows: comparisons.flatMap((comparison) =>
      listRows(comparison).map((row) => (hasNames ? [formatComparisonName(comparison), ...row] : row)),
    ),
  };
}

function createSideColumns(result: CorpusComparison, heading: string): DisplayColumn[] {
  return groupColumns(heading, createNumberColumns(...listSideLabels(result)));
}

function createTestColumns({ comparisons }: CorpusComparison): DisplayColumn[] {
  return createNumberColumns('p', ...(comparisons.length > 1 ? ['Holm p'] : []));
}

function formatTest(
  { comparisons, settings }: CorpusComparison,
  { p, adjustedP }: PermutationTest,
): string[] {
  return (comparisons.length > 1 ? [p, adjustedP] : [p]).map((value) =>
    formatOptional(value, (each) => formatPValue(each, settings.permutations)),
  );
}

function formatDifference(result: CorpusComparison, statistic: Difference, format: FormatNumber): string[] {
  const { values, difference, interval } = statistic;
  return [
    ...[values?.[0], values?.[1], difference].map((value) => formatOptional(value, format)),
    formatInterval(interval ?? undefined, format),
    ...formatTest(result, statistic),
  ];
}

function createDifferenceColumns(result: CorpusComparison, heading: string): DisplayColumn[] {
  return [
    ...createSideColumns(result, heading),
    ...createNumberColumns('Difference', '95% CI'),
    ...createTestColumns(result),
  ];
}

export function buildSizeTable(result: CorpusComparison): DisplayTable {
  const hasPatients = result.unit === 'patient';
  const hasSharing = result.comparisons.some(({ sharedPatients }) => sharedPatients);
  const keys = hasPatients ? (['notes', 'patients', 'tokens'] as const) : (['notes', 'tokens'] as const);
  const columns = [
    ...keys.flatMap((key) => createSideColumns(result, capitalizeFirstLetter(key))),
    ...createNumberColumns(...(hasSharing ? [hasPatients ? 'Shared patients' : 'Shared notes'] : [])),
  ];
  return buildTable(result, { title: 'Groups', columns }, ({ sizes, sharedPatients }) => [
    [...keys.flatMap((key) => sizes.map((size) => size[key])), ...(hasSharing ? [sharedPatients] : [])].map(
      (value) => formatOptional(value, formatInteger),
    ),
  ]);
}

export function buildAlphaTable(result: CorpusComparison): DisplayTable {
  const columns = [...createNumberColumns('Tokens', 'xmin', 'Tail'), ...createDifferenceColumns(result, 'α')];
  const note =
    'Both groups are measured at this number of tokens. Tail is the number of words in the shorter tail.';
  return buildTable(result, { title: 'α at matched size', columns, note }, ({ alpha, matchedTokens }) => {
    if (!alpha.tailSizes) return [];
    const sizes = [matchedTokens, alpha.xmin, Math.min(...alpha.tailSizes)];
    return [
      [
        ...sizes.map((size) => formatOptional(size, formatInteger)),
        ...formatDifference(result, alpha, formatAlpha),
      ],
    ];
  });
}

export function buildRichnessTable(result: CorpusComparison): DisplayTable {
  const columns = [...createNumberColumns('Tokens'), ...createDifferenceColumns(result, 'Types')];
  return buildTable(
    result,
    { title: 'Vocabulary richness at matched size', columns },
    ({ richness, matchedTokens }) =>
      matchedTokens === null
        ? []
        : [[formatInteger(matchedTokens), ...formatDifference(result, richness, formatInteger)]],
  );
}

export function buildDivergenceTable(result: CorpusComparison): DisplayTable {
  const title = 'Jensen–Shannon divergence';
  const columns = createNumberColumns('Bits');
  if (!result.unit)
    return buildTable(result, { title, columns }, ({ divergence }) => [[formatBits(divergence.value)]]);
  columns.push(
    ...groupColumns('By chance', createNumberColumns('Mean', '95th percentile')),
    ...createTestColumns(result),
    ...groupColumns('Words', createNumberColumns('Tested', 'q ≤ 0.05')),
  );
  return buildTable(result, { title, columns }, ({ divergence, testedWords, words }) => [
    [
      ...[divergence.value, divergence.permuted?.mean, divergence.permuted?.percentile95].map((bits) =>
        formatOptional(bits, formatBits),
      ),
      ...formatTest(result, divergence),
      ...[testedWords, words.length].map(formatInteger),
    ],
  ]);
}

function createShiftColumns(result: CorpusComparison): DisplayColumn[] {
  return [
    ...createTextColumns('Word', 'More frequent in'),
    ...createSideColumns(result, 'Count'),
    ...createNumberColumns('log₂ ratio'),
  ];
}

function formatShift({ word, group, counts, logRatio }: WordShift): string[] {
  return [word, formatGroupName(group), ...counts.map(formatInteger), formatLogRatio(logRatio)];
}

/** Has up to `limit` words for each comparison. */
export function buildContributionTable(result: CorpusComparison, limit: number): DisplayTable {
  const title = result.unit ? 'The words that contribute most to the divergence' : 'The largest shifts';
  const columns = [...createShiftColumns(result), ...createNumberColumns('Share')];
  const note = "Share is the word's part of the divergence. These words are not tested.";
  return buildTable(result, { title, columns, note }, ({ divergence: { value, words } }) =>
    words.slice(0, limit).map((word) => [...formatShift(word), formatPercent(word.contribution / value)]),
  );
}

/** Has up to `limit` words for each group of each comparison. */
export function buildWordTable(result: CorpusComparison, limit: number): DisplayTable {
  const columns = [...createShiftColumns(result), ...createNumberColumns('95% CI', 'q')];
  const note = `Up to ${limit} words for each group, the most significant first. The JSON result has all of them.`;
  return buildTable(result, { title: 'Distinguishing words', columns, note }, ({ groups, words }) =>
    groups
      .flatMap((group) => words.filter((word) => word.group === group).slice(0, limit))
      .map((word) => [
        ...formatShift(word),
        formatInterval(word.interval, formatLogRatio),
        formatSmallProbability(word.q),
      ]),
  );
}

/** One row for each comparison: its distinguishing words or, for counts, its largest shifts. */
export function buildWordOverviewTable(result: CorpusComparison, limit: number): DisplayTable {
  const title = result.unit ? 'The most significant distinguishing words' : 'The largest shifts';
  const columns = createTextColumns(...listSideLabels(result));
  return buildTable(result, { title, columns }, ({ groups, words, divergence }) => {
    const listed: WordShift[] = result.unit ? words : divergence.words;
    const cells = groups.map((group) => listed.filter((word) => word.group === group).slice(0, limit));
    return listed.length === 0
      ? []
      : [cells.map((cell) => cell.map(({ word }) => word).join(', ') || EMPTY_CELL)];
  });
}
