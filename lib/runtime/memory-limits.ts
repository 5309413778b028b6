// Linux memory limits. A cgroup's usage includes its page cache, which the kernel reclaims on demand, so
// process.availableMemory() approaches 0 in any container that has read a large file.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The file names and memory.stat keys of each cgroup version. tmpfs is not reclaimable, and is in neither key. */
const HIERARCHIES = [
  {
    membershipPattern: /^\d+:(?:[^:\n]*,)?memory(?:,[^:\n]*)?:(.*)$/m,
    mountPath: 'sys/fs/cgroup/memory',
    limitFiles: ['memory.limit_in_bytes'],
    usageFile: 'memory.usage_in_bytes',
    cachePattern: /^total_(?:in)?active_file (\d+)$/gm,
  },
  {
    membershipPattern: /^0::(.*)$/m,
    mountPath: 'sys/fs/cgroup',
    limitFiles: ['memory.max', 'memory.high'],
    usageFile: 'memory.current',
    cachePattern: /^(?:in)?active_file (\d+)$/gm,
  },
];
type Hierarchy = (typeof HIERARCHIES)[number];

function readOptionalFile(...segments: string[]): string {
  try {
    return readFileSync(join(...segments), 'latin1');
  } catch {
    return '';
  }
}

/** Returns Infinity for no limit, which version 2 writes as "max" and version 1 as a number near 2^63. */
function readLimit(directory: string, { limitFiles }: Hierarchy): number {
  const limits = limitFiles.map((name) => Number.parseInt(readOptionalFile(directory, name), 10));
  return Math.min(...limits.filter(Number.isSafeInteger));
}

function readAvailableBytes(directory: string, hierarchy: Hierarchy): number {
  const limit = readLimit(directory, hierarchy);
  const usage = Number(readOptionalFile(directory, hierarchy.usageFile));
  const cacheBytes = readOptionalFile(directory, 'memory.stat')
    .matchAll(hierarchy.cachePattern)
    .reduce((sum, [, bytes]) => sum + Number(bytes), 0);
  return Math.max(0, limit - Math.max(0, usage - cacheBytes));
}

/**
 * Returns a function that reads the bytes available, including reclaimable cache, within the limits of the process's
 * cgroup and its ancestors. Returns undefined if none has a limit. `root` is the root of the file system.
 */
export function createCgroupMemoryReader(root = '/'): (() => number) | undefined {
  const memberships = readOptionalFile(root, 'proc/self/cgroup');
  for (const hierarchy of HIERARCHIES) {
    const segments = hierarchy.membershipPattern.exec(memberships)?.[1].split('/');
    if (!segments) continue;
    // Slurm sets the limit on an ancestor, and a container may mount its own cgroup as the root.
    const directories = new Set(
      segments.map((_, i) => join(root, hierarchy.mountPath, ...segments.slice(0, i + 1))),
    );
    const limitedDirectories = [...directories].filter((directory) =>
      Number.isFinite(readLimit(directory, hierarchy)),
    );
    if (limitedDirectories.length > 0)
      return () =>
        Math.min(...limitedDirectories.map((directory) => readAvailableBytes(directory, hierarchy)));
  }
  return undefined;
}

/**
 * Returns a function that reads the bytes of address space that are left under `ulimit -v`, which Grid Engine's
 * h_vmem also sets. It returns Infinity if there is no limit. Node alone reserves over 1 GiB.
 */
export function createAddressSpaceReader(root = '/'): () => number {
  const limit = /^Max address space +(\d+)/m.exec(readOptionalFile(root, 'proc/self/limits'))?.[1];
  if (limit === undefined) return () => Number.POSITIVE_INFINITY;
  return () => {
    const usedKibibytes = /^VmSize:\s+(\d+)/m.exec(readOptionalFile(root, 'proc/self/status'))?.[1] ?? 0;
    return Math.max(0, Number(limit) - 1024 * Number(usedKibibytes));
  };
}
