import * as assert from 'uvu/assert';
import { createNotesFile } from '../../explorer/fixture.ts';
import { HEADING, openExplorer, test } from './driver.ts';

const NOTE_LABEL = '.details-header .tag';

/** Returns `count` positive notes with ids from 2001. Those at `insipidusIndices` have diabetes insipidus. */
function createPositiveNotes(count, insipidusIndices = []) {
  const createRow = (_, i) => [
    `${2001 + i}`,
    `Visit ${i}. Has diabetes${insipidusIndices.includes(i) ? ' insipidus' : ''}.`,
  ];
  return createNotesFile(Array.from({ length: count }, createRow));
}

test('a correction is saved with the number of notes that it changed', async () => {
  const { page, pressKeys, clickButton, assertText, readSavedLexicon } = await openExplorer();
  await pressKeys('2', 'j', '.', 'r');
  await assertText('output', 'Saved: rejected “diabetes insipidus” · 1 note changed label');
  await assertText(`${HEADING}, ${NOTE_LABEL}`, 'n3|irrelevant');
  await pressKeys('j');
  await page
    .locator('article span')
    .first()
    .dblclick({ position: { x: 10, y: 8 } });
  await clickButton('Add trigger');
  await assertText('article .trigger', 'Spared');
  await assertText('.filters b', '1|2|1|3');
  assert.equal(readSavedLexicon(), {
    version: 1,
    categories: { dm: { terms: ['diabetes'], irrelevant: ['diabetes insipidus'] } },
    triggers: { negated: { before: ['Spared'] } },
  });
  await clickButton('Remove Spared');
  await assertText('.filters b', '2|1|1|3');
});

test('a correction that can never match is refused with its reason', async () => {
  const notes = createNotesFile([
    ['n1', 'Has diabetes\n\nInsipidus was not considered. Takes metformin.'],
    ['n2', 'Denies diabetes. A sprained ankle.'],
    ['n3', 'Has diabetes insipidus.'],
  ]);
  const { page, pressKeys, clickButton, selectOption, selectText, assertText, readSavedLexicon } =
    await openExplorer(undefined, { notes });
  const before = readSavedLexicon();
  async function assertRefusal(buttonName, pattern, typedPhrase) {
    if (typedPhrase) await page.getByLabel('Phrase', { exact: true }).fill(typedPhrase);
    await clickButton(buttonName);
    await assertText('output', /^Not saved/);
    await assertText('[role=alert]', pattern);
    assert.equal(readSavedLexicon(), before);
  }
  await pressKeys('2');
  await selectText('diabetes\n\nInsipidus');
  await assertRefusal(/^Irrelevant/, /does not occur in this note as whole words within one sentence/);
  await assertRefusal(/^Irrelevant/, /does not occur in these notes as whole words/, 'diabetes insip');
  await assertRefusal(/^Term/, /does not occur in these notes as whole words/, 'metform');
  await assertRefusal(/^Irrelevant/, /contains no term/, 'sprained ankle');
  await assertRefusal('Add trigger', /contains no words/, '...');
  await selectOption('Context', 'family');
  await selectOption('Role', 'pseudo');
  await assertRefusal('Add trigger', /with that context and role, the trigger changes no mention/, 'denies');
});

test('the arrow keys cross pages, and visit every note after a correction shifts the pages', async () => {
  const notes = createPositiveNotes(101, [3, 4, 50]);
  const { pressKeys, clickButton, assertText } = await openExplorer(undefined, { notes });
  await pressKeys('2');
  await clickButton('Next');
  await pressKeys('ArrowUp');
  await assertText(HEADING, '2050');
  await assertText('.pager', /1–50 of 101/);
  await pressKeys('ArrowDown', '.', 'r');
  await assertText('output', /3 notes changed label/);
  for (const id of ['2052', '2053', '2054']) {
    await pressKeys('ArrowDown');
    await assertText(`[aria-current=true] .note-id, ${HEADING}`, `${id}|${id}`);
  }
});

