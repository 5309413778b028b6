// No key or click changes a phrase or a category that the user did not mean.

import * as assert from 'uvu/assert';
import { HEADING, openExplorer, openPage, test } from './driver.ts';

test('a suggestion that was accepted elsewhere is tagged, and S leaves it in the terms', async () => {
  const { url, pressKeys, refocusWindow, assertText, readCategory, writeCategories } = await openExplorer();
  await pressKeys('a');
  const terms = ['diabetes', 'metformin', 'diabetes insipidus'];
  writeCategories({ dm: { terms } });
  await refocusWindow();
  await assertText('[aria-current=true] .term', 'diabetes insipidusaccepted');
  await pressKeys('s');
  assert.equal(readCategory(), { terms });

  await (await openPage(url)).pressKeys('a');
  // This tab has not been focused since the other accepted its current row.
  await assertText(HEADING, 'סוכרת');
  await pressKeys('s');
  assert.equal(readCategory(), { terms: [...terms, 'סוכרת'] });
});

test('A accepts the searched phrase, not the one that was undone before the search', async () => {
  const { pressKeys, submitSearch, readCategory } = await openExplorer();
  await pressKeys('a', 'u');
  await submitSearch('ankle');
  await pressKeys('a');
  assert.equal(readCategory(), { terms: ['diabetes', 'ankle'] });
});

test('R rejects the next suggestion, not the query, after a redo and after the last spelling correction', async () => {
  const { pressKeys, submitSearch, readCategory } = await openExplorer();
  await submitSearch('diabetes');
  await pressKeys('ArrowDown', 's', 'u', 'Shift+U', 'r');
  assert.equal(readCategory(), {
    terms: ['diabetes'],
    irrelevant: ['diabetes insipidus'],
    skipped: ['metformin'],
  });

  const emptyCategory = await openExplorer({ metfromin: {} });
  await emptyCategory.pressKeys('ArrowDown', 'a', 'r');
  assert.equal(emptyCategory.readCategory('metfromin'), { terms: ['metformin'], irrelevant: ['diabetes'] });
});

test('S on an accepted term leaves it accepted', async () => {
  const { pressKeys, submitSearch, assertText, readCategory } = await openExplorer();
  await submitSearch('diabetes');
  await pressKeys('s');
  await assertText('output', /^“diabetes” is already accepted/);
  assert.equal(readCategory(), { terms: ['diabetes'] });
});

test('a double click on Accept, × or Irrelevant makes one change', async () => {
  const dm = { terms: ['diabetes', 'sugar'] };
  const { page, pressKeys, waitUntilIdle, readCategory } = await openExplorer({ dm });
  async function assertSingleChange(name, expected) {
    const { x, y, width, height } = await page.getByRole('button', { name }).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    // The second click comes after the first is saved, when another phrase is at the same position.
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await waitUntilIdle();
    }
    assert.equal(readCategory(), expected);
    await pressKeys('u');
    assert.equal(readCategory(), dm);
  }
  await assertSingleChange(/^Accept/, { terms: [...dm.terms, 'metformin'] });
  await assertSingleChange('Remove sugar', { terms: ['diabetes'] });
  await pressKeys('2', 'j', '.');
  await assertSingleChange(/^Irrelevant/, { ...dm, irrelevant: ['diabetes insipidus'] });
});

test('a rename applies to the category that it was started for', async () => {
  const { page, pressKeys, clickButton, selectOption, readSavedLexicon } = await openExplorer({
    dm: { terms: ['diabetes'] },
    foot: { terms: ['ankle'] },
  });
  await pressKeys('a');
  await selectOption('Category', 'foot');
  await clickButton('Rename');
  await clickButton(/^Undo/);
  await page.getByLabel('Name of the category').fill('leg');
  await pressKeys('Enter');
  assert.equal(readSavedLexicon().categories, { dm: { terms: ['diabetes'] }, leg: { terms: ['ankle'] } });
});

test('keys act on the suggestions while the category list has focus', async () => {
  const { page, pressKeys, readSavedLexicon } = await openExplorer({
    dm: { terms: ['diabetes'] },
    ankle: { terms: [] },
  });
  await page.getByLabel('Category').focus();
  await pressKeys('ArrowDown', 'a');
  assert.is(await page.getByLabel('Category').inputValue(), 'dm');
  assert.equal(readSavedLexicon().categories, {
    dm: { terms: ['diabetes', 'diabetes insipidus'] },
    ankle: { terms: [] },
  });
});

test('× removes a phrase that is in two lists only from the list that is shown', async () => {
  const { clickButton, readCategory } = await openExplorer({
    dm: { terms: ['diabetes'], skipped: ['diabetes'] },
  });
  await clickButton(/skipped/);
  await clickButton('Remove diabetes');
  assert.equal(readCategory(), { terms: ['diabetes'] });
});

test('keys that are pressed during pending saves apply in order, including on a Hebrew layout', async () => {
  const { page, waitUntilIdle, readCategory } = await openExplorer();
  await page.evaluate(async () => {
    for (const [key, code] of [
      ['ש', 'KeyA'],
      ['ד', 'KeyS'],
      ['ו', 'KeyU'],
      ['ר', 'KeyR'],
      ['a', 'KeyA'],
      ['.', 'Slash'],
    ]) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, code, bubbles: true }));
      await null;
    }
  });
  await waitUntilIdle();
  assert.equal(readCategory(), {
    terms: ['diabetes', 'metformin', 'סוכרת'],
    irrelevant: ['diabetes insipidus'],
  });
  assert.is(await page.locator(':focus').getAttribute('aria-label'), 'Search');
});
