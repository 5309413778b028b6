// Encodes rows, which are objects with the same keys, in each table format.

import { stringify } from 'csv-stringify/sync';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { encodeJsonLines } from './notes.ts';

export function encodeParquet(rows, options = {}) {
  const columnData = Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}

/** A cell is a string without markup, or `{ serial }`: a date and time, in days since 1899-12-30. */
function encodeSheet(rows) {
  const encodeCell = (cell, address) =>
    cell.serial
      ? `<c r="${address}" s="1"><v>${cell.serial}</v></c>`
      : `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const encodedRows = [Object.keys(rows[0]), ...rows.map(Object.values)].map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((cell, column) => encodeCell(cell, `${'ABCDEF'[column]}${row + 1}`)).join('')}</row>`,
  );
  return `<worksheet><sheetData>${encodedRows.join('')}</sheetData></worksheet>`;
}

/** Each sheet has a `name`, `rows` and optionally a `state`. */
export function encodeWorkbook(sheets) {
  const namespace = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const sheetTags = sheets.map(
    ({ name, state = 'visible' }, i) =>
      `<sheet name="${name}" sheetId="${i + 1}" state="${state}" r:id="r${i}"/>`,
  );
  const relationships = sheets.map(
    (_, i) => `<Relationship Id="r${i}" Type="${namespace}/worksheet" Target="worksheets/sheet${i}.xml"/>`,
  );
  const entries = [
    ['xl/workbook.xml', `<workbook xmlns:r="${namespace}"><sheets>${sheetTags.join('')}</sheets></workbook>`],
    ['xl/_rels/workbook.xml.rels', `<Relationships>${relationships.join('')}</Relationships>`],
    ['xl/styles.xml', '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>'],
    ...sheets.map(({ rows }, i) => [`xl/worksheets/sheet${i}.xml`, encodeSheet(rows)]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(entries.map(([name, xml]) => [name, strToU8(xml)]))));
}

export const ENCODERS_BY_EXTENSION = {
  csv: (rows) => stringify(rows, { header: true }),
  jsonl: encodeJsonLines,
  parquet: encodeParquet,
  xlsx: (rows) => encodeWorkbook([{ name: 'Sheet1', rows }]),
};
