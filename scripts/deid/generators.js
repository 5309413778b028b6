// The rules of the grammar that draw from the public lists, or invent words that no list has.

import { capitalizeWord } from './grammar.js';

const splitWords = (text) => text.split(/\s+/);
const SYLLABLES =
  splitWords(`ka ri mo na sha le vi to za ben dar el fa gu ha ji ko lu mi no pa ra su ta ul ve wo ya
  chi ade ola nde ski yan esh ish ani ova berg sen wal kar min dor bra tre`);
const BRAND_ENDINGS = splitWords(
  'ex ix ra via zia lor vex tra ta sys flex cor max dex lyn za ria gen tek lok',
);
const MEDICAL_STARTS =
  splitWords(`cardi neur gastr hepat nephr oste arthr derm hem my pneum angi cyst lymph thromb
  chole encephal leuk fibr aden cyt immun bronch vas peri end hyper hyp par retr sub inter trans poly glyc lip`);
const MEDICAL_ENDINGS =
  splitWords(`itis osis oma emia pathy ectomy otomy plasty scopy gram algia penia genic al ic ous ar
  ase in ine ide ol one ate mab nib cyte blast toxin vascular lateral plasia trophy lysis us um a ae ally ated`);
const TECHNICAL_WORD_PATTERN =
  /(ia|sis|tis|oma|ine|ide|in|ol|one|ase|ic|al|oid|ous|um|us|ae|my|phy|gen|cyte|ar)s?$/;
const FREQUENT_WORDS =
  splitWords(`the the the the of of and and to to a a in in was was with with is for for on at no
  he she his her that had has not as from by be this were are will it or we an but which there have any after`);

