// Fits of distinct continuous values. plfit's time is quadratic in the sample size, so it runs only on the small
// sample.

import { runBenchmark } from '../support/benchmark.ts';
import { getCachedPath } from '../support/inputs.ts';
import { hasProgram, runLexitail, runProgram } from '../support/programs.ts';

function getSamplePath(n: number): Promise<string> {
  const modelArguments = ['zipf-mandelbrot', '--alpha', '2.5', '--q', '2', '--continuous'];
  return getCachedPath(`continuous-${n}.txt`, (path) =>
    runLexitail('simulate', ...modelArguments, '-n', `${n}`, '-o', path),
  );
}

const [smallSample, largeSample] = [await getSamplePath(50_000), await getSamplePath(1_000_000)];

await runBenchmark({
  title: 'Continuous values',
  unit: 'values',
  cases: [
    hasProgram('plfit') && {
      name: '50,000: plfit, the power law alone',
      work: 50_000,
      slow: true,
      runIteration: () => runProgram('plfit', ['-b', '-c', smallSample]),
    },
    {
      name: '50,000: lexitail fit, all models',
      work: 50_000,
      runIteration: () => runLexitail('fit', smallSample, '--json', '--bootstraps', '0'),
    },
    {
      name: 'a million',
      work: 1_000_000,
      runIteration: () => runLexitail('fit', largeSample, '--json', '--bootstraps', '0'),
    },
    {
      name: 'a million, with both bootstraps',
      work: 1_000_000,
      slow: true,
      runIteration: () => runLexitail('fit', largeSample, '--json'),
    },
  ],
  samples: 3,
});
