// The main loop and text selection, in both browsers.

import * as assert from 'uvu/assert';
import { createNotesFile } from '../../explorer/fixture.ts';
import { HEADING, openExplorer, test } from './driver.ts';

for (const browserName of ['chromium', 'firefox']) {
  test(`${browserName}: the file is correct after search, accept, reject, undo, reload and redo`, async () => {
    const { page, pressKeys, submitSearch, assertText, waitUntilIdle, readCategory } = await openExplorer(
      {},
      {},
      browserName,
    );
    await page.keyboard.type('dm');
    await pressKeys('Enter');
    await assertText(HEADING, 'dm');
    await submitSearch('diabetes');
    await assertText('.examples li', /She has Diabetes, on metformin\./);
    assert.equal(readCategory(), { terms: [] }, 'typing in a field must not trigger shortcuts');

    await pressKeys('a', 'a');
    await assertText('.overlap-warning', /^Found already through “diabetes”/);
    await pressKeys('r');
    await assertText('output', 'Saved: rejected “diabetes insipidus”');
    assert.equal(readCategory(), { terms: ['diabetes', 'metformin'], irrelevant: ['diabetes insipidus'] });
    await pressKeys('u');
    await assertText('output', 'Undone: rejected “diabetes insipidus”');
    assert.equal(readCategory(), { terms: ['diabetes', 'metformin'] });

    await page.reload();
    await waitUntilIdle();
    await assertText(HEADING, 'diabetes insipidus');
    await pressKeys('Shift+U', 'a', 's');
    await assertText('.empty', /^No suggestions remain/);
    assert.equal(readCategory(), {
      terms: ['diabetes', 'metformin', 'סוכרת'],
      irrelevant: ['diabetes insipidus'],
      skipped: ['ankle'],
    });
  });

  test(`${browserName}: a selection snaps to words, and the bare term cannot be rejected`, async () => {
    const notes = createNotesFile([
      ['n1', '😀 Has diabetes, and diabetes insipidus since May.'],
      ['n2', 'אובחנה סוכרת הריון לפני שנה.'],
    ]);
    const dm = { terms: ['diabetes', 'סוכרת'] };
    const { page, pressKeys, selectText, readPhrase, assertText, readCategory } = await openExplorer(
      { dm },
      { notes },
      browserName,
    );
    await pressKeys('2');
    for (const text of ['diabetes, ', ' diabetes ', 'abet']) {
      await selectText(text);
      assert.is(await readPhrase(), 'diabetes');
      await pressKeys('r');
      await assertText('[role=alert]', /^Not saved \(rejected “diabetes”\): the phrase is only the term/);
      assert.equal(readCategory(), dm);
    }
    await selectText('betes insi');
    assert.is(
      await page.evaluate(() => getSelection().toString()),
      'betes insi',
      'the selection must remain',
    );
    await pressKeys('r', 'j');
    await selectText('כרת הרי');
    await pressKeys('r');
    assert.equal(readCategory(), { ...dm, irrelevant: ['diabetes insipidus', 'סוכרת הריון'] });
  });
}