/** `excludedNames` are never drawn. */
export function createGenerators(lists, rules, random, excludedNames) {
  const drawInteger = (min, max) => min + Math.floor(random() * (max - min + 1));
  const pickItem = (items) => items[drawInteger(0, items.length - 1)];
  /** The rank is log-uniform above about `offset`, as in Zipf's law. */
  const pickByRank = (items, offset) =>
    items[Math.floor(offset * (1 + items.length / offset) ** random() - offset)];
  /** Calls one of `choices`, each of which is a weight and a function. */
  function drawWeighted(...choices) {
    let position = random() * choices.reduce((sum, [weight]) => sum + weight, 0);
    for (const [weight, generate] of choices) {
      position -= weight;
      if (position < 0) return generate();
    }
  }
  const inventWord = (count) =>
    capitalizeWord(Array.from({ length: count }, () => pickItem(SYLLABLES)).join(''));
  const drawLetter = () => String.fromCharCode(drawInteger(65, 90));
  const padNumber = (number) => String(number).padStart(2, '0');

  const reservedWords = new Set(
    ['functionWord', 'state', 'country', 'nationality', 'monthName'].flatMap((name) =>
      rules.get(name).map((word) => word.toLowerCase()),
    ),
  );
  const filterNames = (names) =>
    names.filter((name) => !excludedNames.has(name.toLowerCase()) && !reservedWords.has(name.toLowerCase()));
  const [femaleNames, maleNames, surnames, otherFirstNames, otherSurnames] = [
    ...[lists.femaleNames, lists.maleNames, lists.surnames, lists.otherFirstNames, lists.otherSurnames],
  ].map(filterNames);
  const [usCities, otherCities] = [lists.usCities, lists.otherCities].map((cities) =>
    filterNames(cities.map(({ name }) => name)),
  );
  const dateWords = new Set(['month', 'otherMonth', 'holiday'].flatMap((name) => rules.get(name)));
  const dictionary = lists.dictionary.map((words) => words.filter((word) => !dateWords.has(word)));
  // Ordinary words that are also names are the hard cases.
  const nameSet = new Set(
    [...surnames.slice(0, 15_000), ...femaleNames, ...maleNames, ...usCities].map((name) =>
      name.toLowerCase(),
    ),
  );
  const homographs = [...dictionary[0], ...dictionary[1]].filter((word) => nameSet.has(word));
  const keywords = [
    'facilityHead',
    'facilityModifier',
    'streetHead',
    'placePart',
    'eponymHead',
    'department',
    'role',
    'weakIdLabel',
    'unit',
  ]
    .flatMap((name) => rules.get(name))
    .filter((word) => word.length > 3);

  // Real words that the model's list lacks stand for the technical terms of real notes.
  const listedWords = new Set(lists.dictionary.flat());
  const rareWords = lists.rareWords.filter((word) => word.length >= 7 && !listedWords.has(word));
  const technicalWords = rareWords.filter((word) => TECHNICAL_WORD_PATTERN.test(word));
  const drawMedicalWord = () =>
    drawWeighted([4, inventMedicalWord], [5, () => pickItem(technicalWords)], [1, () => pickItem(rareWords)]);
  const inventMedicalWord = () =>
    `${pickItem(MEDICAL_STARTS)}${pickItem(['o', 'o', 'i', `o${pickItem(MEDICAL_STARTS)}`])}${pickItem(MEDICAL_ENDINGS)}`;
  const drawWord = () =>
    drawWeighted(
      [55, () => pickItem(dictionary[0])],
      [12, () => pickItem(homographs)],
      [25, () => pickItem(pickItem(dictionary))],
    );
  const drawFillerWord = (grammar) =>
    drawWeighted(
      [40, () => pickItem(FREQUENT_WORDS)],
      [6, () => grammar.expandRule('functionWord')],
      [38, drawWord],
      [4, () => pickItem(keywords)],
      [4, drawMedicalWord],
      [4, () => grammar.expandRule(pickItem(['anatomy', 'condition', 'analyte', 'procedure', 'generic']))],
      [5, () => grammar.expandRule('technicalToken')],
      [3, () => grammar.expandRule('quantity')],
      [0.5, () => inventWord(2).toLowerCase()],
    );

  return {
    first: () =>
      drawWeighted(
        [40, () => pickByRank(femaleNames, 40)],
        [40, () => pickByRank(maleNames, 25)],
        [14, () => pickItem(otherFirstNames)],
        [6, () => inventWord(drawInteger(2, 3))],
        [
          1,
          () =>
            pickItem(['Will', 'May', 'April', 'June', 'Hope', 'Grace', 'Ed', 'Al', 'Jo', 'Virginia', 'Jan']),
        ],
      ),
    last: () =>
      drawWeighted(
        [78, () => pickByRank(surnames, 30)],
        [10, () => pickItem(otherSurnames)],
        [10, () => inventWord(drawInteger(2, 4))],
        [2, () => `O'${pickByRank(surnames, 100)}`],
      ),
    rareSurname: () => drawWeighted([3, () => pickItem(surnames)], [1, () => inventWord(drawInteger(2, 3))]),
    city: () => drawWeighted([92, () => pickByRank(usCities, 15)], [8, () => pickByRank(otherCities, 200)]),
    inventedPlace: (grammar) =>
      pickItem([
        grammar.expandRule('placeWord'),
        pickItem(['North', 'South', 'East', 'West', 'Fair', 'Bay']),
        pickByRank(surnames, 100),
      ]) + grammar.expandRule('placeEnding'),
    inventedBrand: () => inventWord(drawInteger(1, 2)) + pickItem(BRAND_ENDINGS),
    shortWord: () => inventWord(1) + pickItem(['', 'l', 'n', 'x', 'p', 'c', 's', 'f']),
    homograph: () => pickItem(homographs),
    medicalWord: drawMedicalWord,
    word: drawWord,
    filler: (grammar) => Array.from({ length: drawInteger(2, 7) }, () => drawFillerWord(grammar)).join(' '),
    letter: drawLetter,
    acronym: () => Array.from({ length: drawInteger(2, pickItem([4, 4, 6])) }, drawLetter).join(''),
    digit: () => String(drawInteger(1, 9)),
    smallNumber: () => String(drawInteger(1, pickItem([5, 12, 40]))),
    age: () => String(drawInteger(2, 89)),
    year: () => String(drawInteger(pickItem([1935, 2005, 2018]), 2030)),
    monthNumber: () => String(drawInteger(1, 12)),
    day: () => String(drawInteger(1, 30)),
    mm: () => padNumber(drawInteger(1, 12)),
    dd: () => padNumber(drawInteger(1, 30)),
    ordinal: () =>
      pickItem([
        '1st',
        '2nd',
        '3rd',
        '21st',
        '22nd',
        '23rd',
        `${drawInteger(4, 20)}th`,
        `${drawInteger(24, 30)}th`,
      ]),
  };
}
