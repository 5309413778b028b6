import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';

const test = suite('sections');

/** Returns each section's words in alphabetical order, each repeated by its count. */
async function getSectionWords(text, options = {}) {
  const { datasets } = await count([{ text }], options);
  return Object.fromEntries(
    datasets.map(({ section, words, counts }) => [
      section,
      words
        .flatMap((word, i) => Array(counts[i]).fill(word))
        .sort()
        .join(' '),
    ]),
  );
}

const CASES = {
  'a body may begin on the line of its header': [
    'Allergies: latex\nService: medicine',
    { allergies: 'latex' },
  ],
  'a body may follow the colon without a space': [
    'HPI:cough today\nPlan:rest',
    { 'history-of-present-illness': 'cough today' },
  ],
  'headers may be indented, in Markdown, or in any case': [
    '  ## social hx: smokes\n\tFHx: none',
    { 'social-history': 'smokes', 'family-history': 'none' },
  ],
  'a capitalised header alone on its line needs no colon': [
    'PAST MEDICAL HISTORY\ngout',
    { 'past-medical-history': 'gout' },
  ],
  'a wrapped word in lower case is not a header': [
    'PMH: seasonal\nallergies\ngout',
    { 'past-medical-history': 'allergies gout seasonal' },
  ],
  'surgical history ends medical history': ['PMHx: gout\nPSH: cabg', { 'past-medical-history': 'gout' }],
  'blank lines and sub-headers do not end a section': [
    'Social History:\nalone\n\nTobacco: none',
    { 'social-history': 'alone none tobacco' },
  ],
  'an unknown upper-case header after a blank line ends an upper-case section': [
    'ALLERGIES: latex\n\nPETS: cat',
    { allergies: 'latex' },
  ],
  'an unknown upper-case header does not end a mixed-case section': [
    'Allergies: latex\n\nPETS: cat',
    { allergies: 'cat latex pets' },
  ],
  'an upper-case body is not a header': ['ALLERGIES:\n\nNKDA', { allergies: 'nkda' }],
  'a repeated section is merged': ['Allergies: a\nPlan: b\nAllergies: a', { allergies: 'a a' }],
  'a header inside a placeholder is ignored': ['Allergies: a [**x\nPlan: y**] b', { allergies: 'a b' }],
  'masked header words are resolved by position': [
    '___ Complaint: pain\n___ of Present Illness: fell\n___ History: gout\n___ History: alone\n___ History: cancer\nPhysical ___: alert',
    {
      'history-of-present-illness': 'fell',
      'past-medical-history': 'gout',
      'social-history': 'alone',
      'family-history': 'cancer',
    },
  ],
  'a masked header is resolved from the last unmasked header': [
    'Social History: alone\n___ History: cancer',
    { 'social-history': 'alone', 'family-history': 'cancer' },
  ],
};

for (const [name, [text, expected]] of Object.entries(CASES)) {
  test(name, async () => {
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const { all: _, ...sections } = await getSectionWords(text.replaceAll('\n', lineEnd));
      assert.equal(sections, expected);
    }
  });
}

test('header words are counted only in the whole notes', async () => {
  assert.equal(await getSectionWords('Family History: none'), {
    all: 'family history none',
    'family-history': 'none',
  });
});

test('the sections option accepts names, all or none', async () => {
  const text = 'Allergies: a\nPlan: b\nImpression: c';
  assert.equal(Object.keys(await getSectionWords(text, { sections: 'Plan, impression' })), [
    'all',
    'impression',
    'plan',
  ]);
  assert.equal(Object.keys(await getSectionWords(text, { sections: 'all' })), [
    'all',
    'allergies',
    'impression',
    'plan',
  ]);
  assert.equal(Object.keys(await getSectionWords(text, { sections: ['all', 'plan'] })), ['all', 'plan']);
  assert.equal(Object.keys(await getSectionWords(text, { sections: 'none' })), ['all']);
  await assertRejects(
    getSectionWords(text, { sections: 'alergies' }),
    'BAD_OPTION',
    /unknown section "alergies".*allergies/,
  );
});

test('the headers option adds spellings and sections in any script', async () => {
  const headers = { allergies: ['רגישויות'], habits: ['Gewohnheiten'] };
  const { all: _, ...sections } = await getSectionWords('רגישויות: אין\nGEWOHNHEITEN: keine', { headers });
  assert.equal(sections, { allergies: 'אין', habits: 'keine' });
});

test('a section continues across the batches of a very long note', async () => {
  const { datasets } = await count(
    [{ text: `PMH:\n${'gout and [**a\nb**] ulcer\n'.repeat(60_000)}Plan: rest` }],
    { threads: 3 },
  );
  assert.equal(
    [datasets[1].notes, datasets[1].words, datasets[1].counts],
    [1, ['and', 'gout', 'ulcer'], [60_000, 60_000, 60_000]],
  );
});

test.run();