test('a correction that empties the last page shows the page before it', async () => {
  const { pressKeys, clickButton, readTexts, assertText } = await openExplorer(undefined, {
    notes: createPositiveNotes(51, [50]),
  });
  await pressKeys('2');
  await clickButton('Next');
  await pressKeys('.', 'r');
  assert.is((await readTexts('.note-id')).length, 50);
  await assertText('.empty', '');
});

test('the header shows the mention that determines the label, or names it', async () => {
  const notes = createNotesFile([['n1', 'Has diabetes insipidus. Also has diabetes.']]);
  const { pressKeys, assertText } = await openExplorer(undefined, { notes });
  await pressKeys('2', '.', 'r');
  await assertText('.details-header', /positiveMention 2 of 2: “diabetes” is affirmed/);
  await pressKeys('ArrowLeft');
  await assertText('.details-header', /positivebecause of mention 2Mention 1 of 2: “diabetes” is irrelevant/);
});

test('a note is found by its id, and survives a reload and a change of tab or category', async () => {
  const categories = { dm: { terms: ['diabetes'] }, di: { terms: ['insipidus'] } };
  const { page, pressKeys, submitSearch, selectOption, assertText, waitUntilIdle } = await openExplorer(
    categories,
    { notes: createPositiveNotes(60) },
  );
  await pressKeys('2');
  await selectOption('Category', 'di');
  await submitSearch('2056');
  await assertText(`.note-id, ${HEADING}, ${NOTE_LABEL}`, '2056|2056|absent');
  await pressKeys('Escape');
  assert.is(new URL(page.url()).hash, '#tab=review&category=di&label=absent&note=2056');
  await page.reload();
  await waitUntilIdle();
  await pressKeys('1', '2');
  await assertText(
    `.filters [aria-pressed=true], [aria-current=true] .note-id, ${HEADING}`,
    '60absent|2056|2056',
  );
  await selectOption('Category', 'dm');
  await assertText(`${HEADING}, ${NOTE_LABEL}`, '2056|positive');
});

test("notes are filtered by context and section, and a category's rules are edited on the page", async () => {
  const notes = createNotesFile([
    ['n1', 'ASSESSMENT: Has diabetes.'],
    ['n2', 'ASSESSMENT: History of diabetes.'],
    ['n3', 'PLAN: Diabetes drugs.'],
    ['n4', 'ASSESSMENT: Spared diabetes.'],
  ]);
  const { page, pressKeys, clickButton, selectOption, selectText, assertText, waitUntilIdle, readCategory } =
    await openExplorer(undefined, { notes });
  await pressKeys('2');
  await selectOption('Filter by section', 'assessment');
  await assertText('.note-id', 'n1|n2|n4');
  await selectOption('Filter by context', 'historical');
  await page.reload();
  await waitUntilIdle();
  await assertText('.filters b, .note-id', '1|0|0|0|n2');
  await selectOption('Filter by context', '');
  await selectOption('Filter by section', '');

  await selectOption('Rule for historical mentions', 'exclude');
  await assertText('output', 'Saved: historical mentions do not count · 1 note changed label');
  await selectOption('never in section', 'plan');
  await assertText('.note-id', 'n1|n4');
  await pressKeys('j');
  await selectText('Spared');
  await selectOption('Scope', 'category');
  await clickButton('Add trigger');
  await assertText('.filters b, article .trigger', '1|1|2|0|Spared');
  const triggers = { negated: { before: ['Spared'] } };
  assert.equal(readCategory(), {
    terms: ['diabetes'],
    contexts: { historical: 'exclude' },
    excludedSections: ['plan'],
    triggers,
  });
  await clickButton('Remove plan');
  await selectOption('Rule for historical mentions', 'include');
  assert.equal(readCategory(), { terms: ['diabetes'], triggers });
});
