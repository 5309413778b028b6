import { findMentions, label } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { explainUnmatchablePhrase } from '../../dist/labelling/check-phrase.js';

const test = suite('rules by category');

const listLabels = (text, options) => findMentions(text, options).map((mention) => mention.label);

async function labelText(text, lexicon) {
  const rows = await Array.fromAsync(label([{ text }], { lexicon }));
  return rows.map((row) => row.label);
}

test('contexts decide which mentions are positive', () => {
  const text =
    'Has gout. History of gout. Possible gout. Mother had gout. No gout. No family history of gout.';
  for (const [contexts, expected] of [
    [undefined, 'positive positive irrelevant irrelevant negated irrelevant'],
    [
      { historical: 'exclude', possible: 'include' },
      'positive irrelevant positive irrelevant negated irrelevant',
    ],
    [{ family: 'require' }, 'irrelevant irrelevant irrelevant positive irrelevant negated'],
    [{ negated: 'require' }, 'irrelevant irrelevant irrelevant irrelevant positive irrelevant'],
  ])
    assert.is(listLabels(text, { terms: ['gout'], contexts }).join(' '), expected);
});

const SECTIONED_NOTE = 'Smokes.\n\nSocial History:\nSmokes.\n\nPhysical Exam:\nSmokes.\n';

test('a mention carries its section, and a header has no triggers', () => {
  assert.equal(
    findMentions(SECTIONED_NOTE, { terms: ['smokes'] }).map(({ section, triggers }) => [section, triggers]),
    [
      [null, []],
      ['social-history', []],
      ['physical-exam', []],
    ],
  );
});

test('sections and excludedSections make other mentions irrelevant', () => {
  const terms = ['smokes'];
  assert.equal(listLabels(SECTIONED_NOTE, { terms, sections: ['Social History'] }), [
    'irrelevant',
    'positive',
    'irrelevant',
  ]);
  const mentions = findMentions(SECTIONED_NOTE, { terms, excludedSections: ['physical-exam'] });
  assert.equal(
    mentions.map(({ trigger }) => trigger),
    [null, null, 'physical exam'],
  );
  assert.throws(() => findMentions('', { terms, sections: ['habitat'] }), /unknown section "habitat"/);
});

test("a category's triggers apply to that category only", async () => {
  const categories = {
    own: { terms: ['warfarin'], triggers: { negated: { before: ['holding'] } } },
    other: { terms: ['warfarin'] },
  };
  assert.equal(await labelText('Holding warfarin.', { categories }), ['negated', 'positive']);
});

test('a trigger between slashes is a pattern, and any other is literal', () => {
  const triggers = {
    negated: { before: ['/hold{s,ing} [<determiner> | _]{2} dose{,s} of/', 'spared (mostly)'] },
  };
  const text = 'Holds the evening dose of warfarin. Holds and doses of warfarin. Spared mostly warfarin.';
  assert.equal(listLabels(text, { terms: ['warfarin'], triggers }), ['negated', 'positive', 'negated']);
});

test('a malformed or oversized pattern is rejected with its path', () => {
  for (const [pattern, message] of [
    ['/(no/', /triggers\.negated\.before\[0\].*unclosed \(/],
    ['/no |/', /empty alternative/],
    ['/<noun>/', /unknown class/],
    ['/[[[[a]{9}]{9}]{9}]{9}/', /more than 1000 elements/],
  ])
    assert.throws(
      () => findMentions('', { terms: ['a'], triggers: { negated: { before: [pattern] } } }),
      message,
    );
});

test('the text of a built-in trigger omits the words that no rule lists', () => {
  const [{ trigger }] = findMentions('Gout cannot per Zelda be excluded.', { terms: ['gout'] });
  assert.is(trigger, 'cannot per … be excluded');
});

test('a phrase that can never match is explained, and does not break labelling', async () => {
  const category = { terms: ['gout', '***'], irrelevant: ['%'], measures: [] };
  assert.equal(
    await labelText('No gout.', { categories: { category }, triggers: { negated: { after: ['...'] } } }),
    ['negated'],
  );
  assert.match(explainUnmatchablePhrase('***', 'terms'), /no words/);
  assert.match(explainUnmatchablePhrase('knee pain', 'irrelevant', category), /none of the category's terms/);
  assert.is(explainUnmatchablePhrase('pseudo gout', 'irrelevant', category), undefined);
});

test("an acronym's case is read at any offset in a chunk", () => {
  const mentions = findMentions('é😀/all/ALL/é/all/ALL', { terms: ['ALL'] });
  assert.equal(
    mentions.map(({ start }) => start),
    [8, 18],
  );
});

test('a measure reads signs, ranges, years and a value before its name', () => {
  const measures = [
    { names: ['hba1c'], above: 6.4 },
    { names: ['base excess'], below: -2 },
    { names: ['bnp'], above: 100 },
  ];
  for (const [text, values] of [
    ['Base excess −6.5', [-6.5]],
    ['Base excess: -4', [-4]],
    ['Base excess 4', []],
    ['HbA1c-7.1', [7.1]],
    ['HbA1c (2019) 5.6', []],
    ['HbA1c (2019) 8.6', [8.6]],
    ['HbA1c 2019: 5.6', []],
    ['Last HbA1c 2019.', []],
    ['BNP 2019', [2019]],
    ['BNP (2019) 40', []],
    ['HbA1c (4.0-5.6) 7.2', [7.2]],
    ['HbA1c (ref 4.0 - 6.5%): 5.1', []],
    ['HbA1c (normal <5.7) 9', [9]],
    ['HbA1c 5.2 (4.0-6.5)', []],
    ['HbA1c (7.2%)', [7.2]],
    ['BNP (pg/mL): 450', [450]],
    ['| HbA1c | 8.0 | 4.0-5.6 |', [8]],
    ['He has a 9.1% HbA1c.', [9.1]],
    ['Glucose 180 HbA1c pending', []],
    ['Had 7 HbA1c tests', []],
  ])
    assert.equal(
      findMentions(text, { measures }).map(({ value }) => value),
      values,
      text,
    );
});

test.run();
