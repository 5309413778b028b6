import * as assert from 'uvu/assert';
import { createNotesFile, MARKUP } from '../../explorer/fixture.ts';
import { openExplorer, test } from './driver.ts';

test('markup in a note is escaped, and Hebrew is rendered right to left', async () => {
  const { page, pressKeys, waitForText } = await openExplorer({ [MARKUP]: { terms: ['diabetes', MARKUP] } });
  const getDirection = (selector) =>
    page.locator(selector).evaluate((element) => getComputedStyle(element).direction);
  await waitForText('.examples li', MARKUP);
  assert.is(await page.locator('body img, body script').count(), 0);
  await page.locator('.suggestions li', { hasText: 'סוכרת' }).click();
  await waitForText('.examples li', 'HbA1c');
  assert.is(await getDirection('.examples .excerpt'), 'rtl');

  await pressKeys('2');
  await page.locator('.notes li', { hasText: 'onerror' }).click();
  await waitForText('article', MARKUP);
  assert.equal(
    [await page.locator('body img, body script').count(), await getDirection('article')],
    [0, 'ltr'],
  );
  assert.is(await page.title(), 'lexitail explorer');
});

test('a Hebrew term that occurs only with a prefix has uses and examples', async () => {
  const notes = createNotesFile([
    ['n1', 'חולה בסוכרת, והסוכרת מאוזנת.'],
    ['n2', 'טופל באי ספיקת הלב.'],
  ]);
  const { submitSearch, assertText } = await openExplorer(undefined, { notes });
  await submitSearch('סוכרת');
  await assertText('[aria-current=true] .number', '2|');
  await assertText('.details-header p', /^2 uses in 1 of 2 notes/);
  await assertText('.examples mark, .examples .empty', 'סוכרת');
  await submitSearch('אי ספיקת לב');
  await assertText('.examples mark, .examples .empty', 'אי ספיקת הלב');
});

test('a phrase of mixed scripts has the same word order in the list and in the footer', async () => {
  const { page, pressKeys, submitSearch } = await openExplorer();
  await submitSearch('DM לא מאוזנת');
  await pressKeys('a');
  const isLatinWordRightmost = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate(({ firstChild: node }) => {
        const [latinX, hebrewX] = ['DM', 'לא'].map((word) => {
          const range = new Range();
          range.setStart(node, node.data.indexOf(word));
          range.setEnd(node, node.data.indexOf(word) + 2);
          return range.getBoundingClientRect().x;
        });
        return latinX > hebrewX;
      });
  assert.equal(
    [await isLatinWordRightmost('.entries bdi'), await isLatinWordRightmost('output')],
    [true, true],
  );
});

test('one Esc closes New, Rename and the search', async () => {
  const { page, pressKeys, clickButton, submitSearch, assertText } = await openExplorer();
  await submitSearch('ankle');
  for (const name of ['New', 'Rename']) {
    await clickButton(name);
    await pressKeys('Escape');
    assert.is(await page.getByLabel('Name of the category').count(), 0);
  }
  await assertText('.suggestions .tag', 'your search');
  await pressKeys('/', 'x', 'Escape');
  await assertText('.suggestions .tag', '');
  assert.is(await page.getByLabel('Search').inputValue(), '');
});

test('note text can be copied, and the labels are explained on the page', async () => {
  const { page, pressKeys, selectText, readPhrase, assertText } = await openExplorer();
  await pressKeys('2');
  await assertText('.notes > .hint', 'At least one mention counts.');
  await selectText('as Diabetes, o');
  await pressKeys('Control+c', 'e', 'Control+a', 'Control+v');
  assert.is(await readPhrase(), 'as Diabetes, o');
  assert.is(await page.locator(':focus').getAttribute('aria-label'), 'Phrase');
});

test('every tag has a contrast of at least 4.5:1 on a selected row, in both colour schemes', async () => {
  const { page } = await openExplorer();
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const ratios = await page.locator('[aria-current=true] .term').evaluate((term) => {
      const canvas = new OffscreenCanvas(1, 1).getContext('2d');
      /** The relative luminance of WCAG 2, for `colors` painted in order. */
      const computeLuminance = (...colors) => {
        for (const color of colors) Object.assign(canvas, { fillStyle: color }).fillRect(0, 0, 1, 1);
        const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (byte) =>
          byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      };
      return ['', 'accepted', 'rejected', 'skipped', 'irrelevant'].map((name) => {
        const tag = term.appendChild(
          Object.assign(document.createElement('span'), { className: `tag ${name}` }),
        );
        const [rowStyle, tagStyle] = [term.closest('li'), tag].map((element) => getComputedStyle(element));
        const luminances = [
          computeLuminance(tagStyle.color),
          computeLuminance(rowStyle.backgroundColor, tagStyle.backgroundColor),
        ];
        return (Math.max(...luminances) + 0.05) / (Math.min(...luminances) + 0.05);
      });
    });
    assert.ok(Math.min(...ratios) >= 4.5, `${colorScheme}: ${ratios}`);
  }
});
