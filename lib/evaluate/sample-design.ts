// Determines how the cases with a gold label were sampled, and so how they must be weighted.

import { normalizeColumnName } from '../io/columns.js';
import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';
import { formatCount } from '../runtime/number-format.js';
import { parseStratumSizes, STRATA, type StratumLabel, type StratumSizes } from './strata.js';
import type { TableRow } from './table.js';

/**
 * `sample`: by the design that the gold standard records. `labels`: by the label counts, because the gold standard
 * has other shares of the labels than a random sample would. `none`: as a simple random sample.
 */
export type Weighting = 'sample' | 'labels' | 'none';

/** The 99.9th percentiles of χ², by degrees of freedom. */
const CHI_SQUARE_LIMITS = [Infinity, 10.83, 13.82, 16.27, 18.47];

function sumSizes(sizes: StratumSizes): number {
  return sizes.values().reduce((sum, size) => sum + size, 0);
}

/** Tests by the likelihood ratio, with the finite population correction, whether `reviewed` is drawn at random. */
export function isRandomSample(population: StratumSizes, reviewed: StratumSizes): boolean {
  const [populationSize, reviewedCount] = [sumSizes(population), sumSizes(reviewed)];
  if (reviewedCount === populationSize) return true;
  const computeTerm = (observed: number, expected: number): number =>
    observed === 0 ? 0 : 2 * observed * Math.log(observed / expected);
  let statistic = 0;
  for (const [label, size] of population) {
    const [observed, expected] = [reviewed.get(label) ?? 0, (size * reviewedCount) / populationSize];
    statistic += computeTerm(observed, expected) + computeTerm(size - observed, size - expected);
  }
  return statistic < CHI_SQUARE_LIMITS[population.size - 1];
}

function createDamagedSampleError(problem: string): LexitailError {
  return new LexitailError(
    'BAD_VALUE',
    (formatOption) =>
      `the review sample ${problem}; restore what mine sample wrote, or ignore its design with ${formatOption('weights', false)}`,
  );
}

/** Reads the design of a table from `sampleForReview`, or of one that has kept only its `label` and `weight`. */
export class SampleDesign {
  #hasStrataColumn = false;
  #hasWeightColumn = false;
  #strataCell: string | undefined;
  readonly #weights = new Map<StratumLabel, number>();
  readonly #rowCounts: StratumSizes = new Map();

  /** Whether the table may be a sample. One without `strata` can still turn out to hold body weights. */
  get isSample(): boolean {
    return this.#hasStrataColumn || this.#hasWeightColumn;
  }

  /** Selects the columns to read, if `names` are those of a sample. */
  selectColumns(names: string[]): string[] {
    const keys = names.map(normalizeColumnName);
    this.#hasWeightColumn = keys.includes('label') && keys.includes('weight');
    this.#hasStrataColumn = this.#hasWeightColumn && keys.includes('strata');
    if (!this.isSample) return [];
    return ['label', this.#hasStrataColumn ? 'strata' : 'weight'];
  }

  /** Returns the stratum from which `row` was drawn, if the table is a sample. */
  addRow(row: TableRow): StratumLabel | undefined {
    if (!this.isSample) return undefined;
    const name = foldCase(row.getCell('label') ?? '');
    const label = STRATA.find((candidate) => candidate === name);
    if (this.#hasStrataColumn) {
      const cell = row.getCell('strata');
      this.#strataCell ??= cell;
      if (!label || !cell) throw createDamagedSampleError('has a row without its label or its strata');
      if (cell !== this.#strataCell) throw createDamagedSampleError('has rows with different strata');
    } else {
      const weight = Number(row.getCell('weight')?.replace(',', '.'));
      this.#hasWeightColumn =
        label !== undefined && weight >= 1 && weight === (this.#weights.get(label) ?? weight);
      if (label) this.#weights.set(label, weight);
    }
    if (label) this.#rowCounts.set(label, (this.#rowCounts.get(label) ?? 0) + 1);
    return label;
  }

  /** `labelCounts` supplies the strata that a table of weights alone would not show to be missing. */
  getSizes(labelCounts: StratumSizes): StratumSizes {
    if (this.#strataCell === undefined) {
      const sizes = new Map(labelCounts);
      for (const [label, count] of this.#rowCounts)
        sizes.set(label, Math.round(count * (this.#weights.get(label) as number)));
      return sizes;
    }
    const sizes = parseStratumSizes(this.#strataCell);
    for (const [label, count] of this.#rowCounts) {
      const size = sizes.get(label) ?? 0;
      if (count > size)
        throw createDamagedSampleError(`has ${formatCount(count, `${label} row`)} from a stratum of ${size}`);
    }
    return sizes;
  }
}
