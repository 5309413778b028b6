import { LexitailError } from '../../runtime/errors.js';
import { getMemoryBudget } from '../../runtime/memory.js';
import { createWorkerPool } from '../../runtime/worker-pool.js';
import { BatchBuilder } from '../batch.js';
import { createMissingTextColumnError, selectColumns } from '../columns.js';
import { isBlank, PREVIEW_ROWS } from '../delimited.js';
import { findHeader } from '../header.js';
import { formatInputName, type IgnoredInput } from '../ignored-input.js';
import { readAllBytes } from '../input.js';
import { assertNoProse, toColumnPreviews } from '../prose.js';
import type { CreateReader, ReaderOptions } from './reader.js';
import type { SheetRows } from './xlsx-worker.js';

/** A workbook is unpacked whole, and its size on disk says little about how large that is. */
const MAX_UNPACKED_BYTES = 2 ** 32;

async function* readSheetRows(
  name: string,
  file: Buffer,
  { task }: ReaderOptions,
): AsyncGenerator<SheetRows> {
  const tooLarge = new LexitailError('TOO_LARGE', `${name} is too large to unpack in memory; save it as CSV`);
  const maxResidentBytes = process.memoryUsage.rss() + Math.min(getMemoryBudget(), MAX_UNPACKED_BYTES);
  await using pool = await createWorkerPool<Uint8Array | undefined, SheetRows | undefined>(
    new URL('./xlsx-worker.js', import.meta.url),
    1,
  );
  const controller = new AbortController();
  using _listener = task.addAbortListener(() => controller.abort());
  const watchdog = setInterval(
    () => process.memoryUsage.rss() > maxResidentBytes && controller.abort(tooLarge),
    50,
  );
  try {
    const first = await pool.run(file, { signal: controller.signal }).finally(() => clearInterval(watchdog));
    for (let rows = first; rows; rows = await pool.run(undefined)) yield rows;
  } catch (cause) {
    if (controller.signal.reason === tooLarge || /OUT_OF_MEMORY|STRING_TOO_LONG/.test(Object(cause).code))
      throw tooLarge;
    throw new LexitailError(
      'BAD_FORMAT',
      `${name} is not an xlsx workbook, or is damaged; if it is a zip archive, unpack it and pass the directory`,
      { cause },
    );
  }
}

/** Reads every visible sheet that has a text column by name. A workbook with one sheet is read as a CSV file would be. */
export const createReader: CreateReader = (options) => ({
  async readInput({ name }, window) {
    let sheet: { indices: number[]; builder: BatchBuilder } | undefined;
    let firstHeader: string[] | undefined;
    let hasNotes = false;
    const ignoredSheets: IgnoredInput[] = [];
    for await (const { sheetName, isHidden, rows, startsSheet, isOnlySheet } of readSheetRows(
      name,
      await readAllBytes(name, window),
      options,
    )) {
      const header = startsSheet ? findHeader(rows.slice(0, PREVIEW_ROWS), options.textColumn) : undefined;
      if (startsSheet) sheet = undefined;
      const location = { path: name, sheet: sheetName };
      if (isHidden) ignoredSheets.push({ ...location, reason: 'hidden' });
      if (header) {
        // Every row is as wide as the sheet.
        const names = header.names.slice(0, header.names.findLastIndex((cell) => !isBlank(cell)) + 1);
        firstHeader ??= names;
        const mayBeOnlyColumn = isOnlySheet && !options.byNameOnly && names.length === 1;
        if (!header.hasKeyColumn && !mayBeOnlyColumn) {
          const columns = toColumnPreviews(header.names, rows.slice(header.row + 1));
          assertNoProse(formatInputName(location), columns, options);
          ignoredSheets.push({ ...location, reason: 'no text column' });
          continue;
        }
        const { indices } = selectColumns(name, names, options);
        sheet = { indices, builder: new BatchBuilder(indices.length) };
        hasNotes = true;
      }
      if (!sheet) continue;
      for (const cells of rows.slice(header ? header.row + 1 : 0)) {
        for (const [column, index] of sheet.indices.entries())
          sheet.builder.setCell(column, cells[index] ?? '');
        if (sheet.builder.endRow()) await options.addBatch(sheet.builder.takeBatch());
      }
      await options.addBatch(sheet.builder.takeBatch());
    }
    if (firstHeader && !hasNotes)
      throw createMissingTextColumnError(name, firstHeader, options.textColumn, options.missingColumnRemedy);
    for (const ignored of ignoredSheets) await options.ignoreInput(ignored);
    return undefined;
  },
});
