import * as fc from 'fast-check';
import { count, findSections } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('section layouts');

const listBodies = (text, options = {}) =>
  findSections(text, options).map(({ section, start, end }) => [section, text.slice(start, end)]);

const SECTIONS = [
  ['past-medical-history', 'Past Medical History', 'gout.'],
  ['social-history', 'Social History', 'plays chess.'],
  ['allergies', 'Allergies', 'latex.'],
  [null, 'Favorite Foods', 'soup.'],
];

/** Each formats a title and its 1-based position, up to the body. */
const LAYOUTS = {
  colon: (title) => `${title}: `,
  'colon without a space': (title) => `${title}:`,
  'spaced colon': (title) => `${title}\u00a0: `,
  'colon and line break': (title) => `${title}:\n`,
  'upper case': (title) => `${title.toUpperCase()}:  `,
  'upper case alone': (title) => `\n${title.toUpperCase()}\n`,
  'upper case and dash': (title) => `${title.toUpperCase()} - `,
  'upper case and em dash': (title) => `${title.toUpperCase()} — `,
  'abbreviation in parentheses': (title) => `${title} (ABC): `,
  indented: (title) => `\t${title}: `,
  number: (title, n) => `${n}. ${title}: `,
  'number in parentheses': (title, n) => `(${n}) ${title}: `,
  'dotted number': (title, n) => `2.${n} ${title}: `,
  'Roman number': (title, n) => `\n${['I', 'II', 'III', 'IV'][n - 1]}. ${title.toUpperCase()}\n`,
  letter: (title, n) => `${'abcd'[n - 1]}) ${title}: `,
  hyphen: (title) => `- ${title}: `,
  bullet: (title) => `• ${title}: `,
  heading: (title) => `## ${title}\n`,
  bold: (title) => `**${title}:** `,
  'bold before the colon': (title) => `**${title}**: `,
  'bold alone': (title) => `__${title}__\n`,
  frame: (title) => `=== ${title.toUpperCase()} ===\n`,
  'frame of hyphens': (title) => `----${title}----\n`,
  'frame of asterisks': (title) => `*** ${title} ***\n`,
  'frame of box drawing': (title) => `── ${title} ──\n`,
  bracket: (title) => `[${title}]\n`,
  'angle brackets': (title) => `<<${title}>>\n`,
  underline: (title) => `\n${title}\n--------\n`,
  'rule above and below': (title) => `========\n${title}\n========\n`,
  'invisible prefix': (title) => `\ufeff\u200e${title}: `,
  'full-width colon': (title) => `${title}：`,
};

const formatNote = (layout, sections = SECTIONS) =>
  sections.map(([, title, body], i) => layout(title, i + 1) + body).join('\n');

for (const [name, layout] of Object.entries(LAYOUTS)) {
  test(`${name}, with each kind of line break`, () => {
    // The scanner finds an unknown title by its ASCII colon.
    const sections = name === 'full-width colon' ? SECTIONS.slice(0, 3) : SECTIONS;
    for (const lineBreak of ['\n', '\r\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029']) {
      assert.equal(
        listBodies(formatNote(layout, sections).replaceAll('\n', lineBreak)),
        sections.map(([section, , body]) => [section, body]),
        JSON.stringify(lineBreak),
      );
    }
  });
}

test('known headers are found where line breaks became spaces', () => {
  const known = SECTIONS.slice(0, 3);
  const expected = known.map(([section, , body]) => [section, body]);
  const flatten = (name, separator) => formatNote(LAYOUTS[name], known).replaceAll('\n', separator);
  for (const name of ['colon', 'colon and line break', 'upper case', 'upper case alone']) {
    for (const separator of [' ', '  ', '\t'])
      assert.equal(listBodies(flatten(name, separator)), expected, name);
  }
  for (const name of ['number', 'bullet', 'heading', 'bold', 'frame', 'bracket', 'upper case and dash'])
    assert.equal(listBodies(flatten(name, '  ')), expected, name);
  assert.equal(listBodies('HPI: sore knee ALLERGIES: NKDA MEDICATIONS: none.,PLAN: rest'), [
    ['history-of-present-illness', 'sore knee'],
    ['allergies', 'NKDA'],
    ['medications', 'none.,'],
    ['plan', 'rest'],
  ]);
});

test('a title within prose or within a longer title is no header', () => {
  for (const text of [
    'We reviewed her family history: nothing new.',
    'Her allergies - latex and nuts - are mild.',
    'Allergies.\nContinue loratadine.',
    'Allergies to nuts run in the family',
    'Seen at 10:30\nALL - in remission',
    'Thank you.\ncc: the referring office',
    'She has no NEW SEASONAL ALLERGIES: good.',
    'Seasonal Allergies: mild',
    'IMAGING CENTER\nOpen daily.',
    'RISKS & COMPLICATIONS: discussed',
  ])
    assert.equal(
      findSections(text).filter(({ section }) => section),
      [],
      text,
    );
});

