import { normalizeColumnName } from '../io/columns.js';
import type { RowFilter } from '../io/formats/reader.js';
import type { Selection } from './selection.js';
import { createEmptyStatistics } from './statistics.js';

/** Gives readers the `where` conditions of a selection, and counts the notes that they exclude. */
export class ReaderRowFilter implements RowFilter {
  /** Of the notes that never reach the addon. */
  readonly statistics = createEmptyStatistics();
  readonly #selection: Selection;

  constructor(selection: Selection) {
    this.#selection = selection;
  }

  acceptsRow(cells: Record<string, string>): boolean {
    const { settings, valueMaps } = this.#selection;
    return settings.where.every(({ column }, index) => {
      const key = normalizeColumnName(column);
      const name = Object.keys(cells).find((candidate) => normalizeColumnName(candidate) === key);
      // The addon tests a column that the reader does not supply, such as a directory's partition key.
      return name === undefined || valueMaps[index](cells[name].trim()) !== 0;
    });
  }

  requestsValue(value: string): boolean {
    return this.#selection.settings.where.some(({ is }) => is.includes(value));
  }

  ignoreRecord(): void {
    this.statistics.ignoredRecords = (this.statistics.ignoredRecords ?? 0) + 1;
  }

  excludeNote(outcome: 'filtered' | 'dropped'): void {
    this.statistics.read++;
    this.statistics[outcome]++;
    if (outcome === 'dropped') this.statistics.duplicates++;
  }
}
