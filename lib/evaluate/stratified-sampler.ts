import { createRandom } from '../runtime/random.js';
import { formatStratumSizes, type StratumLabel, type StratumSizes } from './strata.js';

export interface SampledItem<Item> {
  item: Item;
  label: StratumLabel;
  /** The size of the item's stratum over the number of items drawn from it. */
  weight: number;
  /** The sizes of all the strata, from `formatStratumSizes`. */
  strata: string;
}

interface Candidate<Item> {
  item: Item;
  /** The candidates with the smallest keys are drawn. */
  key: number;
  /** The sort key of the result. It is independent of `key`, which is smaller in larger strata. */
  position: number;
}

interface Reservoir<Item> {
  candidates: Candidate<Item>[];
  maxKey: number;
}

/**
 * Draws up to `size` items of each label from a stream, without replacement, in memory proportional to `size`. With
 * the same seed and stream, a larger sample contains a smaller one.
 */
export class StratifiedSampler<Item> {
  /** The number of items that were offered, by label. */
  readonly sizes: StratumSizes = new Map();
  readonly #reservoirs = new Map<StratumLabel, Reservoir<Item>>();
  readonly #size: number;
  readonly #drawUniform: () => number;

  constructor(size: number, seed: number) {
    this.#size = size;
    this.#drawUniform = createRandom(seed);
  }

  /** Calls `createItem` only if the item may be drawn. */
  offerItem(label: StratumLabel, createItem: () => Item): void {
    this.sizes.set(label, (this.sizes.get(label) ?? 0) + 1);
    const reservoir = this.#reservoirs.getOrInsertComputed(label, () => ({ candidates: [], maxKey: 1 }));
    const [key, position] = [this.#drawUniform(), this.#drawUniform()];
    if (key >= reservoir.maxKey) return;
    if (reservoir.candidates.push({ item: createItem(), key, position }) < 2 * this.#size) return;
    reservoir.candidates = this.#selectCandidates(reservoir);
    reservoir.maxKey = reservoir.candidates[this.#size - 1].key;
  }

  /** Returns the sample in random order, so that its first rows are a stratified random sample too. */
  listItems(): SampledItem<Item>[] {
    const strata = formatStratumSizes(this.sizes);
    return [...this.#reservoirs]
      .flatMap(([label, reservoir]) => {
        const candidates = this.#selectCandidates(reservoir);
        const weight = (this.sizes.get(label) as number) / candidates.length;
        return candidates.map(({ item, position }) => ({ position, entry: { item, label, weight, strata } }));
      })
      .sort((a, b) => a.position - b.position)
      .map(({ entry }) => entry);
  }

  #selectCandidates({ candidates }: Reservoir<Item>): Candidate<Item>[] {
    return candidates.toSorted((a, b) => a.key - b.key).slice(0, this.#size);
  }
}
