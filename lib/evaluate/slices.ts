// Operations on millions of notes that never hold the event loop for long.

import { iterateRanges } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';

const SLICE_LENGTH = 1 << 12;
const SORTED_RUN_LENGTH = 1 << 16;
const SHARD_COUNT = 256;

/** Calls `visit` with each index below `length`, in order. */
export async function visitIndices(
  task: Task,
  length: number,
  visit: (index: number) => void,
): Promise<void> {
  for (const [begin, end] of iterateRanges(length, SLICE_LENGTH)) {
    for (let index = begin; index < end; index++) visit(index);
    await task.yieldToEventLoop();
  }
}

/** Returns a copy of `numbers` in ascending order, by a merge sort. None may be NaN. */
export async function sortNumbers(task: Task, numbers: ArrayLike<number>): Promise<Float64Array> {
  let source = new Float64Array(numbers);
  let target = new Float64Array(source.length);
  for (const [begin, end] of iterateRanges(source.length, SORTED_RUN_LENGTH)) {
    source.subarray(begin, end).sort();
    await task.yieldToEventLoop();
  }
  for (let runLength = SORTED_RUN_LENGTH; runLength < source.length; runLength *= 2) {
    for (const [begin, end] of iterateRanges(source.length, 2 * runLength)) {
      const middle = Math.min(begin + runLength, end);
      let [left, right] = [begin, middle];
      await visitIndices(task, end - begin, (i) => {
        const takesLeft = right === end || (left < middle && source[left] <= source[right]);
        target[begin + i] = source[takesLeft ? left++ : right++];
      });
    }
    [source, target] = [target, source];
  }
  return source;
}

/** A Map that grows in small steps. One with a million entries takes over 50 ms to double. A number must be an integer. */
export class ShardedMap<Key extends string | number, Value> {
  readonly #shards: Map<Key, Value>[] = [];

  get(key: Key): Value | undefined {
    return this.#getShard(key).get(key);
  }

  set(key: Key, value: Value): void {
    this.#getShard(key).set(key, value);
  }

  #getShard(key: Key): Map<Key, Value> {
    let hash = typeof key === 'number' ? key : 0;
    if (typeof key === 'string')
      for (let i = 0; i < key.length; i++) hash = (31 * hash + key.charCodeAt(i)) | 0;
    const index = hash & (SHARD_COUNT - 1);
    this.#shards[index] ??= new Map();
    return this.#shards[index];
  }
}
