import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import benny from 'benny';

export interface BenchmarkCase {
  name: string;
  runIteration(): unknown;
  /** The amount of work per iteration, in the benchmark's `unit`. */
  work?: number;
  /** Run only once, without a warm-up. */
  slow?: boolean;
}

export interface Benchmark {
  title: string;
  /** The unit of `work`, such as MB. */
  unit?: string;
  /**
   * Speeds are reported relative to the first case. A case is false, and skipped, if its program is not installed.
   */
  cases: (BenchmarkCase | false)[];
  /** The minimum number of timed iterations per case. */
  samples?: number;
}

const RESULTS_DIRECTORY = fileURLToPath(new URL('../results', import.meta.url));

function addBennyCase(
  { name, runIteration, slow }: BenchmarkCase,
  samples: number,
): ReturnType<typeof benny.add> {
  // benny calls the function once before it starts timing.
  let skipWarmUp = slow;
  const runSample = async (): Promise<void> => {
    if (!skipWarmUp) await runIteration();
    skipWarmUp = false;
  };
  return benny.add(name, () => runSample, { minSamples: slow ? 1 : samples, maxTime: 1e-3, minTime: 1e-6 });
}

/** Times the cases sequentially, prints a table, and returns the median seconds by case name. */
export async function runBenchmark({
  title,
  unit,
  cases: optionalCases,
  samples = 5,
}: Benchmark): Promise<Record<string, number>> {
  const cases = optionalCases.filter((benchmarkCase) => benchmarkCase !== false);
  const file = title.toLowerCase().replace(/\W+/g, '-');
  const { results } = await benny.suite(
    title,
    ...cases.map((benchmarkCase) => addBennyCase(benchmarkCase, samples)),
    benny.save({ file, folder: RESULTS_DIRECTORY, details: true }),
  );
  const speeds = cases.map(({ work = 1 }, i) => work / results[i].details.median);
  const roundSignificant = (value: number): number => Number(value.toPrecision(3));
  const rows = cases.map(({ name }, i) => [
    name,
    {
      seconds: roundSignificant(results[i].details.median),
      ...(unit && { [`${unit}/s`]: roundSignificant(speeds[i]) }),
      '× the first': roundSignificant(speeds[i] / speeds[0]),
    },
  ]);
  console.table(Object.fromEntries(rows));
  return Object.fromEntries(cases.map(({ name }, i) => [name, results[i].details.median]));
}

/** Returns 1, 2, 4, ... up to and including the number of cores. */
export function listThreadCounts(): number[] {
  const cores = availableParallelism();
  return [...Array.from({ length: Math.ceil(Math.log2(cores)) }, (_, i) => 2 ** i), cores];
}
