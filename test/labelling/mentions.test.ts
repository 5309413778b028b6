import * as fc from 'fast-check';
import { createMentionFinder, findMentions } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('findMentions');

const terms =
  `gout, fever, cough, edema, seizures, diabetes, rash, embolism, effusion, sepsis, pain, chest pain, dm 2,
  stroke, change in vision, e. coli, hepatitis c, סוכרת, חום, לחץ דם`.split(/,\s+/);
const findDefaultMentions = createMentionFinder({ terms });
const FLAGS = ['negated', 'possible', 'historical', 'hypothetical', 'family', 'irrelevant'];

function formatMentions(mentions) {
  return mentions
    .map((mention) => [mention.term, ...FLAGS.filter((flag) => mention[flag])].join(' '))
    .join(', ');
}

for (const [text, expected] of [
  ['She is negative for gout.', 'gout negated'],
  ['Neither fever nor cough.', 'fever negated, cough negated'],
  ['-edema', 'edema negated'],
  ['PLAN: No further seizures.', 'seizures negated'],
  ['Fever: No\nCough: Yes', 'fever negated, cough'],
  ['No fever. Diabetes, on insulin.', 'fever negated, diabetes'],
  ['Denies cough but has a rash.', 'cough negated, rash'],
  ['Cannot rule out embolism.', 'embolism possible'],
  ['No change in the effusion.', 'effusion'],
  ['Gram negative sepsis.', 'sepsis'],
  ['Not without pain.', 'pain'],
  ['Her son has DM 2. She has DM 2.', 'dm 2 family, dm 2'],
  ['Return if fever develops.', 'fever hypothetical'],
  ['Call immediately for fever or cough.', 'fever hypothetical, cough hypothetical'],
  ['שולל סוכרת', 'סוכרת negated'],
  ['ללא סוכרת', 'סוכרת negated'],
  // Scope boundaries.
  ['The patient was seen in clinic today and denies any\nfever or\ncough.', 'fever negated, cough negated'],
  ['No evidence of\nSepsis', 'sepsis negated'],
  ['No fever\n\ncough', 'fever negated, cough'],
  ['No fever\r\n\r\ncough', 'fever negated, cough'],
  ['Denies fever,\r\ncough', 'fever negated, cough negated'],
  ['no fever\n- cough\n2. rash', 'fever negated, cough, rash'],
  ['No fever\nDiabetes on insulin', 'fever negated, diabetes'],
  ['No fever; cough persists', 'fever negated, cough'],
  ['Rash (no fever) and cough', 'rash, fever negated, cough'],
  ['No hepatitis C. Diabetes on insulin.', 'hepatitis c negated, diabetes'],
  ['No E. Coli', 'e. coli negated'],
  ['Denies fever, reports cough', 'fever negated, cough'],
  ['Denies [**Last Name**] fever', 'fever negated'],
  ['Call if you have:\n- fever\n- cough\n\nGout is stable.', 'fever hypothetical, cough hypothetical, gout'],
  // Forms and signs.
  ['Fever: No Cough: Yes', 'fever negated, cough'],
  ['fever: no\ncough: yes', 'fever negated, cough'],
  ['Fever? No. Cough? Yes.', 'fever negated, cough'],
  ['Chest pain: no radiation', 'chest pain'],
  ['Problems:\n-diabetes\n-gout', 'diabetes, gout'],
  ['-diabetes\n-gout', 'diabetes, gout'],
  ['Ext: warm, -edema, +rash', 'edema negated, rash'],
  ['(-) fever (+) cough', 'fever negated, cough'],
  ['fever (-) cough (+)', 'fever negated, cough'],
  ['?embolism', 'embolism possible'],
  // Triggers after the term.
  ['Has diabetes, embolism was ruled out.', 'diabetes, embolism negated'],
  ['Fever, cough and rash were denied.', 'fever negated, cough negated, rash negated'],
  ['Embolism cannot be ruled out.', 'embolism possible'],
  ['Chest pain free since noon', 'chest pain negated'],
  ['The rash has not resolved.', 'rash'],
  ['No change in vision.', 'change in vision negated'],
  // Temporality and experiencer.
  ['History of stroke, presents with fever.', 'stroke historical, fever'],
  ['A 3 day history of cough.', 'cough'],
  ['Diabetes in her mother.', 'diabetes family'],
  ['Brought in by her son with chest pain.', 'chest pain'],
  ['Family History:\nStroke.\n\nDiabetes.\nPhysical Exam:\nRash.', 'stroke family, diabetes family, rash'],
  ['PMH:gout. Stroke.', 'gout historical, stroke historical'],
  ['Return precautions: fever', 'fever hypothetical'],
  // Hebrew.
  ['ללא חום אך עם סוכרת', 'חום negated, סוכרת'],
  ['ושוללת סוכרת וחום', 'סוכרת negated, חום negated'],
  ['חשד לסוכרת', 'סוכרת possible'],
  ['לא ניתן לשלול סוכרת', 'סוכרת possible'],
  ['לאמו סוכרת', 'סוכרת family'],
  ['בירור מלא של לחץ הדם', 'לחץ דם'],
  // Terms are whole words within a sentence.
  ['Painful. Sore chest. Pain', 'pain'],
]) {
  test(`${JSON.stringify(text)} yields ${expected}`, () =>
    assert.is(formatMentions(findDefaultMentions(text)), expected));
}

