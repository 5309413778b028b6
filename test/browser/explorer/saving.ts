// The page says "Saved" only for what is in the file.

import { once } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { constants } from 'node:os';
import { dirname } from 'node:path';
import * as assert from 'uvu/assert';
import { createPlanarModel } from '../../embedding/models.ts';
import { createExplorerFixture } from '../../explorer/fixture.ts';
import { HEADING, openExplorer, openPage, spawnExplorer, test } from './driver.ts';

const SEED_CATEGORY = { terms: ['diabetes'] };
const FIVE_KEYS = ['a', 'r', 's', 'a', 's'];
const FIVE_DECISIONS = 'accepted “one”, rejected “two”, skipped “three”, accepted “four”, skipped “five”';
const JUDGED_CATEGORY = {
  terms: ['diabetes', 'one', 'four'],
  irrelevant: ['two'],
  skipped: ['three', 'five'],
};

function createSixTermModel() {
  return createPlanarModel({ diabetes: 0, one: 10, two: 20, three: 30, four: 40, five: 50, six: 60 });
}

test('decisions are "Not saved" while the server is suspended or killed, and saved when it resumes', async () => {
  const files = { ...createExplorerFixture({ dm: SEED_CATEGORY }), model: createSixTermModel() };
  const { server, url } = await spawnExplorer(files);
  const { page, pressKeys, assertText, waitForText } = await openPage(url);
  server.kill('SIGSTOP');
  for (const key of FIVE_KEYS) {
    await page.keyboard.press(key);
    await assertText('output', key === FIVE_KEYS[0] ? /^(Saving…|Not saved)/ : /^(?!Saved)/);
  }
  await waitForText('output', 'Not saved');
  await assertText('output', `Not saved: ${FIVE_DECISIONS}`);
  await assertText('[role=alert]', new RegExp(FIVE_DECISIONS));
  assert.equal(files.readCategory(), SEED_CATEGORY);

  server.kill('SIGCONT');
  await waitForText('output', /^Saved: skipped .*five/);
  await assertText('[role=alert]', '');
  server.kill('SIGKILL');
  await once(server, 'exit');
  assert.equal(files.readCategory(), JUDGED_CATEGORY);
  await pressKeys('a');
  await assertText('[role=alert]', /^Not saved \(accepted “six”\): the explorer has stopped/);
  await assertText('.suggestions li', /^six/);
});

test('an older copy of the file is reported and can be reverted, and the undo history remains', async () => {
  const { pressKeys, clickButton, refocusWindow, assertText, readCategory, writeCategories } =
    await openExplorer(undefined, { model: createSixTermModel() });
  await pressKeys(...FIVE_KEYS);
  writeCategories({ dm: { terms: ['diabetes', 'sugar'] } });
  await refocusWindow();
  await assertText(
    '.external-edit p',
    /edited outside .* removed “one”, “four”, “two”, “three”, “five”; it added “sugar”/,
  );
  await assertText('output', /^(?!Saved)/);
  await clickButton('Revert the edit');
  assert.equal(readCategory(), JUDGED_CATEGORY);
  await clickButton('Reapply the edit');
  assert.equal(readCategory(), { terms: ['diabetes', 'sugar'] });
  await clickButton('Revert the edit');
  await clickButton('Dismiss');
  await assertText('.external-edit', '');
  await pressKeys(...FIVE_KEYS.map(() => 'u'));
  assert.equal(readCategory(), SEED_CATEGORY);
});

test('undo and redo with nothing to do say so, and keep the category', async () => {
  const { page, pressKeys, selectOption, assertText } = await openExplorer({
    dm: SEED_CATEGORY,
    foot: { terms: ['ankle'] },
  });
  for (const [keys, key, action] of [
    [['a'], 'Shift+U', 'redo'],
    [['u'], 'u', 'undo'],
  ]) {
    await pressKeys(...keys);
    await selectOption('Category', 'foot');
    await pressKeys(key);
    await assertText('output', `Nothing to ${action}`);
    assert.is(await page.getByLabel('Category').inputValue(), 'foot');
  }
});

/** Each function makes writes to `path` fail, and returns the function that makes them succeed again. */
const WRITE_FAULTS = {
  'is read-only': (path) => {
    fs.chmodSync(path, 0o444);
    return () => fs.chmodSync(path, 0o644);
  },
  'no space left on device': () => {
    const { appendFile } = fs;
    const setAppendFile = (implementation) => {
      fs.appendFile = implementation;
      syncBuiltinESMExports();
    };
    const error = Object.assign(new Error(), {
      code: 'ENOSPC',
      errno: -constants.errno.ENOSPC,
      syscall: 'write',
    });
    // As on a full disk, the start of the content is written.
    setAppendFile((file, content, callback) => appendFile(file, content.slice(0, 10), () => callback(error)));
    return () => setAppendFile(appendFile);
  },
};

for (const [message, injectFault] of Object.entries(WRITE_FAULTS)) {
  test(`"${message}" is shown until a retry succeeds, and the file is intact`, async () => {
    const { pressKeys, clickButton, refocusWindow, assertText, readCategory, lexicon } = await openExplorer();
    {
      using _fault = { [Symbol.dispose]: injectFault(lexicon) };
      await pressKeys('a', 'r');
      await refocusWindow();
      await clickButton('Retry');
      await assertText('output', 'Not saved: accepted “metformin”, rejected “diabetes insipidus”');
      await assertText('[role=alert]', new RegExp(message));
      await assertText('.suggestions .term', 'metformin|diabetes insipidus|סוכרת|ankle');
      assert.equal([readCategory(), fs.readdirSync(dirname(lexicon))], [SEED_CATEGORY, ['lexicon.json']]);
    }
    await clickButton('Retry');
    await assertText('[role=alert]', '');
    assert.equal(readCategory(), { terms: ['diabetes', 'metformin'], irrelevant: ['diabetes insipidus'] });
  });
}

test('with a half-edited file or a stopped server, Review and search show the error', async () => {
  const { page, explorer, lexicon, pressKeys, submitSearch, assertText, refocusWindow, writeCategories } =
    await openExplorer();
  for (const [breakExplorer, pattern] of [
    [() => fs.writeFileSync(lexicon, '{ "categories": {'), /not valid JSON/],
    [() => explorer.close(), /has stopped/],
  ]) {
    writeCategories({ dm: SEED_CATEGORY });
    await pressKeys('2');
    await page.locator('.notes li').first().click();
    await refocusWindow();
    await breakExplorer();
    await pressKeys('ArrowDown');
    await assertText('.error-message', pattern);
    await assertText(`[aria-current=true] .note-id, ${HEADING}`, 'n1|n1');
    await pressKeys('1');
    await submitSearch('ankle');
    await assertText('.error-message', pattern);
    await assertText('.empty', '');
    await refocusWindow();
    await assertText('output', 'Changes cannot be saved now');
  }
});
