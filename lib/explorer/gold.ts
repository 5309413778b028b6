import { basename } from 'node:path';
import { createLabelParser } from '../evaluate/label-parser.js';
import { parseStratumSizes, type StratumLabel } from '../evaluate/strata.js';
import { computeStratifiedAgreement } from '../evaluate/stratified-agreement.js';
import { normalizeId } from '../evaluate/table.js';
import { LexitailError } from '../runtime/errors.js';
import { runWithFileLock } from '../runtime/file-lock.js';
import { foldCase } from '../runtime/fold-case.js';
import { formatInteger } from '../runtime/number-format.js';
import { findColumn, type GoldTable, readGoldTable, writeGoldTable } from './gold-file.js';
import type { NoteTexts } from './notes.js';
import type { GoldCase, GoldJudgement, GoldSample } from './protocol.js';

function getColumnCells({ header, rows }: GoldTable, name: string): string[] {
  const columnIndex = findColumn(header, name);
  return rows.map((cells) => cells[columnIndex]?.trim() ?? '');
}

/**
 * A review sample whose gold column is filled in on the page. Each method reads the file again, so edits made
 * elsewhere are preserved. The labels never leave this class, so that the review is blind.
 */
export class GoldStore {
  readonly #path: string;
  readonly #texts: NoteTexts;
  #cache: { key: string; sample: GoldSample } | undefined;

  constructor(path: string, texts: NoteTexts) {
    this.#path = path;
    this.#texts = texts;
  }

  async readSample(): Promise<GoldSample> {
    const table = await readGoldTable(this.#path);
    const key = JSON.stringify(table);
    if (this.#cache?.key !== key) this.#cache = { key, sample: this.#summarizeTable(table) };
    return this.#cache.sample;
  }

  saveJudgement({ noteId, from, judgement }: GoldJudgement): Promise<void> {
    return runWithFileLock(this.#path, async () => {
      const table = await readGoldTable(this.#path);
      const cases = this.#listCases(table);
      const rowIndex = cases.findIndex(({ id }) => id === noteId);
      if (cases[rowIndex]?.judgement !== from)
        throw new LexitailError(
          'BAD_VALUE',
          'its row was changed in the file or in another tab; judge it again',
        );
      table.rows[rowIndex][findColumn(table.header, 'gold')] =
        judgement === null ? '' : `${Number(judgement)}`;
      await writeGoldTable(this.#path, table);
    });
  }

  #throwInvalidSample(problem: string): never {
    throw new LexitailError('BAD_VALUE', `${this.#path} ${problem}`);
  }

  #listCases(table: GoldTable): GoldCase[] {
    const ids = getColumnCells(table, 'id').map((id) =>
      this.#texts.findIndex(id) === undefined ? normalizeId(id) : id,
    );
    const missingCount = ids.filter((id) => this.#texts.findIndex(id) === undefined).length;
    if (missingCount > 0) {
      throw new LexitailError(
        'BAD_VALUE',
        (formatOption) =>
          `${formatInteger(missingCount)} of the ${formatInteger(ids.length)} ids in ${this.#path} are not among the loaded notes; ` +
          `load the notes that were sampled, with the same ${formatOption('idColumn')}`,
      );
    }
    if (new Set(ids).size < ids.length || ids.some((id) => this.#texts.isDuplicateId(id)))
      this.#throwInvalidSample(
        'has an id that does not identify one note; sample with a column of unique ids',
      );
    const parseGold = createLabelParser('gold');
    const cells = getColumnCells(table, 'gold');
    return ids.map((id, i) => {
      try {
        return { id, judgement: parseGold(cells[i]) ?? null };
      } catch {
        return this.#throwInvalidSample(
          `has an invalid gold cell in row ${i + 1}; write 1 or 0, or leave it empty`,
        );
      }
    });
  }

  #summarizeTable(table: GoldTable): GoldSample {
    if (table.rows.length === 0) this.#throwInvalidSample('has no rows; draw the sample again');
    const cases = this.#listCases(table);
    const [categories, strataCells, labels] = ['category', 'strata', 'label'].map((name) =>
      getColumnCells(table, name).map(foldCase),
    );
    if (new Set(categories).size > 1 || new Set(strataCells).size > 1)
      this.#throwInvalidSample('has rows of several samples; review one sample at a time');
    const sizes = parseStratumSizes(strataCells[0]);
    const invalidIndex = labels.findIndex((label) => !sizes.has(label as StratumLabel));
    if (invalidIndex >= 0)
      this.#throwInvalidSample(
        `has a label in row ${invalidIndex + 1} that its strata column lacks; restore what mine sample wrote`,
      );
    const strata = [...sizes].map(([label, size]) => {
      const [yesCount, noCount] = [true, false].map(
        (value) => cases.filter(({ judgement }, i) => labels[i] === label && judgement === value).length,
      );
      const [truePositives, falsePositives, falseNegatives, trueNegatives] =
        label === 'positive' ? [yesCount, noCount, 0, 0] : [0, 0, yesCount, noCount];
      return { label, size, truePositives, falsePositives, falseNegatives, trueNegatives };
    });
    const { precision, recall, omittedStrata } = computeStratifiedAgreement(strata);
    return {
      fileName: basename(this.#path),
      category: getColumnCells(table, 'category')[0],
      cases,
      precision,
      recall,
      hasUnjudgedStratum: omittedStrata.length > 0,
    };
  }
}
