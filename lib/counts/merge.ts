import { isDeepStrictEqual } from 'node:util';
import { Groups } from '../ingest/groups.js';
import { sumStatistics } from '../ingest/statistics.js';
import { getSourcePaths } from '../io/source.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { iterateRanges } from '../runtime/lines.js';
import { parseOptions } from '../runtime/options.js';
import type { Path } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import {
  type CountSettings,
  type Counts,
  createDatasetComparator,
  hasUnknownPatients,
  isCounts,
  MASK_BYTES,
} from './counts.js';
import { OCCURRENCE_BYTES } from './native.js';
import { type MergeOptions, mergeSchema } from './options.js';
import { type PackedCounts, type PackedDataset, packCounts, unpackCounts } from './packed.js';
import { readCountsInTask } from './read-file.js';
import { ShardRegistry } from './shards.js';
import { type DatasetPlan, tallyDatasets } from './tally.js';

const MIXED_SECTION_RULES = 0;

function countWords({ datasets }: PackedCounts): number {
  return datasets.reduce((sum, { counts }) => sum + counts.length, 0);
}

/** Returns the occurrence records of the words of `dataset`, whose line indices start at `firstLine`. */
async function encodeOccurrences(
  task: Task,
  { counts, sources }: PackedDataset,
  firstLine: number,
  context: number,
): Promise<Buffer> {
  const records = new DataView(new ArrayBuffer(counts.length * OCCURRENCE_BYTES));
  const masks = new DataView(sources.buffer, sources.byteOffset);
  for (const [begin, end] of iterateRanges(counts.length, 1 << 18)) {
    for (let i = begin, offset = begin * OCCURRENCE_BYTES; i < end; i++, offset += OCCURRENCE_BYTES) {
      records.setUint32(offset, firstLine + i, true);
      records.setUint32(offset + 4, context, true);
      records.setFloat64(offset + 8, counts[i], true);
      records.setBigUint64(offset + 16, masks.getBigUint64(i * MASK_BYTES));
    }
    await task.yieldToEventLoop();
  }
  return Buffer.from(records.buffer);
}

async function sumCounts(task: Task, parts: PackedCounts[], threads: number): Promise<PackedCounts> {
  if (parts.length === 1) return parts[0];
  const groups = new Groups();
  const plans = new Map<string, DatasetPlan>();
  const words: Buffer[] = [];
  const occurrences: Buffer[] = [];
  let lineCount = 0;
  for (const dataset of parts.flatMap(({ datasets }) => datasets)) {
    const { variant, group, section } = dataset;
    const key = JSON.stringify([variant, group === null ? null : groups.getGroupIndex(group), section]);
    const plan = plans.get(key) ?? { variant, group, section, notes: 0, contexts: [plans.size] };
    plans.set(key, plan);
    plan.notes += dataset.notes;
    words.push(dataset.words);
    occurrences.push(await encodeOccurrences(task, dataset, lineCount, plan.contexts[0]));
    lineCount += dataset.counts.length;
  }
  for (const plan of plans.values()) plan.group &&= groups.names[groups.getGroupIndex(plan.group)];
  const sortedPlans = [...plans.values()].sort(createDatasetComparator(parts[0].settings));
  const { settings } = parts[0];
  const hasSameRules = parts.every((part) => part.settings.sectionRules === settings.sectionRules);
  return {
    ...parts[0],
    settings: hasSameRules ? settings : { ...settings, sectionRules: MIXED_SECTION_RULES },
    notes: sumStatistics(parts.map(({ notes }) => notes)),
    hasUnknownPatients: parts.some(hasUnknownPatients),
    shards: parts.flatMap(({ shards }) => shards).sort(),
    datasets: await tallyDatasets(task, words, Buffer.concat(occurrences), sortedPlans, threads),
  };
}

function assertSameSettings(
  name: string,
  settings: CountSettings,
  firstName: string,
  firstSettings: CountSettings,
): void {
  const keys = Object.keys({ ...firstSettings, ...settings }) as (keyof CountSettings)[];
  const key = keys.find(
    (key) => key !== 'sectionRules' && !isDeepStrictEqual(settings[key], firstSettings[key]),
  );
  if (key === undefined) return;
  throw new LexitailError(
    'CANNOT_MERGE',
    `${name} and ${firstName} have different settings (${key}: ${JSON.stringify(settings[key])} versus ` +
      `${JSON.stringify(firstSettings[key])}); count every shard with the same options`,
  );
}

export async function mergeInTask(
  task: Task,
  parts: readonly (Counts | Path)[],
  threads: number,
  replacements: readonly Path[] = [],
): Promise<PackedCounts> {
  if (!Array.isArray(parts) || parts.length === 0)
    throw createArgumentError('parts', 'a non-empty array of Counts objects or paths of counts files', parts);
  const invalidIndex = parts.findIndex((part) => !isCounts(part) && !getSourcePaths(part));
  if (invalidIndex >= 0)
    throw createArgumentError(
      `parts[${invalidIndex}]`,
      'a Counts object or the path of a counts file',
      parts[invalidIndex],
    );
  const shards = new ShardRegistry();
  let pendingParts: PackedCounts[] = [];
  let firstName: string | undefined;
  for (const [i, part] of [...replacements, ...parts].entries()) {
    const name = getSourcePaths(part)?.[0] ?? `part ${i + 1 - replacements.length}`;
    const counts = await (isCounts(part) ? packCounts(task, name, part) : readCountsInTask(task, name));
    firstName ??= name;
    assertSameSettings(name, counts.settings, firstName, (pendingParts[0] ?? counts).settings);
    if (i < replacements.length) shards.addReplacement(name, counts.shards);
    else if (!shards.addPart(name, counts.shards)) continue;
    pendingParts.push(counts);
    // Summing whenever the pending parts have more words than the running total keeps memory proportional to the
    // vocabulary, and time linear.
    const pendingWordCount = pendingParts.slice(1).reduce((sum, pending) => sum + countWords(pending), 0);
    if (pendingWordCount > Math.max(1 << 20, countWords(pendingParts[0])))
      pendingParts = [await sumCounts(task, pendingParts, threads)];
  }
  shards.assertReplacementsMatched();
  return sumCounts(task, pendingParts, threads);
}

/** Sums Counts objects or counts files that have equal settings. The operation is commutative and associative. */
export async function merge(parts: readonly (Counts | Path)[], options?: MergeOptions): Promise<Counts> {
  const parsed = parseOptions(mergeSchema, options);
  return Task.run(parsed, async (task) =>
    unpackCounts(task, await mergeInTask(task, parts, parsed.threads, parsed.replaceWith)),
  );
}

/** Returns the caveats of merged counts: each shard was deduplicated, sampled and divided into sections by itself. */
export function listMergeCaveats({ settings, shards }: Pick<Counts, 'settings' | 'shards'>): string[] {
  if (shards.length < 2) return [];
  const duplicatesCaveat = settings.dedupe
    ? 'Duplicates were dropped within each shard only: a note that is in two shards counts twice.'
    : 'Duplicates were looked for within each shard only.';
  const sampleCaveat = `Each shard was sampled apart, up to ${settings.sample?.size} notes: this is not a uniform sample of the whole.`;
  const sectionsCaveat =
    'The shards were counted by releases that divide notes into sections differently. The whole notes are not affected; for the sections, count the older shards again.';
  return [
    duplicatesCaveat,
    ...(settings.sample ? [sampleCaveat] : []),
    ...(settings.sectionRules === MIXED_SECTION_RULES ? [sectionsCaveat] : []),
  ];
}
