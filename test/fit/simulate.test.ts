import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distribution, fit } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const createSimulateArgs = (commandLine) => ['simulate', ...commandLine.split(' ')];

test("prints the library's draws, as lines or as JSON", async () => {
  const law = distribution('lognormal', { mu: -1, sigma: 2 }, { xmin: 0.5, xmax: 90, continuous: true });
  const draws = [...(await law.draw(40_000, { seed: 3 }))];
  const args = createSimulateArgs(
    'lognormal --mu -1 --sigma 2 --xmin 0.5 --xmax 90 --continuous -n 40000 --seed 3',
  );
  assert.ok(runCli(args) === `${draws.join('\n')}\n`);
  assert.equal(runCliJson(args), draws);
});

test('draws from a saved fit', async () => {
  const result = await fit(await distribution('yule-simon', { alpha: 2 }).draw(3000), { bootstraps: 0 });
  const saved = createTempFile('fit.json', JSON.stringify(result));
  const path = join(createTempDirectory(), 'draws.txt');
  runCli([...createSimulateArgs('-n 50 --from'), saved, '-o', path]);
  assert.is(readFileSync(path, 'utf8'), `${(await distribution(result.ranking[0]).draw(50)).join('\n')}\n`);
  const exponential = distribution(result.ranking.find(({ model }) => model === 'exponential'));
  assert.equal(runCliJson([...createSimulateArgs('exponential -n 50 --from'), saved]), [
    ...(await exponential.draw(50)),
  ]);
  const singleLaw = createTempFile('law.json', JSON.stringify(result.ranking[0]));
  assertCliFails(['simulate', 'exponential', '--from', singleLaw], 1, /no fitted exponential; use one of/);
  assertCliFails(['simulate', '--from', saved, '-o', saved], 2, /is an input/);
});

test('rejects an incomplete or invalid law, and leaves no file', () => {
  const path = join(createTempDirectory(), 'draws.txt');
  assertCliFails(createSimulateArgs('two-regime --alpha1 1'), 2, /takes alpha1, alpha2 and breakpoint/);
  assertCliFails([...createSimulateArgs('--alpha 2 -n many -o'), path], 2, /an integer/);
  assertCliFails(
    ['simulate', '--from', createTempFile('notes.txt', 'Mr Smith')],
    1,
    /contains no fitted model/,
  );
  assert.not.ok(existsSync(path));
});

test.run();
