import { isLabel } from '../../ingest/where.js';
import { foldCase } from '../../runtime/fold-case.js';

/** The values of a column that sorts notes into kinds. */
export interface Category {
  column: string;
  /** The most frequent first. */
  values: { value: string; notes: number }[];
  /** The notes whose value is too rare to list. */
  others: number;
}

const MAX_VALUES = 200;
/** A rarer value may describe one patient. */
const MIN_NOTES = 5;

/** Numbers a column's values, distinguished as by `groupBy`, until they prove to be too many or too long. */
export class CategoryTally {
  readonly #column: string;
  /** By folded value. The insertion order gives the index. */
  #values: Map<string, { index: number; spelling: string }> | undefined = new Map();

  constructor(column: string) {
    this.#column = column;
  }

  readonly getValueIndex = (value: string): number => {
    const entry = this.#values?.getOrInsert(foldCase(value), { index: this.#values.size, spelling: value });
    if (entry && value < entry.spelling) entry.spelling = value;
    if (!isLabel(value) || (this.#values?.size ?? 0) > MAX_VALUES) this.#values = undefined;
    return entry?.index ?? 0;
  };

  /** `noteCounts` gives the number of rows for each index. */
  buildCategory(noteCounts: ArrayLike<number> = []): Category | undefined {
    const all = Array.from(this.#values?.values() ?? [], ({ index, spelling }) => ({
      value: spelling,
      notes: noteCounts[index],
    }));
    const values = all.filter(({ notes }) => notes >= MIN_NOTES);
    if (!values.some(({ value }) => value !== '')) return undefined;
    return {
      column: this.#column,
      values: values.sort((a, b) => b.notes - a.notes || (a.value < b.value ? -1 : 1)),
      others: all.reduce((sum, { notes }) => sum + (notes < MIN_NOTES ? notes : 0), 0),
    };
  }
}
