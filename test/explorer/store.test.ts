import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertApiError, closeExplorers, startExplorer } from './client.ts';

const test = suite("the explorer's lexicon file");
test.after.each(closeExplorers);

test('undo and redo write each state to the file', async () => {
  const measures = [{ names: ['a1c'], above: 6.5 }];
  const { applyChange, restoreChange, readSavedLexicon } = await startExplorer({
    dm: { terms: ['diabetes'], measures },
  });
  const trigger = { kind: 'setTrigger', context: 'negated', role: 'before', present: true };
  const changes = [
    { kind: 'addCategory', category: 'toString' },
    { kind: 'assignPhrase', category: 'dm', phrase: 'DIABETES', from: 'terms', list: 'irrelevant' },
    { ...trigger, phrase: 'spared' },
    { ...trigger, phrase: 'free of', category: 'dm' },
    { kind: 'setContextRule', category: 'dm', context: 'historical', rule: 'exclude' },
    { kind: 'setSection', category: 'dm', list: 'sections', section: 'allergies', present: true },
    { kind: 'setSection', category: 'dm', list: 'excludedSections', section: 'allergies', present: true },
    { kind: 'renameCategory', category: 'dm', name: 'סוכרת' },
    { kind: 'removeCategory', category: 'toString' },
  ];
  const history = [];
  for (const change of changes) {
    await applyChange(change);
    history.push(readSavedLexicon());
  }
  const rules = {
    contexts: { historical: 'exclude' },
    excludedSections: ['allergies'],
    triggers: { negated: { before: ['free of'] } },
  };
  assert.equal(readSavedLexicon(), {
    version: 2,
    categories: { סוכרת: { terms: [], irrelevant: ['DIABETES'], measures, ...rules } },
    triggers: { negated: { before: ['spared'] } },
  });
  for (const [action, states] of [
    ['undo', history.toReversed()],
    ['redo', history],
  ]) {
    for (const expected of states.slice(1)) {
      await restoreChange(action);
      assert.equal(readSavedLexicon(), expected);
    }
  }
});

test('a change that is invalid, has no effect or is based on an outdated list is not saved', async () => {
  const { callApi, applyChange, assignPhrase, runOperation, lexicon } = await startExplorer();
  const before = readFileSync(lexicon, 'utf8');
  await assertApiError(assignPhrase('Diabetes', 'irrelevant'), /^400 .*judged differently/);
  await assertApiError(assignPhrase('diabetes', 'skipped', 'terms'), /^422 only an unjudged/);
  await assertApiError(assignPhrase('diabetes', 'terms', 'terms'), /^422 .*already/);
  await assertApiError(assignPhrase('diabetes', null, 'skipped'), /^422 .*no longer/);
  await assertApiError(assignPhrase('...', 'terms'), /^422 .*no words/);
  await assertApiError(applyChange({ kind: 'addCategory', category: 'dm' }), /^422 .*already exists/);
  await assertApiError(applyChange({ kind: 'renameCategory', category: 'x', name: 'y' }), /^400 .*no longer/);
  await assertApiError(runOperation({ action: 'undo', entryId: 'x' }), /^422 .*not the next change/);
  assert.equal([readFileSync(lexicon, 'utf8'), (await callApi('getState')).undo], [before, []]);
});

test('a repeated operation id is applied once', async () => {
  const { runOperation } = await startExplorer();
  const operation = { action: 'apply', change: { kind: 'addCategory', category: 'gout' } };
  await runOperation(operation, 'id-1');
  const { state } = await runOperation(operation, 'id-1');
  assert.equal([state.undo.length, state.savedIds], [1, ['id-1']]);
});

test('an invalid file is not overwritten, and undo preserves an external edit', async () => {
  const { assignPhrase, restoreChange, readCategory, lexicon } = await startExplorer();
  await assignPhrase('metformin', 'terms');
  writeFileSync(lexicon, '{ "categories": { "dm": { "terms": ["metformin", "external edit"');
  await assertApiError(assignPhrase('ankle', 'terms'), /^400 .*not valid JSON/);
  writeFileSync(lexicon, `${readFileSync(lexicon)}] } } }`);
  await restoreChange('undo');
  assert.equal(readCategory(), { terms: ['external edit'] });
  await restoreChange('redo');
  assert.equal(readCategory(), { terms: ['metformin', 'external edit'] });
});

test('undo is refused if it would discard an external edit or put a phrase in two lists', async () => {
  const { applyChange, assignPhrase, restoreChange, readSavedLexicon, writeCategories } =
    await startExplorer();
  await assignPhrase('diabetes', null, 'terms');
  await applyChange({ kind: 'addCategory', category: 'gout' });
  const categories = { dm: { terms: [], skipped: ['diabetes'] }, gout: { terms: ['gout'] } };
  writeCategories(categories);
  await assertApiError(restoreChange('undo'), /^422 an edit outside/);
  await assertApiError(restoreChange('undo'), /^422 an edit outside/);
  assert.equal(readSavedLexicon().categories, categories);
});

test('a deleted file is reported, and reverting the deletion restores it', async () => {
  const { callApi, runOperation, readCategory, lexicon } = await startExplorer();
  rmSync(lexicon);
  const { id, removed } = (await callApi('getState')).externalEdit;
  assert.equal(removed, ['dm', 'diabetes']);
  await runOperation({ action: 'revertEdit', editId: id });
  assert.equal(readCategory(), { terms: ['diabetes'] });
});

test.run();
