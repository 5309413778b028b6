import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { requireMemory } from '../../dist/runtime/memory.js';
import { createAddressSpaceReader, createCgroupMemoryReader } from '../../dist/runtime/memory-limits.js';
import { createTempDirectory } from '../support/files.ts';

const test = suite('available memory');
const readAvailableBytes = (files) => createCgroupMemoryReader(createTempDirectory(files))?.();

test("a version 2 cgroup's page cache is available, but not its tmpfs, within an ancestor's limit", () => {
  const files = {
    'proc/self/cgroup': '0::/job/step\n',
    'sys/fs/cgroup/job/step/memory.max': 'max\n',
    'sys/fs/cgroup/job/memory.max': '1000\n',
    'sys/fs/cgroup/job/memory.current': '996\n',
    'sys/fs/cgroup/job/memory.stat': 'anon 96\nfile 900\nshmem 100\ninactive_file 500\nactive_file 300\n',
  };
  assert.is(readAvailableBytes(files), 804);
  assert.is(readAvailableBytes({ ...files, 'sys/fs/cgroup/job/memory.high': '900\n' }), 704);
});

test("a version 1 cgroup's page cache is available, in a container that mounts it as the root", () => {
  const files = {
    'proc/self/cgroup': '5:cpu,cpuacct:/\n4:memory:/docker/abc\n0::/\n',
    'sys/fs/cgroup/memory/memory.limit_in_bytes': '1000\n',
    'sys/fs/cgroup/memory/memory.usage_in_bytes': '1000\n',
    'sys/fs/cgroup/memory/memory.stat': 'inactive_file 1\ntotal_inactive_file 600\ntotal_active_file 50\n',
  };
  assert.is(readAvailableBytes(files), 650);
  const unlimited = { ...files, 'sys/fs/cgroup/memory/memory.limit_in_bytes': '9223372036854771712\n' };
  assert.is(readAvailableBytes(unlimited), undefined);
  assert.is(readAvailableBytes({}), undefined);
});

test('the reserved address space counts against ulimit -v', () => {
  const readAddressSpace = (limit) =>
    createAddressSpaceReader(
      createTempDirectory({
        'proc/self/limits': `Max stack size  8  8  bytes\nMax address space  ${limit}  unlimited  bytes\n`,
        'proc/self/status': 'VmPeak:\t 9 kB\nVmSize:\t 2 kB\n',
      }),
    )();
  assert.equal([3000, 2000, 'unlimited'].map(readAddressSpace), [952, 0, Number.POSITIVE_INFINITY]);
});

test('a refusal names LEXITAIL_MAX_MEMORY', () => {
  assert.throws(
    () => requireMemory('training', 13 << 20, 4 << 20),
    /4 MiB is available.*LEXITAIL_MAX_MEMORY/,
  );
});

test.run();
