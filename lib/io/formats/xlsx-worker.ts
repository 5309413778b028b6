import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { formatCell } from './rows.js';

/** Some rows of a sheet, with every cell as text. Blank rows and blank sheets are omitted. */
export interface SheetRows {
  sheetName: string;
  /** A hidden sheet has one message, without rows. */
  isHidden: boolean;
  rows: string[][];
  startsSheet: boolean;
  /** Every other sheet is blank or hidden. */
  isOnlySheet: boolean;
}

const ROWS_PER_MESSAGE = 256;
const WORKBOOK_ENTRY = 'xl/workbook.xml';
const SHEET_TAG = /<(?:\w+:)?sheet((?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))+)/g;
const HIDDEN_STATE = /\sstate\s*=\s*["'](hidden|veryHidden)["']/;

let remainingRows: Iterator<SheetRows, undefined>;

/** Returns whether each sheet is hidden, in the order of the workbook. read-excel-file does not expose that. */
function listHiddenFlags(file: Uint8Array): boolean[] {
  const entries = unzipSync(file, { filter: ({ name }) => name === WORKBOOK_ENTRY });
  const tags = strFromU8(entries[WORKBOOK_ENTRY]).matchAll(SHEET_TAG);
  return Array.from(tags, ([, attributes]) => HIDDEN_STATE.test(attributes));
}

/** A time is stored as a fraction of a day, which read-excel-file truncates: 15:26:00 may become 15:25:59.999. */
function formatSheetCell(cell: unknown): string {
  const isTruncated = cell instanceof Date && cell.getUTCMilliseconds() === 999;
  return formatCell(isTruncated ? new Date(cell.getTime() + 1) : cell);
}

/** A chart sheet has no `data`. */
function* iterateSheetRows(
  sheets: { sheet: string; data?: unknown[][] }[],
  hiddenFlags: boolean[],
): Generator<SheetRows, undefined> {
  const tables = sheets
    .map(({ sheet, data = [] }, index) => ({
      sheetName: sheet,
      isHidden: hiddenFlags[index],
      rows: data.map((cells) => cells.map(formatSheetCell)).filter((cells) => cells.join('').trim() !== ''),
    }))
    .filter(({ rows }) => rows.length > 0);
  const isOnlySheet = tables.filter(({ isHidden }) => !isHidden).length === 1;
  for (const { sheetName, isHidden, rows } of tables) {
    const sheet = { sheetName, isHidden, isOnlySheet };
    if (isHidden) yield { ...sheet, rows: [], startsSheet: true };
    for (let row = 0; !isHidden && row < rows.length; row += ROWS_PER_MESSAGE)
      yield { ...sheet, rows: rows.slice(row, row + ROWS_PER_MESSAGE), startsSheet: row === 0 };
  }
}

/** The first call passes the file. Each call returns the next rows, until there are none. */
export default async function readNextRows(file: Uint8Array | undefined): Promise<SheetRows | undefined> {
  if (file) {
    const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
    remainingRows = iterateSheetRows(
      await readWorkbook(bytes, { trim: false, parseNumber: (digits) => digits }),
      listHiddenFlags(file),
    );
  }
  return remainingRows.next().value;
}
