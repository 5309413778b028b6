// Cross-validation folds that keep a patient's notes, and the copies of a note, together.

import { ShardedMap, visitIndices } from '../evaluate/slices.js';
import { createRandom } from '../runtime/random.js';
import type { Task } from '../runtime/task.js';

/** kFoldCount in native/classify/cross_validation.h. */
export const FOLD_COUNT = 5;
/** If copies make a group larger than this share of the notes, the folds would be too unequal. */
const MAX_GROUP_SHARE = 0.3;
/** Copies then join notes only up to this share. */
const MAX_JOINED_SHARE = 0.05;
/** Groups of one size are sorted in this many parts, each of which is quick to sort. */
const BUCKETS_PER_SIZE = 256;

export interface NoteGroups {
  /** By note: the index of its group, from 0. */
  groups: Uint32Array;
  groupCount: number;
}

/** Each note's fingerprints. Without a patient column they are equal. A patient of 0 is unknown. */
export interface Fingerprints {
  patients: number[];
  texts: number[];
}

async function groupNotes(
  task: Task,
  { patients, texts }: Fingerprints,
  maxCopyGroupSize: number,
): Promise<NoteGroups & { maxSize: number }> {
  const parents = new Uint32Array(patients.length);
  await visitIndices(task, parents.length, (note) => {
    parents[note] = note;
  });
  const sizes = new Uint32Array(patients.length).fill(1);
  function findRoot(note: number): number {
    let root = note;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }
  async function joinNotes(getKey: (note: number) => number, maxJoinedSize: number): Promise<void> {
    const lastNotes = new ShardedMap<number, number>();
    await visitIndices(task, parents.length, (note) => {
      const key = getKey(note);
      if (key === 0) return;
      const [root, otherRoot] = [findRoot(lastNotes.get(key) ?? note), findRoot(note)];
      lastNotes.set(key, note);
      if (root === otherRoot || sizes[root] + sizes[otherRoot] > maxJoinedSize) return;
      parents[otherRoot] = root;
      sizes[root] += sizes[otherRoot];
    });
  }
  await joinNotes((note) => (patients[note] === texts[note] ? 0 : patients[note]), Infinity);
  await joinNotes((note) => texts[note], maxCopyGroupSize);
  const groups = new Uint32Array(parents.length);
  let [groupCount, maxSize] = [0, 0];
  await visitIndices(task, parents.length, (note) => {
    if (parents[note] === note) groups[note] = groupCount++;
    maxSize = Math.max(maxSize, sizes[note]);
  });
  await visitIndices(task, parents.length, (note) => {
    groups[note] = groups[findRoot(note)];
  });
  return { groups, groupCount, maxSize };
}

/** Returns the groups from the largest to the smallest, and those of one size in random order. */
async function sortGroups(task: Task, groupSizes: Uint32Array, seed: number): Promise<number[]> {
  const drawUniform = createRandom(seed);
  const sortKeys = new Float64Array(groupSizes.length);
  const buckets = new Map<number, number[]>();
  await visitIndices(task, groupSizes.length, (group) => {
    sortKeys[group] = groupSizes[group] + drawUniform();
    buckets.getOrInsertComputed(Math.floor(BUCKETS_PER_SIZE * sortKeys[group]), () => []).push(group);
  });
  const order: number[] = [];
  for (const [, bucket] of [...buckets].sort(([a], [b]) => b - a)) {
    for (const group of bucket.sort((a, b) => sortKeys[b] - sortKeys[a])) order.push(group);
    await task.yieldToEventLoop();
  }
  return order;
}

/**
 * Returns each note's fold. `classes` has each note's class from 0 to `classCount` - 1. From the largest group to
 * the smallest, each goes to the fold that has the least of its classes, so that the folds are stratified.
 */
async function assignFolds(
  task: Task,
  { groups, groupCount }: NoteGroups,
  classes: Uint8Array,
  classCount: number,
  seed: number,
): Promise<Uint8Array> {
  const [groupCounts, groupSizes] = [new Uint32Array(groupCount * classCount), new Uint32Array(groupCount)];
  const totals = new Uint32Array(classCount);
  await visitIndices(task, groups.length, (note) => {
    const group = groups[note];
    groupCounts[group * classCount + classes[note]]++;
    groupSizes[group]++;
    totals[classes[note]]++;
  });
  const order = await sortGroups(task, groupSizes, seed);
  const foldCounts = Array.from({ length: FOLD_COUNT }, () => new Float64Array(classCount));
  const foldByGroup = new Uint8Array(groupCount);
  await visitIndices(task, groupCount, (i) => {
    const group = order[i];
    const counts = groupCounts.subarray(group * classCount, (group + 1) * classCount);
    // The increase in the sum of squares of the fold's shares of the classes, up to a constant.
    const costs = foldCounts.map((fold) =>
      counts.reduce((sum, count, k) => (count === 0 ? sum : sum + (count * fold[k]) / totals[k] ** 2), 0),
    );
    foldByGroup[group] = costs.indexOf(Math.min(...costs));
    for (const [k, count] of counts.entries()) foldCounts[foldByGroup[group]][k] += count;
  });
  const folds = new Uint8Array(groups.length);
  await visitIndices(task, groups.length, (note) => {
    folds[note] = foldByGroup[groups[note]];
  });
  return folds;
}

/** Returns the smallest number of notes for which `isCounted` is true in any fold. */
export function countInSmallestFold(folds: Uint8Array, isCounted: (note: number) => boolean): number {
  const counts = new Uint32Array(FOLD_COUNT);
  for (let note = 0; note < folds.length; note++) counts[folds[note]] += Number(isCounted(note));
  return Math.min(...counts);
}

/**
 * Groups the notes and assigns the groups to folds. A standard text, such as "Normal ECG", can chain nearly all the
 * patients into one group. In that case, or if `isUsable` rejects the folds, copies are joined only up to a limit.
 */
export async function createFolds(
  task: Task,
  fingerprints: Fingerprints,
  { classes, classCount, seed }: { classes: Uint8Array; classCount: number; seed: number },
  isUsable: (folds: Uint8Array) => boolean,
): Promise<(NoteGroups & { folds: Uint8Array }) | undefined> {
  for (const maxJoinedSize of [Infinity, MAX_JOINED_SHARE * classes.length]) {
    const { maxSize, ...noteGroups } = await groupNotes(task, fingerprints, maxJoinedSize);
    if (maxJoinedSize === Infinity && maxSize > MAX_GROUP_SHARE * classes.length) continue;
    const folds = await assignFolds(task, noteGroups, classes, classCount, seed);
    if (isUsable(folds)) return { ...noteGroups, folds };
  }
  return undefined;
}