test("a mention includes its trigger's text and offsets", () => {
  const [mention] = findMentions('He DENIES chest-pain.', { terms: ['Chest pain'] });
  assert.equal(mention, {
    term: 'Chest pain',
    start: 10,
    end: 20,
    section: null,
    label: 'negated',
    ...Object.fromEntries(FLAGS.map((flag) => [flag, flag === 'negated'])),
    trigger: 'denies',
    triggers: [{ context: 'negated', text: 'denies', start: 3, end: 9 }],
  });
});

test('offsets are correct after arbitrary Unicode text', async () => {
  const filler = fc.array(
    fc.constantFrom('😀', 'שלום', '""', 'İ', 'é', 'x', ' ', '\n', '\u00a0', '[**a b**]', '\ud800'),
    {
      maxLength: 200,
      size: 'max',
    },
  );
  const property = fc.property(filler, filler, (before, after) => {
    const prefix = `${before.join('')} .\n\n😀"No" `;
    const [{ start, end, triggers }] = findDefaultMentions(`${prefix}😀GOUT😀${after.join('')}`);
    assert.equal([start, end, triggers[0].start], [prefix.length + 2, prefix.length + 6, prefix.length - 4]);
  });
  await fc.assert(property, { seed: 1 });
});

test('a Hebrew prefix is not part of the mention', () => {
  const [{ start, end }] = findDefaultMentions('טופל ומהסוכרת');
  assert.equal([start, end], [8, 13]);
});

test('an irrelevant phrase masks only the mention inside it', () => {
  const mentions = findMentions('Diabetes insipidus and diabetes.', {
    terms,
    irrelevant: ['diabetes insipidus'],
  });
  assert.is(formatMentions(mentions), 'diabetes irrelevant, diabetes');
  assert.is(mentions[0].trigger, 'diabetes insipidus');
});

test('a trigger inside a term has no effect', () => {
  const options = { terms: ['diabetes without complications', 'gout'] };
  assert.is(
    formatMentions(findMentions('diabetes without complications and gout', options)),
    options.terms.join(', '),
  );
});

test('a measure is a mention when its value is within the bounds', () => {
  const measures = [
    { names: ['hba1c'], above: 6.5 },
    { names: ['platelets'], below: 150_000 },
  ];
  for (const [text, values] of [
    ['HbA1c 7.2%', [7.2]],
    ['HbA1c: 6.5', []],
    ['HbA1c>6.5', [6.5]],
    ['goal HbA1c < 7', []],
    ['HbA1c was elevated at 8,1', [8.1]],
    ['HbA1c on 12/10/2101 was 5.4', []],
    ['HbA1c (12/2019) 9', [9]],
    ['HbA1c 9 months ago was 5.9', []],
    ['HbA1c in 12 weeks', []],
    ['HbA1c pending, glucose 180', []],
    ['Check HbA1c. 10 units given', []],
    ['HbA1c', []],
    ['platelets 90,000; platelets 250,000', [90_000]],
  ]) {
    assert.equal(
      findMentions(text, { measures }).map(({ value }) => value),
      values,
      text,
    );
  }
});

