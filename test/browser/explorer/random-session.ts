// Plays seeded random keys, clicks, external edits and failed requests against a model of the lexicon.

import { writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import * as assert from 'uvu/assert';
import { createPlanarModel } from '../../embedding/models.ts';
import { openExplorer, test } from './driver.ts';

const SEEDS = process.env.LEXITAIL_EXPLORER_SEEDS?.split(',').map(Number) ?? [1, 2];
const STEP_COUNT = 90;
const WORDS = 'amber basil cedar dahlia elm fern ginger hazel iris juniper kale lotus'.split(' ');
const LIST_BY_KEY = { a: 'terms', r: 'irrelevant', s: 'skipped' };
const LIST_BY_TAG = { accepted: 'terms', rejected: 'irrelevant', skipped: 'skipped' };

/** The list of each word in each category, with undo and redo. It shares no code with the explorer. */
class LexiconModel {
  lists = { first: { amber: 'terms' }, second: { lotus: 'terms' } };
  stacks = { undo: [], redo: [] };

  assignWord(category, word, list) {
    this.stacks = {
      undo: [...this.stacks.undo, { category, word, from: this.lists[category][word], to: list }],
      redo: [],
    };
    this.lists[category][word] = list;
  }

  /** Returns whether the file is written. An entry that an external edit has invalidated is dropped. */
  restoreEntry(action) {
    const { category, word, from, to } = this.stacks[action].pop();
    const current = this.lists[category][word];
    // After a move between two lists and an external removal, only the addition remains to be restored.
    if (current === from || (current && current !== to && from)) return false;
    if (!from && current !== to) return false;
    this.lists[category][word] = from;
    this.stacks[action === 'undo' ? 'redo' : 'undo'].push({ category, word, from: current, to: from });
    return true;
  }

  listWords(category, list) {
    return WORDS.filter((word) => this.lists[category][word] === list);
  }

  toCategories() {
    const toCategory = (name) =>
      Object.fromEntries(Object.values(LIST_BY_KEY).map((list) => [list, this.listWords(name, list)]));
    return { first: toCategory('first'), second: toCategory('second') };
  }
}

function readPageState(page) {
  return page.evaluate(() => {
    const readTexts = (selector, root = document) =>
      Array.from(root.querySelectorAll(selector), (element) => element.textContent);
    return {
      category: document.querySelector('.categories select').value,
      heading: readTexts('.details-header h2 bdi')[0],
      currentRow: readTexts('[aria-current=true] bdi')[0],
      rows: Array.from(document.querySelectorAll('.suggestions li'), (row) => [
        readTexts('bdi', row)[0],
        readTexts('.tag', row)[0],
      ]),
      counts: readTexts('aside .filters b').map(Number),
      terms: readTexts('.entries bdi'),
      status: readTexts('output')[0].replace(/[\u2066-\u2069]/g, ''),
      canUndo: !document.querySelector('.history button').disabled,
    };
  });
}

async function playSession(seed) {
  const model = new LexiconModel();
  const embedding = createPlanarModel(Object.fromEntries(WORDS.map((word, i) => [word, 7 * i])));
  const explorer = await openExplorer(model.toCategories(), { model: embedding });
  const { page, pressKeys, clickButton, refocusWindow, writeCategories } = explorer;
  const randomValues = Iterator.from(
    await fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 10 * STEP_COUNT }),
  );
  const pickItem = (items) => items[randomValues.next().value % items.length];
  let view = await readPageState(page);

  /** Returns the status that the footer must have if the server receives the decision. */
  function decideInModel(key) {
    const [{ category, heading }, list] = [view, LIST_BY_KEY[key]];
    const current = model.lists[category][heading];
    if (!heading) return undefined;
    if (current === list || (current && list === 'skipped')) return /is already/;
    model.assignWord(category, heading, list);
    return new RegExp(`^Saved: \\w+ “${heading}”$`);
  }
  const canDecide = () => view.heading && !model.lists[view.category][view.heading];
  async function failRequest(key, handleRoute) {
    await page.route('**/api/runOperation*', handleRoute, { times: 1 });
    await pressKeys(key);
    await refocusWindow();
  }
  async function pressDecisionKey(key = pickItem(['a', 'r', 's'])) {
    await pressKeys(key);
    return decideInModel(key);
  }
  async function pressHistoryKey(action = pickItem(['undo', 'undo', 'redo'])) {
    await pressKeys(action === 'undo' ? 'u' : 'Shift+U');
    if (model.stacks[action].length === 0) return /^Nothing to/;
    return model.restoreEntry(action) ? /^(Undone|Redone)/ : /^Not saved/;
  }
  const actions = {
    pressDecisionKey,
    pressHistoryKey,
    moveSelection: () => pressKeys(pickItem(['ArrowDown', 'ArrowUp', 'Escape'])),
    searchWord: () => explorer.submitSearch(pickItem(WORDS)),
    switchTabs: () => pressKeys('2', '1'),
    switchCategory: () => explorer.selectOption('Category', pickItem(['first', 'second'])),
    async clickAccept() {
      if (!canDecide()) return undefined;
      await page.getByRole('button', { name: /^Accept/ }).click({ clickCount: pickItem([1, 2]) });
      return decideInModel('a');
    },
    async clickRemove() {
      if (view.terms.length < 2) return undefined;
      const word = pickItem(view.terms);
      await page.getByLabel(`Remove ${word}`).click({ clickCount: pickItem([1, 2]) });
      model.assignWord(view.category, word, undefined);
      return /^Saved: removed/;
    },
    async editFile() {
      const word = pickItem([view.heading ?? 'elm', pickItem(WORDS)]);
      const list = pickItem([...Object.values(LIST_BY_KEY), undefined]);
      // Every category keeps a term, or else the page would search for its name.
      if (model.listWords(view.category, 'terms').join() !== word) model.lists[view.category][word] = list;
      writeCategories(model.toCategories());
      await refocusWindow();
    },
    async decideWithInvalidFile() {
      if (!canDecide()) return;
      writeFileSync(explorer.lexicon, '{');
      await pressKeys('a');
      await explorer.assertText('output', `Not saved: accepted “${view.heading}”`);
      writeCategories(model.toCategories());
      await clickButton('Discard');
      await refocusWindow();
    },
    async pressKeysWhileSaving() {
      const gate = Promise.withResolvers();
      await page.route('**/api/runOperation*', (route) => gate.promise.then(() => route.continue()));
      const initialDepth = model.stacks.undo.length;
      for (let i = 0; i < 5; i++) {
        const key = pickItem(['a', 'r', 's', 'ArrowDown', 'u']);
        if (key === 'u' && model.stacks.undo.length === initialDepth) continue;
        // The heading is read in the task that handles the key, because a response can change it at any time.
        const heading = await page.evaluate((key) => {
          const text = document.querySelector('.details-header h2 bdi')?.textContent;
          document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
          return text;
        }, key);
        view = { ...view, heading };
        if (key === 'u') model.restoreEntry('undo');
        else if (key in LIST_BY_KEY) decideInModel(key);
      }
      gate.resolve();
      await explorer.waitUntilIdle();
      await page.unrouteAll();
    },
    async loseRequest() {
      if (!canDecide()) return undefined;
      await failRequest('r', (route) => route.abort());
      await explorer.assertText('output', `Not saved: rejected “${view.heading}”`);
      const buttonName = pickItem(['Retry', 'Discard']);
      await clickButton(buttonName);
      return buttonName === 'Retry' ? decideInModel('r') : undefined;
    },
    async loseResponse() {
      if (!canDecide()) return undefined;
      await failRequest('s', (route) => route.fetch().then(() => route.abort()));
      decideInModel('s');
      return /^(?!Not saved)/;
    },
  };
  const actionNames = [
    ...Object.keys(actions),
    ...Array(3).fill('pressDecisionKey'),
    ...Array(2).fill('pressHistoryKey'),
  ];

  for (let step = 0; step < STEP_COUNT; step++) {
    const actionName = pickItem(actionNames);
    const expectedStatus = await actions[actionName]();
    await explorer.waitUntilIdle();
    view = await readPageState(page);
    const context = `seed ${seed}, step ${step}, ${actionName}: ${JSON.stringify(view)}`;
    const expected = model.toCategories();
    for (const [name, lists] of Object.entries(expected)) {
      for (const [list, words] of Object.entries(lists))
        assert.equal(
          (explorer.readCategory(name)[list] ?? []).toSorted(),
          words,
          `the file differs at ${context}`,
        );
    }
    const lists = expected[view.category];
    assert.equal(
      [
        view.terms.toSorted(),
        view.counts,
        view.canUndo,
        view.currentRow,
        view.rows.map(([, tag]) => LIST_BY_TAG[tag]),
      ],
      [
        lists.terms,
        Object.values(lists).map((words) => words.length),
        model.stacks.undo.length > 0,
        view.heading,
        view.rows.map(([word]) => model.lists[view.category][word]),
      ],
      `the page differs at ${context}`,
    );
    if (expectedStatus) assert.match(view.status, expectedStatus, `the status differs at ${context}`);
  }
}

for (const seed of SEEDS)
  test(`the page, the file and a model agree throughout random session ${seed}`, () => playSession(seed));
