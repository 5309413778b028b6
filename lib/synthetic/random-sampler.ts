import { createRandom } from '../runtime/random.js';

/** Seeded draws from the distributions that note generation uses. */
export class RandomSampler {
  readonly drawUniform: () => number;

  constructor(seed: number) {
    this.drawUniform = createRandom(seed);
  }

  drawBoolean(probability: number): boolean {
    return this.drawUniform() < probability;
  }

  /** `low` and `high` are inclusive. */
  drawInteger(low: number, high: number): number {
    return low + Math.floor(this.drawUniform() * (high - low + 1));
  }

  /** Items with lower indices are more probable. */
  pickItem<T>(items: readonly T[]): T {
    return items[Math.floor(items.length * this.drawUniform() ** 1.6)];
  }

  /** Draws from the gamma distribution with shape 3 and this `mean`, and rounds up. */
  drawLength(mean: number): number {
    return Math.ceil(
      (-mean / 3) * Math.log((1 - this.drawUniform()) * (1 - this.drawUniform()) * (1 - this.drawUniform())),
    );
  }
}
