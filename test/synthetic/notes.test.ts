import { count, simulateNotes } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.ts';

const test = suite('synthetic notes');
const COLUMNS =
  'ROW_ID,SUBJECT_ID,HADM_ID,CHARTDATE,CHARTTIME,STORETIME,CATEGORY,DESCRIPTION,CGID,ISERROR,TEXT';

test("the command writes MIMIC-III's columns, deterministically for each seed", () => {
  const runSimulate = (seed) => runCli(['simulate', 'notes', '-n', '3', '--seed', seed]);
  assert.is(runSimulate('5').split('\n')[0], COLUMNS);
  assert.is(runSimulate('5'), runSimulate('5'));
  assert.is.not(runSimulate('5'), runSimulate('6'));
});

test("the vocabulary grows by Heaps' law, and the five sections are present", async () => {
  const [small, large] = await Promise.all([100, 800].map((notes) => count(simulateNotes({ notes }))));
  const exponent = Math.log(large.datasets[0].words.length / small.datasets[0].words.length) / Math.log(8);
  assert.ok(exponent > 0.45 && exponent < 0.65, `the exponent is ${exponent}`);
  assert.is(small.datasets.length, 6);
});

test('a drug mention correlates with the ground-truth condition', () => {
  const treated = [...simulateNotes({ notes: 300, truth: true })].filter(({ TEXT }) =>
    /metformin/.test(TEXT),
  );
  assert.ok(treated.filter(({ DIABETES }) => DIABETES === 1).length > 0.8 * treated.length);
});

test.run();
