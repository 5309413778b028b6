import { readFileSync, writeFileSync } from 'node:fs';
import { embed } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createModelPath } from '../embedding/models.ts';
import { createTempFile } from '../support/files.ts';
import { assertApiError, closeExplorers, startExplorer } from './client.ts';
import { createNotesFile, GOLD_SAMPLE } from './fixture.ts';

const test = suite("the explorer's review");
test.after.each(closeExplorers);

test('a correction updates the labels and reports its effect', async () => {
  const { callApi, applyChange } = await startExplorer({
    dm: { terms: ['diabetes'] },
    di: { terms: ['insipidus'] },
  });
  const listIds = async (label) =>
    (await callApi('getReview', { category: 'dm', label })).rows.map(({ id }) => id);
  assert.equal(await listIds('positive'), ['n1', 'n3', 'n6']);
  const assignment = { kind: 'assignPhrase', category: 'dm', from: null };
  const trigger = { kind: 'setTrigger', context: 'negated', role: 'before', present: true };
  for (const [change, relabelledCount, changedCount] of [
    [{ ...assignment, phrase: 'diabetes insipidus', list: 'irrelevant' }, 1, 1],
    // n1 is already positive.
    [{ ...assignment, phrase: 'metformin', list: 'terms' }, 1, 2],
    [{ ...trigger, phrase: 'spared' }, 1, 1],
    // n3 changes its label only in the other category.
    [{ ...trigger, phrase: 'central' }, 1, 1],
  ])
    assert.equal((await applyChange(change, {})).effect, { relabelledCount, changedCount });
  assert.equal(
    [await listIds('positive'), await listIds('negated'), await listIds('irrelevant')],
    [['n1', 'n4'], ['n2', 'n6'], ['n3']],
  );
});

test('a term with a Hebrew prefix cannot be made irrelevant', async () => {
  const notes = createNotesFile([['n1', 'חולה בסוכרת מזה שנים.']]);
  const { applyChange } = await startExplorer({ dm: { terms: ['סוכרת'] } }, { notes });
  const change = { kind: 'assignPhrase', category: 'dm', phrase: 'בסוכרת', from: null, list: 'irrelevant' };
  await assertApiError(applyChange(change, { noteId: 'n1' }), /^422 .*only the term/);
});

test('with lemmas, rejecting another inflection of a term is refused', async () => {
  const notes = createNotesFile(
    Array.from({ length: 9 }, (_, i) => [`n${i}`, `Has ulcers and an ulcer ${i}.`]),
  );
  const model = createModelPath();
  await embed(notes, { out: model, lemmatize: true, dimensions: 8, threads: 1 });
  const { assignPhrase } = await startExplorer({ dm: { terms: ['ulcer'] } }, { notes, model });
  await assertApiError(assignPhrase('ulcers', 'irrelevant'), /^422 .*would disable/);
  await assignPhrase('an ulcer', 'irrelevant');
});

test('a phrase with a sign is counted as labelling matches it', async () => {
  const notes = createNotesFile([
    ['n1', 'HER2+ tumour.'],
    ['n2', 'HER2- tumour.'],
  ]);
  const { callApi } = await startExplorer(undefined, { notes });
  const { count, examples } = await callApi('describePhrase', { phrase: 'HER2+' });
  assert.equal([count, examples.map(({ id }) => id)], [1, ['n1']]);
});

test('an unknown section is reported, and can be removed while another remains', async () => {
  const { callApi, applyChange, readCategory } = await startExplorer({
    dm: { terms: ['diabetes'], sections: ['nowhere', 'elsewhere'] },
  });
  await assertApiError(callApi('getReview', { category: 'dm', label: 'positive' }), /^400 .*nowhere/);
  await applyChange(
    { kind: 'setSection', category: 'dm', list: 'sections', section: 'nowhere', present: false },
    {},
  );
  assert.equal(readCategory().sections, ['elsewhere']);
});

test('notes with the same id can each be opened', async () => {
  const notes = createNotesFile([
    ['7', 'Has diabetes.'],
    ['7', 'Diabetes again.'],
  ]);
  const { callApi } = await startExplorer(undefined, { notes });
  const { navigationIds, note } = await callApi('getReview', {
    category: 'dm',
    label: 'positive',
    noteId: '7 (2)',
  });
  assert.equal([navigationIds, note.text], [['7', '7 (2)'], 'Diabetes again.']);
});

test("a judgement changes one cell of a spreadsheet's copy of the sample, and no response has a label", async () => {
  const createContent = (cell) =>
    `\ufeffMy review\r\nID;Label;Gold;comment;strata\r\nn1;positive;${cell};"=A1; ""x""\nמה";positive=3\r\nn3;positive;No;;positive=3\r\n`;
  const gold = createTempFile('review.csv', createContent(''));
  const { runOperation, callApi } = await startExplorer(undefined, { gold });
  const { state } = await runOperation({ action: 'judge', noteId: 'n1', from: null, judgement: true });
  assert.is(readFileSync(gold, 'utf8'), createContent('1'));
  assert.is(state.gold.precision.value, 0.5);
  assert.not.match(
    JSON.stringify([state.gold, await callApi('getNoteText', { noteId: 'n1', category: 'dm' })]),
    /positive/,
  );
  await assertApiError(
    runOperation({ action: 'judge', noteId: 'n3', from: null, judgement: true }),
    /^400 its row was changed/,
  );
  writeFileSync(gold, 'id,');
  assert.match((await callApi('getState')).goldError, /must be a CSV file/);
});

test('an invalid sample is refused at the start, with its cause', async () => {
  for (const [content, pattern] of [
    ['id,label\nn1,positive\n', /with the columns id, label, gold, strata/],
    [GOLD_SAMPLE.replace('n7', 'n70'), /1 of the 5 ids .* not among the loaded notes/],
    [GOLD_SAMPLE.replace('n7', 'n1'), /does not identify one note/],
    [GOLD_SAMPLE.replace('100,,', '100,maybe,'), /invalid gold cell in row 2/],
    [GOLD_SAMPLE.replace('100,,', '100,'), /row 2 .* header's 6 cells/],
    [GOLD_SAMPLE.replace('n7,dm', 'n7,gout'), /several samples/],
    [GOLD_SAMPLE.replace('dm,negated', 'dm,irrelevant'), /strata column lacks/],
    [GOLD_SAMPLE.split('\n')[0], /has no rows/],
  ])
    await assertApiError(startExplorer(undefined, { gold: createTempFile('review.csv', content) }), pattern);
});

test.run();