test("a lexicon's triggers extend and override the built-in triggers", () => {
  const triggers = {
    negated: { before: ['kein', 'no change'], after: ['verneint'], terminators: ['aber'], pseudo: ['never'] },
  };
  const mentions = findMentions('Kein gout aber fever. Rash verneint. Never pain. No change, cough', {
    terms,
    triggers,
  });
  assert.is(formatMentions(mentions), 'gout negated, fever, rash negated, pain, cough negated');
});

test('lemmatize matches plurals without affecting triggers', () => {
  const mentions = findMentions('Denies fevers. Has rashes, as was noted.', { terms, lemmatize: true });
  assert.is(formatMentions(mentions), 'fever negated, rash');
});

test('invalid arguments throw', () => {
  assert.throws(() => findMentions('a', {}), /terms or measures/);
  assert.throws(() => findMentions('a', { terms: 'gout' }), /terms must be a list/);
  assert.throws(() => findMentions('a', { terms: ['***'] }), /no word/);
  assert.throws(() => findMentions('a', { terms, term: [] }), /no option term/);
  assert.throws(() => findMentions(null, { terms }), /string/);
});

test('for arbitrary text, mentions are ordered and their spans equal their terms', async () => {
  const parts = [
    'no',
    'gout',
    '-',
    '(-)',
    ':',
    '\n',
    ' ',
    ' ',
    '.',
    '(',
    ')',
    '?',
    '1.',
    'FH:',
    'If',
    'ו',
    'חום',
    ',',
  ];
  let mentionCount = 0;
  const property = fc.property(
    fc.array(fc.constantFrom(...parts), { maxLength: 40, size: 'max' }),
    (list) => {
      const text = list.join('');
      let previousEnd = 0;
      for (const { term, start, end, triggers } of findDefaultMentions(text)) {
        assert.ok(start >= previousEnd && text.slice(start, end) === term);
        for (const trigger of triggers) assert.ok(trigger.start < trigger.end && trigger.end <= text.length);
        previousEnd = end;
        mentionCount++;
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 2000 });
  assert.ok(mentionCount > 0, 'no generated text had a mention');
});

test('disposing a finder frees it without affecting findMentions', () => {
  const options = { terms: ['gout'] };
  const finder = createMentionFinder(options);
  {
    using scopedFinder = finder;
    assert.equal(scopedFinder('no gout'), findMentions('no gout', options));
  }
  assert.throws(() => finder('no gout'), /closed|disposed/);
  assert.not.throws(() => finder[Symbol.dispose]());
  assert.is(formatMentions(findMentions('no gout', options)), 'gout negated');
});

test('a fused negation spans the whole word, and yields to a term that is spelled so', () => {
  const [{ start, end, triggers }] = findMentions('A nonsmoker.', { terms: ['smoker'] });
  assert.equal([start, end, triggers], [2, 11, [{ context: 'negated', text: 'non', start: 2, end: 11 }]]);
  const listLabels = (text, options) =>
    findMentions(text, options).map(({ term, label }) => `${term}: ${label}`);
  assert.equal(listLabels('A nonsmoker.', { terms: ['smoker', 'nonsmoker'] }), ['nonsmoker: positive']);
  assert.equal(listLabels('A nonsmoker.', { terms: ['smoker'], termsOnly: true }), []);
  assert.equal(listLabels('Nonproductive cough.', { terms: ['productive cough', 'cough'] }), [
    'productive cough: negated',
    'cough: positive',
  ]);
});

test.run();
