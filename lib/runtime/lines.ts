import type { Task } from './task.js';

const BATCH_BYTES = 1 << 16;

/** Yields slices of whole lines, of about `size` bytes each. Every line must end in a line feed. */
export function* sliceAtLines(bytes: Buffer, size = BATCH_BYTES): Generator<Buffer> {
  for (let begin = 0; begin < bytes.length;) {
    const end = bytes.indexOf(10, Math.min(begin + size, bytes.length - 1)) + 1;
    yield bytes.subarray(begin, end);
    begin = end;
  }
}

/** Every line of `bytes` must end in a line feed, and there must be at least one. */
export function decodeLines(bytes: Buffer): string[] {
  return bytes.toString('utf8', 0, bytes.length - 1).split('\n');
}

/** Yields the lines of `bytes` in batches. Every line must end in a line feed. */
export async function* iterateLineBatches(bytes: Buffer, task: Task): AsyncGenerator<string[]> {
  for (const slice of sliceAtLines(bytes)) {
    yield decodeLines(slice);
    await task.yieldToEventLoop();
  }
}

export async function splitLines(bytes: Buffer, task: Task): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of iterateLineBatches(bytes, task)) lines.push(...batch);
  return lines;
}

/** Yields [begin, end) ranges of at most `size` that cover `length`. The default fits one event loop iteration. */
export function* iterateRanges(length: number, size = 1 << 14): Generator<[number, number]> {
  for (let begin = 0; begin < length; begin += size) yield [begin, Math.min(begin + size, length)];
}
