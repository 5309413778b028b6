import { readFileSync } from 'node:fs';
import { compareCorpora } from 'lexitail';
import * as assert from 'uvu/assert';
import { createRandom } from '../../lib/runtime/random.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('compare');

async function compareAbstracts(selectGroup) {
  const lines = readFileSync(getReferencePath('data', 'english', 'ohsumed.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const notes = lines
    .map((line) => JSON.parse(line))
    .map((row) => ({ text: row.text, group: selectGroup(row) }));
  return (await compareCorpora(notes, { groupBy: 'group', patientColumn: false })).comparisons[0];
}

test('abstracts on neoplasms differ from the rest in over 1,000 words', async () => {
  const { words, divergence } = await compareAbstracts(({ categories }) =>
    categories.includes('C04') ? 'C04' : 'other',
  );
  assert.ok(words.length >= 1000 && divergence.p < 0.001);
  assert.equal(
    words
      .slice(0, 3)
      .map(({ word, group }) => `${group} ${word}`)
      .sort(),
    ['C04 cancer', 'C04 carcinoma', 'C04 tumor'],
  );
});

test('a random tenth of the abstracts differs in no word', async () => {
  const random = createRandom(1);
  assert.equal((await compareAbstracts(() => (random() < 0.1 ? 'a' : 'b'))).words, []);
});

test.run();
