import { freemem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { LexitailError, type Message, renderMessage } from './errors.js';
import { createAddressSpaceReader, createCgroupMemoryReader } from './memory-limits.js';

let readAvailableMemory: (() => number) | undefined;

function createMemoryReader(): () => number {
  const readCgroupMemory = createCgroupMemoryReader();
  const readAddressSpace = createAddressSpaceReader();
  if (!readCgroupMemory) return () => Math.min(process.availableMemory(), readAddressSpace());
  return () =>
    Math.min(
      readCgroupMemory(),
      freemem(),
      readAddressSpace(),
      process.constrainedMemory() || Number.POSITIVE_INFINITY,
    );
}

/** Returns the bytes available to a job, within any container limit. LEXITAIL_MAX_MEMORY, in MiB, overrides it. */
export function getMemoryBudget(): number {
  readAvailableMemory ??= createMemoryReader();
  return Number(process.env.LEXITAIL_MAX_MEMORY) * 2 ** 20 || 0.9 * readAvailableMemory();
}

export function formatBytes(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.ceil(bytes / 2 ** 20)} MiB` : `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}

/** Throws TOO_LARGE if `bytes` exceeds `budget`, so that the process is not killed for running out of memory. */
export function requireMemory(
  operation: string,
  bytes: number,
  budget: number = getMemoryBudget(),
  remedy: Message = (formatOption) =>
    `select fewer notes with ${formatOption('sample')} or ${formatOption('where')}, or use a machine with more memory`,
): void {
  if (bytes <= budget) return;
  throw new LexitailError(
    'TOO_LARGE',
    (formatOption) =>
      `${operation} needs about ${formatBytes(bytes)} of memory and ${formatBytes(budget)} is available; ${renderMessage(remedy, formatOption)}; ` +
      'LEXITAIL_MAX_MEMORY, in MiB, overrides the detected free memory',
  );
}

/** Like `requireMemory`, for JavaScript objects, which must also fit within V8's heap limit. */
export function requireHeap(operation: string, bytes: number): void {
  requireMemory(
    operation,
    bytes,
    Math.min(getMemoryBudget(), 0.8 * getHeapStatistics().total_available_size),
  );
}
