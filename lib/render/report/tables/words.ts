// Tables of data sets, words and vocabulary statistics. Words come only from `topWords`, which enforces
// the privacy rule.

import type { Analysis } from '../../../analysis/analyze.js';
import type { DatasetAnalysis } from '../../../analysis/dataset.js';
import {
  createCounterpartLookup,
  type DatasetEntry,
  listEntries,
  listOtherVariants,
} from '../../../analysis/entries.js';
import type { IngestStatistics } from '../../../ingest/statistics.js';
import {
  formatFixed,
  formatInteger,
  formatPercent,
  formatSignificant,
} from '../../../runtime/number-format.js';
import {
  createNumberColumns,
  createTextColumns,
  type DisplayTable,
  groupColumns,
} from '../../tables/table.js';
import { EMPTY_CELL, formatInterval } from './fits.js';

const STATISTIC_LABELS: Record<keyof IngestStatistics, string> = {
  read: 'Read',
  counted: 'Counted',
  filtered: 'Filtered out',
  empty: 'Empty',
  dropped: 'Dropped as duplicates',
  unsampled: 'Outside the sample',
  skipped: 'Skipped as unreadable',
  duplicates: 'Repeats of an earlier note, dropped or not',
  ignoredFiles: 'Files and sheets ignored',
  ignoredRecords: 'FHIR resources that are not notes',
};

export function buildStatisticsTable(statistics: IngestStatistics): DisplayTable {
  return {
    title: 'What became of the notes',
    columns: [...createTextColumns('Fate'), ...createNumberColumns('Number')],
    rows: Object.entries(STATISTIC_LABELS).flatMap(([key, label]) => {
      const count = statistics[key as keyof IngestStatistics];
      return count === undefined ? [] : [[label, formatInteger(count)]];
    }),
    note: 'The notes read are the sum of the next six rows.',
  };
}

export function buildCoverageTable(entries: DatasetEntry[]): DisplayTable {
  const noteCountByGroup = new Map(
    entries
      .filter(({ dataset }) => dataset.section === 'all')
      .map(({ dataset }) => [dataset.group, dataset.notes]),
  );
  return {
    title: 'Data sets',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('Notes', 'Coverage', 'Tokens', 'Types'),
    ],
    rows: entries.map(({ name, dataset: { group, notes, tokens, types } }) => [
      name,
      formatInteger(notes),
      formatPercent(notes / (noteCountByGroup.get(group) ?? notes)),
      formatInteger(tokens),
      formatInteger(types),
    ]),
  };
}

function formatTopFive(dataset: DatasetAnalysis | undefined): string {
  return (
    dataset?.topWords
      .slice(0, 5)
      .map(({ word }) => word)
      .join(', ') || EMPTY_CELL
  );
}

export function buildTopFiveTable(analysis: Analysis): DisplayTable {
  const lemmaLookups = listOtherVariants(analysis).includes('lemmas')
    ? [createCounterpartLookup(analysis, 'lemmas')]
    : [];
  return {
    title: 'The five commonest words',
    columns: createTextColumns('Data set', 'Words', ...lemmaLookups.map(() => 'Lemmas, without stop words')),
    rows: listEntries(analysis).map((entry) => [
      entry.name,
      formatTopFive(entry.dataset),
      ...lemmaLookups.map((findCounterpart) => formatTopFive(findCounterpart(entry))),
    ]),
  };
}

export function buildTopTwentyTable(entries: DatasetEntry[]): DisplayTable {
  const rowCount = Math.max(0, ...entries.map(({ dataset }) => dataset.topWords.length));
  return {
    title: 'The twenty commonest words',
    columns: [
      ...createNumberColumns('Rank'),
      ...entries.flatMap(({ name }) =>
        groupColumns(name, [...createTextColumns('word'), ...createNumberColumns('count')]),
      ),
    ],
    rows: Array.from({ length: rowCount }, (_, i) => [
      String(i + 1),
      ...entries.flatMap(({ dataset: { topWords } }) =>
        topWords[i] ? [topWords[i].word, formatInteger(topWords[i].count)] : ['', ''],
      ),
    ]),
  };
}

export function buildVocabularyTable(entries: DatasetEntry[]): DisplayTable {
  return {
    title: 'The vocabularies',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('Density'),
      ...groupColumns('Words seen', createNumberColumns('once', 'twice')),
      ...groupColumns('Frequency', createNumberColumns('mean', 'median')),
      ...createNumberColumns('Top ten', 'Entropy', 'Perplexity'),
    ],
    rows: entries.flatMap(({ name, dataset: { vocabulary } }) =>
      vocabulary
        ? [
            [
              name,
              formatFixed(vocabulary.density, 4),
              formatInteger(vocabulary.seenOnce),
              formatInteger(vocabulary.seenTwice),
              formatFixed(vocabulary.meanFrequency, 1),
              formatSignificant(vocabulary.medianFrequency),
              formatPercent(vocabulary.topTenShare),
              formatFixed(vocabulary.entropy, 2),
              formatFixed(vocabulary.perplexity, 1),
            ],
          ]
        : [],
    ),
    note: "Density is types over tokens. Top ten is the ten commonest words' share of the tokens. Entropy, in bits, and perplexity are those of single words.",
  };
}

export function buildExponentTable(entries: DatasetEntry[]): DisplayTable {
  const formatExponent = (value: number | null | undefined): string =>
    typeof value === 'number' ? formatFixed(value, 3) : EMPTY_CELL;
  return {
    title: 'Exponents, and the Pitman–Yor prior',
    columns: [
      ...createTextColumns('Data set'),
      ...createNumberColumns('Rank', 'Heaps'),
      ...groupColumns('α from x = 1', createNumberColumns('MLE', 'regression')),
      ...groupColumns('Pitman–Yor', createNumberColumns('discount', '95% CI', 'concentration', '95% CI')),
    ],
    rows: entries.map(({ name, dataset: { vocabulary, pitmanYor } }) => [
      name,
      ...[
        vocabulary?.rankExponent,
        vocabulary?.heapsExponent,
        vocabulary?.alphaFromOne,
        vocabulary?.regressionAlpha,
        pitmanYor?.discount,
      ].map(formatExponent),
      formatInterval(pitmanYor?.intervals.discount, formatExponent),
      pitmanYor ? formatSignificant(pitmanYor.concentration) : EMPTY_CELL,
      formatInterval(pitmanYor?.intervals.concentration, formatSignificant),
    ]),
    note: 'The rank exponent is 1/(α − 1) for the fitted tail. Regression on the log–log spectrum is biased, and is shown only for comparison: no power law has α ≤ 1. All but the first use the words seen once too.',
  };
}
