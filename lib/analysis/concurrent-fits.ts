/** Some stages of a fit are single-threaded. Running several fits concurrently uses the idle cores. */
const MAX_CONCURRENT_FITS = 8;

/** Returns the results of `runFit` in the order of `inputs`. Each call receives its share of `threads`. */
export async function mapConcurrentFits<Input, Result>(
  inputs: Input[],
  threads: number,
  runFit: (input: Input, threads: number) => Promise<Result>,
): Promise<Result[]> {
  const concurrency = Math.min(threads, inputs.length, MAX_CONCURRENT_FITS);
  const threadsPerFit = Math.min(threads, Math.ceil((2 * threads) / concurrency));
  const results: Result[] = [];
  const queue = inputs.entries();
  const drainQueue = async (): Promise<void> => {
    for (const [i, input] of queue) results[i] = await runFit(input, threadsPerFit);
  };
  await Promise.all(Array.from({ length: concurrency }, drainQueue));
  return results;
}
