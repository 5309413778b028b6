// The strata of a review sample, and the `strata` cell that records their sizes.

import { LABELS } from '../labelling/mention.js';
import { LexitailError } from '../runtime/errors.js';

/** The labels of `label` and of `predict`, in the order in which one prevails when notes are merged. */
export const STRATA = [...LABELS, 'negative'] as const;
export type StratumLabel = (typeof STRATA)[number];

/** The number of cases with each label. */
export type StratumSizes = Map<StratumLabel, number>;

/** Returns the stratum of a case whose label is `cell`, which parses to `isPositive`. */
export function getStratumLabel(cell: string, isPositive: boolean): StratumLabel {
  if (isPositive) return 'positive';
  const name = cell.toLowerCase();
  return STRATA.find((label) => label === name && label !== 'positive') ?? 'negative';
}

/** Returns text such as "positive=120 absent=9000". */
export function formatStratumSizes(sizes: StratumSizes): string {
  return STRATA.flatMap((label) => (sizes.has(label) ? `${label}=${sizes.get(label)}` : [])).join(' ');
}

export function parseStratumSizes(cell: string): StratumSizes {
  return new Map(
    cell.split(/\s+/).map((entry) => {
      const [, name, size] = /^([a-z]+)=([1-9]\d{0,14})$/.exec(entry) ?? [];
      const label = STRATA.find((candidate) => candidate === name);
      if (label) return [label, Number(size)];
      throw new LexitailError(
        'BAD_VALUE',
        'the column "strata" must hold sizes such as "positive=120 absent=9000"; restore what mine sample wrote',
      );
    }),
  );
}
