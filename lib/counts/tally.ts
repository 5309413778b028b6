import type { Task } from '../runtime/task.js';
import type { DatasetKey } from './counts.js';
import { loadNative, type Occurrences } from './native.js';
import { type PackedDataset, toFloat64Array } from './packed.js';

/** A data set, defined by the contexts that add up to it. */
export interface DatasetPlan extends DatasetKey {
  notes: number;
  contexts: number[];
}

/** Adds up occurrences into data sets. Line i of `words` has the words of the occurrences' line i. */
export async function tallyDatasets(
  task: Task,
  words: Buffer[],
  occurrences: Occurrences,
  plans: DatasetPlan[],
  threads: number,
): Promise<PackedDataset[]> {
  const datasets = plans.map(({ contexts }) => Uint32Array.from(contexts));
  const totals = await task.runJob(() => loadNative().tallyWords({ words, occurrences, datasets, threads }));
  return plans.map(({ variant, group, section, notes }, i) => {
    const { words, counts, sources } = totals[i];
    return { variant, group, section, notes, words, counts: toFloat64Array(counts), sources };
  });
}
