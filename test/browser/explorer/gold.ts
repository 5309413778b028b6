import { readFileSync } from 'node:fs';
import { evaluate } from 'lexitail/mine';
import * as assert from 'uvu/assert';
import { GOLD_SAMPLE } from '../../explorer/fixture.ts';
import { createTempFile } from '../../support/files.ts';
import { HEADING, openExplorer, test } from './driver.ts';

test('a sample is judged blind by keyboard, and evaluate gives the estimates that the page shows', async () => {
  const gold = createTempFile('review.csv', GOLD_SAMPLE);
  const { page, pressKeys, assertText, waitUntilIdle, readCategory } = await openExplorer(undefined, {
    gold,
  });
  const readGoldCells = () =>
    readFileSync(gold, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',')[4]);
  await pressKeys('a', '3');
  await assertText('article', 'Seen today. She has Diabetes, on metformin. Walks daily.');
  assert.is(await page.locator('mark, .tag').count(), 0);
  await pressKeys('h');
  await assertText('mark:not([class])', 'Diabetes|metformin');

  await pressKeys('y', 'n', 'y', 'u');
  assert.equal(
    [readGoldCells(), readCategory().terms],
    [
      ['1', '0', '', '', ''],
      ['diabetes', 'metformin'],
    ],
  );
  await assertText('.estimate b', '1.00|–');
  await page.reload();
  await waitUntilIdle();
  await assertText(HEADING, 'n3');
  await pressKeys('n', 'n', 'y');
  assert.equal(readGoldCells(), ['1', '0', '0', '0', '1']);
  await assertText('.progress', '5 of 5 judged');

  // Half of the 20 positive notes and half of the 200 absent ones are cases: recall is 10 / 110.
  await assertText('.estimate b', '0.50|0.09');
  const { precision, recall } = (await evaluate(gold, { goldColumn: 'gold' })).gold;
  const formatEstimate = ({ value, interval: [low, high] }) =>
    `${value.toFixed(2)} 95% interval ${low.toFixed(2)} to ${high.toFixed(2)}`;
  await assertText('.estimate p:not(.hint)', [precision, recall].map(formatEstimate).join('|'));
});
