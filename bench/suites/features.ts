// Times every feature on small, typical and 10× inputs, and on stress inputs. Each cell gives the seconds through
// the CLI and through the library. The regular expression LEXITAIL_FEATURES selects features.

import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { createFeatures, type Feature } from '../support/features.ts';
import { getSyntheticNotesPath } from '../support/inputs.ts';
import { printRow, printTableHeader } from '../support/markdown.ts';
import { CLI, runLexitail, runProgram } from '../support/programs.ts';
import {
  getManyChunksPath,
  getManyGroupsPath,
  getNonAsciiNotesPath,
  getShortNotesPath,
} from '../support/stress-inputs.ts';

/** Returns the median time of three runs, or the time of one run if that is over three seconds. */
async function measureSeconds(operation: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < 3 && !(times[0] > 3)) {
    const start = performance.now();
    await operation();
    times.push((performance.now() - start) / 1000);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

function formatSeconds(seconds: number): string {
  return seconds < 100 ? seconds.toPrecision(2) : seconds.toFixed();
}

async function measureInterfaces(
  { getCliArgs, callLibrary }: Feature,
  input: string,
  groupBy?: string,
): Promise<number[]> {
  const flags = groupBy ? ['--group-by', groupBy] : [];
  const times = [await measureSeconds(() => runLexitail(...getCliArgs(input), ...flags))];
  if (callLibrary) times.push(await measureSeconds(() => callLibrary(input, groupBy ? { groupBy } : {})));
  return times;
}

function formatCell(times: number[]): string {
  return times.map(formatSeconds).join(' / ');
}

const THREAD_COUNT = 16;
const THREAD_SHARE_SCRIPT = fileURLToPath(new URL('../support/thread-share.cjs', import.meta.url));

/** Measures the speedup on THREAD_COUNT threads or, on fewer cores, the bound that the JavaScript thread sets. */
async function measureSpeedup(args: string[]): Promise<string> {
  const parallelArgs = [...args, '--threads', `${THREAD_COUNT}`];
  if (availableParallelism() >= THREAD_COUNT) {
    const serialSeconds = await measureSeconds(() => runLexitail(...args, '--threads', '1'));
    return `${(serialSeconds / (await measureSeconds(() => runLexitail(...parallelArgs)))).toFixed(1)}×`;
  }
  const output = runProgram(process.execPath, ['--require', THREAD_SHARE_SCRIPT, CLI, ...parallelArgs]);
  const threadShare = Number(output.trim().split('\n').at(-1));
  return `≤ ${Math.min(THREAD_COUNT, 1 / threadShare).toPrecision(2)}×`;
}

const STREAMING_FEATURES = ['count', 'analyze', 'plan', 'mine label'];
const GROUPING_FEATURES = ['count', 'analyze'];
const featurePattern = new RegExp(process.env.LEXITAIL_FEATURES ?? '');
const selectedFeatures = (await createFeatures()).filter(({ name }) => featurePattern.test(name));

printTableHeader(
  'By input size',
  'feature',
  'usual notes',
  '200 notes',
  'usual',
  'ten times',
  `speedup on ${THREAD_COUNT} threads`,
);
for (const feature of selectedFeatures) {
  const times: number[][] = [];
  let input = '';
  for (const noteCount of [200, feature.typicalNoteCount, 10 * feature.typicalNoteCount]) {
    input = await getSyntheticNotesPath(noteCount);
    times.push(await measureInterfaces(feature, input));
  }
  printRow(
    `\`${feature.name}\``,
    feature.typicalNoteCount.toLocaleString('en'),
    ...times.map(formatCell),
    await measureSpeedup(feature.getCliArgs(input)),
  );
}

printTableHeader(
  'On stress inputs',
  'feature',
  'short notes',
  'non-ASCII',
  '5 million chunks',
  '1,000 groups',
);
for (const feature of selectedFeatures.filter(({ name }) => STREAMING_FEATURES.includes(name))) {
  const times: number[][] = [];
  for (const createInput of [getShortNotesPath, getNonAsciiNotesPath, getManyChunksPath])
    times.push(await measureInterfaces(feature, await createInput()));
  const isGrouping = GROUPING_FEATURES.includes(feature.name);
  times.push(isGrouping ? await measureInterfaces(feature, await getManyGroupsPath(), 'ward') : []);
  printRow(`\`${feature.name}\``, ...times.map(formatCell));
}
