import { findCategory } from '../lexicon/select-category.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';

const MAX_TRACKED_CATEGORIES = 100;

/** Selects the rows of one category from a table of labels: the requested one, or else the only one. */
export class CategoryFilter {
  /** As the table spells it. Null if the table has no categories. */
  category: string | null = null;
  readonly #requested: string | undefined;
  readonly #seen = new Set<string>();
  #acceptedCount = 0;

  constructor(requested: string | undefined) {
    this.#requested = requested;
  }

  acceptsRow(rowCategory: string | undefined): boolean {
    if (rowCategory !== undefined && rowCategory !== this.category) {
      if (this.#seen.size < MAX_TRACKED_CATEGORIES) this.#seen.add(rowCategory);
      if (foldCase(rowCategory) !== foldCase(this.#requested ?? this.category ?? rowCategory)) return false;
      this.category = rowCategory;
    }
    this.#acceptedCount++;
    return true;
  }

  /** Call after the last row. Throws if the category is ambiguous, or if no row was accepted. */
  assertOneCategory(): void {
    const categories = [...this.#seen];
    if (this.#requested === undefined && categories.length > 1)
      throw new OptionError(
        'category',
        `is required because the labels have several categories; use one of ${categories.slice(0, 40).join(', ')}`,
      );
    if (this.#acceptedCount > 0) return;
    if (this.#requested !== undefined && categories.length > 0) findCategory(categories, this.#requested);
    throw new LexitailError('NO_NOTES', 'the label table has no data rows; check the input');
  }
}
