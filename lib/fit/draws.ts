import { parseArgument } from '../runtime/arguments.js';
import { createIntegerSchema, parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { loadNative, type NativeDistribution } from './native.js';
import { type DrawOptions, drawSchema, streamedDrawCountSchema } from './options.js';

const BLOCKS_PER_BATCH = 64;

const inMemoryDrawCountSchema = createIntegerSchema(0, 100_000_000);

export async function* drawBatches(
  model: NativeDistribution,
  n: number,
  options?: DrawOptions,
): AsyncGenerator<Float64Array> {
  parseArgument('n', streamedDrawCountSchema, n);
  const settings = parseOptions(drawSchema, options);
  const { seed, threads } = settings;
  const { drawsPerBlock } = loadNative();
  for (let done = 0; done < n;) {
    const count = Math.min(n - done, BLOCKS_PER_BATCH * drawsPerBlock);
    yield await Task.run(settings, async (task) => {
      const batch = await task.runJob(() =>
        model.draw({ count, seed, firstBlock: done / drawsPerBlock, threads }),
      );
      done += count;
      task.reportProgress({ phase: 'write', done, total: n });
      return batch;
    });
  }
}

export async function drawValues(
  model: NativeDistribution,
  n: number,
  options?: DrawOptions,
): Promise<Float64Array> {
  const draws = new Float64Array(parseArgument('n', inMemoryDrawCountSchema, n));
  let offset = 0;
  for await (const batch of drawBatches(model, n, options)) {
    draws.set(batch, offset);
    offset += batch.length;
  }
  return draws;
}
