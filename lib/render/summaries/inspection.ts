import type { Category } from '../../analysis/inspect/categories.js';
import type { InspectedTable, Inspection } from '../../analysis/inspect/inspect.js';
import type { FormatOption } from '../../runtime/errors.js';
import { formatCount, formatInteger, formatPercent } from '../../runtime/number-format.js';
import { formatCommonWordsHint } from '../privacy-hint.js';
import { type Block, createNumberColumns, createTextColumns, type DisplayTable } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

const HIDDEN = '(not shown)';

function describeInputTable({ format, inputs, columns, textColumn, patientColumn }: InspectedTable): string {
  return [
    `Format:   ${format} (${formatCount(inputs, 'input')})`,
    `Columns:  ${columns.map((name) => name ?? HIDDEN).join(', ')}`,
    `Text:     ${textColumn ?? HIDDEN}`,
    `Patient:  ${patientColumn ?? 'none; name the column with --patient-column'}`,
  ].join('\n');
}

function buildCategoryTable({ column, values, others }: Category): DisplayTable {
  return {
    columns: [...createTextColumns(column), ...createNumberColumns('notes')],
    rows: [
      ...values.map(({ value, notes }) => [value || '(empty)', formatInteger(notes)]),
      ...(others > 0 ? [['(rare values)', formatInteger(others)]] : []),
    ],
  };
}

function describeUnknownHeaders(
  { unknownHeaders, withheldHeaderCount }: Inspection,
  formatOption: FormatOption,
): Block[] {
  const table: DisplayTable = {
    columns: [...createTextColumns('unknown header'), ...createNumberColumns('notes', 'share')],
    rows: unknownHeaders.map(({ header, notes, share }) => [
      header,
      formatInteger(notes),
      formatPercent(share),
    ]),
  };
  const hint = formatCommonWordsHint({ commonWordsOnly: withheldHeaderCount > 0 }, formatOption);
  return [
    ...(unknownHeaders.length > 0
      ? [
          table,
          `To count one as a section, or as a spelling of one, add ${formatOption('headers')} "SECTION=HEADER".`,
        ]
      : []),
    ...(hint ? [`${formatCount(withheldHeaderCount, 'unknown header')} withheld. ${hint}`] : []),
  ];
}

export function summarizeInspection(inspection: Inspection, formatOption: FormatOption): Block[] {
  const { tables, notes, tokens, types, categories, sections } = inspection;
  const coverage: DisplayTable = {
    columns: [...createTextColumns('section'), ...createNumberColumns('notes', 'share', 'tokens')],
    rows: sections.map((entry) => [
      entry.section,
      formatInteger(entry.notes),
      formatPercent(entry.share),
      formatInteger(entry.tokens),
    ]),
  };
  return [
    ...tables.map(describeInputTable),
    `${describeStatistics(notes)}\nThey have ${formatCount(tokens, 'token')} of ${formatCount(types, 'type')}.`,
    ...categories.map(buildCategoryTable),
    sections.length > 0 ? coverage : 'No section headers were found; --headers adds your own.',
    ...describeUnknownHeaders(inspection, formatOption),
  ];
}