test('Spanish and German headers are known in any case, with or without accents', () => {
  const expectedSections = {
    'ENFERMEDAD ACTUAL': 'history-of-present-illness',
    'Antecedentes personales': 'past-medical-history',
    'Antecedentes Familiares': 'family-history',
    'HÁBITOS TÓXICOS': 'social-history',
    'Exploracion fisica': 'physical-exam',
    ['Exploración física'.normalize('NFD')]: 'physical-exam',
    Alergias: 'allergies',
    Vorerkrankungen: 'past-medical-history',
    FAMILIENANAMNESE: 'family-history',
    Sozialanamnese: 'social-history',
    'KÖRPERLICHE UNTERSUCHUNG': 'physical-exam',
    'Koerperliche Untersuchung': 'physical-exam',
    Unverträglichkeiten: 'allergies',
  };
  for (const [header, section] of Object.entries(expectedSections)) {
    for (const separator of [': ', '\n'])
      assert.equal(listBodies(`${header}${separator}x`), [[section, 'x']], header);
  }
});

test('offsets are in UTF-16 units', () => {
  assert.equal(findSections('é😀\n1. Social History:  plays 😀\nTobacco: no\n'), [
    { section: 'social-history', header: 'Social History', headerStart: 4, start: 24, end: 44, parent: null },
    { section: null, header: 'Tobacco', headerStart: 33, start: 42, end: 44, parent: 'social-history' },
  ]);
});

test('a custom header overrides the lexicon, and applies only to its call', () => {
  const text = 'Social History: alone\nHabits: none\nPlan: rest\nЖАЛОБЫ: нет';
  const headers = { habits: ['Habits'], allergies: ['plan'], 'chief complaint': ['Жалобы'] };
  assert.equal(
    findSections(text, { headers }).map(({ section }) => section),
    ['social-history', 'habits', 'allergies', 'chief-complaint'],
  );
  assert.is(findSections(text)[2].section, 'plan');
});

test('text without headers has no sections, and a text over 16 MiB is refused', () => {
  for (const text of ['', ' \n', ':', '#', 'plays chess']) assert.equal(findSections(text), []);
  assert.throws(() => findSections('x'.repeat(2 ** 24 + 1)), /16777217 bytes.*16 MiB/);
});

const FRAGMENTS = [
  ...[
    'HPI',
    'Allergies',
    'SOCIAL HISTORY',
    'Vitals',
    'PHYSICAL EXAM',
    'Foo Bar',
    'HEENT',
    'Brief Hospital Course',
  ],
  ...['Major Surgical or Invasive Procedure', ': ', ': ', ':\n', '\n', '\n', '\n\n', ' ', '  ', '. ', ' - '],
  ...['# ', '1. ', '\n===\n', '\u2028', 'é', 'pain ', 'pain ', '[**x**]', '___'],
];
const noteArbitrary = fc
  .array(fc.constantFrom(...FRAGMENTS), { maxLength: 60, size: 'max' })
  .map((fragments) => fragments.join(''));

test('sections are ordered and nested, whatever their alignment in memory', async () => {
  const property = fc.property(noteArbitrary, fc.nat(63), (text, shift) => {
    const sections = findSections(text);
    let [parentEnd, previousStart] = [0, 0];
    for (const { header, headerStart, start, end, parent } of sections) {
      assert.ok(
        previousStart <= headerStart && start <= end && text.slice(headerStart, start).includes(header),
      );
      assert.ok(parent ? end <= parentEnd : parentEnd <= headerStart);
      previousStart = start;
      if (!parent) parentEnd = end;
    }
    const listHeaders = (list) => list.map(({ header, parent }) => [header, parent]);
    assert.equal(
      listHeaders(findSections('\n'.repeat(2 + shift) + text)),
      listHeaders(findSections(`\n\n${text}`)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('count and findSections put the same words in each section', async () => {
  const notes = (await fc.sample(noteArbitrary, { seed: 2, numRuns: 1500 })).map((text) =>
    text.replaceAll('pain ', ' pain '),
  );
  const expected = new Map();
  for (const text of notes) {
    for (const { section, start, end, parent } of findSections(text)) {
      const painCount = text.slice(start, end).split('pain').length - 1;
      if (section && !parent && painCount > 0)
        expected.set(section, (expected.get(section) ?? 0) + painCount);
    }
  }
  const { datasets } = await count(
    notes.map((text) => ({ text })),
    { sections: 'all' },
  );
  const actual = datasets
    .slice(1)
    .filter(({ words }) => words.includes('pain'))
    .map(({ section, words, counts }) => [section, counts[words.indexOf('pain')]]);
  assert.ok(actual.length >= 6);
  assert.equal(actual, [...expected].sort());
});

test.run();
