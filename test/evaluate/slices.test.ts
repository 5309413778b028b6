import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { sortNumbers } from '../../dist/evaluate/slices.js';
import { Task } from '../../dist/runtime/task.js';

const test = suite('sortNumbers');

test('merges an odd number of runs, with ties', async () => {
  const numbers = Float64Array.from({ length: 140_000 }, (_, i) => ((i * 7919) % 50_021) - 0.5);
  assert.is((await sortNumbers(new Task({}), numbers)).join(), numbers.toSorted().join());
});

test.run();
